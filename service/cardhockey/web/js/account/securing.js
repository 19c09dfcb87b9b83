/** Giving an account a way in that outlasts this browser: a password, or the provider. */

/** @import { Me } from "../api/types.js" */
import { passOver } from "../api/connection.js";
import { EAGER_MS } from "../api/polling.js";
import { call } from "../api/http.js";
import { ensureAccount, readMe, session } from "../api/session.js";
import { ask } from "../ui/asking.js";
import { button, hint } from "../ui/controls.js";
import { closing } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, handleInput, passwordInput, revealToggle } from "../ui/fields.js";
import { toast } from "../ui/notices.js";
import { aborted, everyWhileShown } from "../ui/time.js";
import { linkInNewTab } from "./provider.js";

const SHORTEST_PASSWORD = 8;

/** A link to a provider that the server no longer has lets nobody in. @param {Me | null} me */
export const isSecured = (me) =>
  Boolean(me?.has_password || (me?.has_identity && session.server.provider));

/** @param {Me | null} me @param {boolean} passwordNeeded */
function credentialsForm(me, passwordNeeded) {
  const handle = handleInput({ value: me?.handle, name: "username", autocomplete: "username" });
  const current = me?.has_password && passwordInput("current-password", { required: true });
  const fresh = passwordInput("new-password", {
    required: passwordNeeded,
    minlength: SHORTEST_PASSWORD,
  });
  async function save() {
    await ensureAccount();
    const body = {
      handle: handle.value,
      password: fresh.value || undefined,
      current_password: current ? current.value : undefined,
    };
    const saved = await call("PUT", "v1/me/credentials", { body });
    toast(`Saved. Your handle is ${saved.handle}.`);
  }
  const fields = [
    field("Handle", handle),
    hint("Others can find and invite you by your handle, so it is no secret."),
    current && field("Current password", current),
    field(current ? "New password" : "Password", fresh),
    hint(
      `At least ${SHORTEST_PASSWORD} characters. `,
      !passwordNeeded && "Leave it empty to save only the handle. ",
      current && "Other devices that signed in with the old one are signed out.",
    ),
    revealToggle(fresh),
  ];
  return { save, fields };
}

/** Ends when its dialog closes. @param {Me | null} me @param {string} [need] Why there must be a password. */
export async function askForCredentials(me, need) {
  const { save, fields } = credentialsForm(me, Boolean(need) || !isSecured(me));
  const title = me?.has_password ? "Change handle or password" : "Set a password";
  await aborted(closing(ask(title, "Save", save, need && h("p", {}, need), fields)));
}

/** Whether the account is secured, after asking for that over the present screen. @param {string} why */
export async function ensureSecured(why) {
  const me = await readMe();
  if (isSecured(me)) return true;
  const { provider } = session.server;
  const { save, fields } = credentialsForm(me, true);

  async function link() {
    await linkInNewTab();
    const look = async () => isSecured(await readMe()) && dialog.close();
    everyWhileShown(EAGER_MS, closed, () => void look().catch(passOver));
  }
  const instead =
    provider &&
    h(
      "div",
      "beside",
      button(`Link ${provider}`, link),
      hint("Or choose a handle and a password."),
    );
  const dialog = ask("Secure your account", "Save", save, h("p", {}, why), instead, fields);
  const closed = closing(dialog);
  await aborted(closed);
  return isSecured(await readMe());
}

/** A suggestion that stays until it is followed. @param {string} why */
export async function securingNotice(why) {
  if (isSecured(await readMe())) return null;
  const secure = async () => (await ensureSecured(why)) && notice.remove();
  /** @type {HTMLElement} */
  const notice = h(
    "div",
    "notice beside",
    hint(why),
    button("Set a password", secure, { look: "small primary" }),
  );
  return notice;
}
