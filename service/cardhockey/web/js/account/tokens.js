/** The tokens that an account has given out: to its devices, to programs and to apps. */

/** @import { Token } from "../api/types.js" */
import { passOver } from "../api/connection.js";
import { call, getAll } from "../api/http.js";
import { session, TOKENS } from "../api/session.js";
import { onChange } from "../api/stream.js";
import { ask } from "../ui/asking.js";
import { button, hint, list, panel } from "../ui/controls.js";
import { h, redraw, set } from "../ui/dom.js";
import { field, textInput } from "../ui/fields.js";
import { dateAndTime } from "../ui/moments.js";
import { coalesce } from "../ui/time.js";
import { renameToken } from "./device.js";
import { mayRevoke } from "./leaving.js";
import { askForProgramToken, offerToAnotherDevice } from "./new-tokens.js";
import { isUnlimited } from "./scopes.js";

/** @param {Token} token @param {() => Promise<void>} refresh */
function tokenRow(token, refresh) {
  const { id, app, current, scopes, created_at, expires_at } = token;
  const name = token.name === "first" ? "Your first token" : token.name;
  const ending = isUnlimited(token) ? "Sign out" : "Revoke";

  function rename() {
    const input = textInput({ value: token.name, required: true });
    const save = () => renameToken(id, input.value).then(refresh);
    ask(`Rename ${name}`, "Save", save, field("New name", input));
  }
  async function revoke() {
    if (await mayRevoke({ ...token, name }, ending)) await call("DELETE", `${TOKENS}/${id}`);
    await refresh();
  }
  /** @param {string} label @param {() => unknown} action */
  const control = (label, action) =>
    set(button(label, action, { look: "small" }), { "aria-label": `${label}: ${name}` });

  return h(
    "div",
    "entry device",
    h(
      "span",
      "entry-main",
      h("bdi", {}, name),
      h("small", {}, current && "This device. ", `Added ${dateAndTime(created_at)}`),
      h(
        "small",
        {},
        isUnlimited(token) ? "Can do everything. " : `Limited to ${scopes.join(", ")}. `,
        expires_at ? `Expires ${dateAndTime(expires_at)}` : "Never expires",
      ),
    ),
    h("span", "row", !app && control("Rename", rename), !current && control(ending, revoke)),
  );
}

/** @param {AbortSignal} signal */
export async function tokenPanels(signal) {
  const [own, apps] = [h("div"), h("div")];

  /** @param {HTMLElement} element @param {Token[]} tokens @param {string} empty */
  function show(element, tokens, empty) {
    const rows = () => tokens.map((token) => tokenRow(token, refresh));
    redraw(element, tokens, () => list("listing", rows()) || hint(empty));
  }
  const refresh = coalesce(async () => {
    /** @type {Token[] | void} */
    const tokens = session.player ? await getAll(TOKENS, signal).catch(passOver) : [];
    if (!tokens) return;
    const ofApps = tokens.filter(({ app }) => app);
    const others = tokens.filter(({ app }) => !app);
    show(own, others, "");
    show(apps, ofApps, "No app has access to your account.");
  });

  onChange(null, refresh, signal);
  await refresh();
  const adding = h(
    "div",
    "row",
    button("Use on another device", () => offerToAnotherDevice().then(refresh), { icon: "link" }),
    button("Make a token", () => askForProgramToken(refresh), { icon: "code" }),
  );
  return [panel("Devices and tokens", own, adding), panel("Apps", apps)];
}
