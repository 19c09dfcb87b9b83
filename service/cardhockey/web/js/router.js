/** Screens by the address's fragment, so that any of them can be linked to and reloaded. */

import { get } from "./api/http.js";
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
/** @typedef {(visit: Visit) => Promise<Screen>} Loader */

/** @type {Map<string, Loader>} */
let screens = new Map();
let ready = Promise.resolve();
let leaving = new AbortController();
let from = "";

/** @param {Record<string, Loader>} byName @param {Promise<void>} opening No screen is drawn before its end. */
export function startRouter(byName, opening) {
  screens = new Map(Object.entries(byName));
  ready = opening;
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
    const visit = { id, from, search, query: new URLSearchParams(search), signal };
    const load = screens.get(name) ?? (async () => lost);
    const [draw] = await Promise.all([loaded(load(visit), signal), ready]);
    signal.throwIfAborted();
    screen = await draw(visit);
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

/**
 * Modules fail to come if the network fails or the server has been upgraded. A browser does not ask
 * for one twice, so then the whole page is loaded again, once.
 * @template T
 * @param {Promise<T>} importing
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
export const loaded = (importing, signal) =>
  importing.catch(async (error) => {
    if (history.state?.reloaded) throw error;
    await get("v1/server", signal); // which waits for the network
    history.replaceState({ reloaded: true }, "");
    location.reload();
    return new Promise(() => {});
  });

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
