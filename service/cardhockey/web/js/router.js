/** Screens by the address's fragment, so that any of them can be linked to and reloaded. */

import { linkButton, page } from "./ui/controls.js";
import { byId, fill, h } from "./ui/dom.js";
import { reasonFor, setTitle } from "./ui/notices.js";

/**
 * @typedef {object} Visit
 * @property {string} id The path's second part.
 * @property {string} search The query as it was written.
 * @property {URLSearchParams} query
 * @property {string} from The address before this one.
 * @property {AbortSignal} signal Aborts when the screen is left.
 */
/** @typedef {(visit: Visit) => HTMLElement | Promise<HTMLElement>} Screen */

/** @type {Map<string, Screen>} */
let screens = new Map();
let leaving = new AbortController();
let from = "";

/** @param {Record<string, Screen>} byName */
export function startRouter(byName) {
  screens = new Map(Object.entries(byName));
  addEventListener("hashchange", ({ oldURL }) => {
    from = new URL(oldURL).hash;
    void reopen();
  });
  void reopen();
}

/** @param {string} hash */
export function go(hash) {
  if (location.hash === hash) void reopen();
  else location.hash = hash;
}

/** As `go`, but Back does not return to the present screen. @param {string} hash */
export function replaceWith(hash) {
  if (location.hash === hash) void reopen();
  else location.replace(hash);
}

/** Draw the present address afresh. */
export async function reopen() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [path, search = ""] = location.hash.replace(/^#\/?/, "").split(/\?(.*)/);
  const [name, rest = ""] = path.split("/");
  // A link pasted into a sentence often takes the full stop along.
  const id = rest.match(/^[\w-]*/)?.[0] ?? "";

  const main = byId("screen");
  main.inert = true;
  let screen;
  try {
    screen = await (screens.get(name) ?? lost)({
      id,
      from,
      search,
      query: new URLSearchParams(search),
      signal,
    });
  } catch (error) {
    screen = offside(reasonFor(error));
  }
  if (signal.aborted) return;
  main.inert = false;
  fill(main, screen).focus({ preventScroll: true });
  scrollTo(0, 0);
  setTitle({ screen: (name && screen.querySelector("h1")?.textContent) || "" });
  screen.dispatchEvent(new Event("shown"));
}

/** @param {string} why */
function offside(why) {
  return page(
    "Offside",
    null,
    h("p", {}, why),
    h("div", "row", linkButton("Back to the rink", "#/", { look: "primary" })),
  );
}

const lost = () => offside("There is no such page. Check that the link is whole.");
