/** Where a person decides what an outside app may do with their account. */

/** @import { Api } from "../api/types.js" */
/** @import { Visit } from "../router.js" */
import { signInButton } from "../account/addresses.js";
import { get, post, withQuery } from "../api/http.js";
import { ensureAccount, readMe, session, signIns } from "../api/session.js";
import { nameplate } from "../contests/words.js";
import { reopen } from "../router.js";
import { ErrorLine } from "../ui/asking.js";
import { button, hint, list, narrowPage } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @param {Visit} visit */
export async function consentScreen({ search: request, signal }) {
  signIns.add(() => void reopen(), signal);
  /** @type {Api["AppRequest"]} */
  const { app, permissions } = await get(withQuery("v1/consent", { request }), signal);
  const me = await readMe();
  const trouble = new ErrorLine();

  /** @param {string} label @param {() => unknown} action @param {string} [look] */
  const choice = (label, action, look) => button(label, () => trouble.attempt(action), { look });
  /** @param {boolean} allow */
  const answer = (allow) => async () =>
    location.replace((await post("v1/consent", { request, allow })).url);

  const account = me
    ? h(
        "div",
        "entry device",
        h("span", "entry-main", nameplate(me), me.handle && h("small", {}, `@${me.handle}`)),
        signInButton("Use another account", "small"),
      )
    : h("p", {}, "First choose the account that it may use.");
  const onward = me
    ? [choice("Allow", answer(true), "primary")]
    : [
        signInButton("Sign in", "primary"),
        session.server.open_registration && choice("Play as a new visitor", ensureAccount),
      ];
  return narrowPage(
    "Allow this app?",
    h("p", {}, h("b", "origin", app), " asks to:"),
    list(
      "permissions",
      permissions.map(({ meaning }) => meaning),
    ),
    account,
    hint(
      "Nobody has checked this app, so allow it only if you trust that address. It never sees your password, and you can revoke it in Settings.",
    ),
    trouble.element,
    h("div", "row", ...onward, choice("Deny", answer(false))),
  );
}
