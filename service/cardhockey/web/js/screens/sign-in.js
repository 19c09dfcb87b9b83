/** Every way into an account. With `?to=SCREEN`, it goes on there. */

/** @import { Visit } from "../router.js" */
import { maySwitch, switchAccount } from "../account/leaving.js";
import { adoptToken, contestIn, redeemCode } from "../account/links.js";
import { providerButton } from "../account/provider-button.js";
import { ownerOf, tokenFor } from "../account/sessions.js";
import { session } from "../api/session.js";
import { formWithErrors } from "../ui/asking.js";
import { hint, narrowPage } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { field, handleInput, passwordInput, textInput } from "../ui/fields.js";

/** @param {string} to */
function passwordForm(to) {
  const handle = handleInput({ name: "username", autocomplete: "username" });
  const password = passwordInput("current-password", { required: true });
  const getToken = () => tokenFor({ handle: handle.value, password: password.value });
  // A mistyped password does not bring the question up again.
  /** @type {string | null} */
  let givenUp = null;
  async function agrees() {
    if (!(givenUp && givenUp === session.player) && !(await maySwitch())) return false;
    givenUp = session.player;
    return true;
  }
  return formWithErrors(
    "Sign in",
    () => switchAccount(getToken, to, agrees),
    field("Handle", handle),
    field("Password", password),
  );
}

/** @param {string} to */
function pasteForm(to) {
  const input = textInput({ required: true, spellcheck: "false", autocapitalize: "off" });
  async function use() {
    const [start, linked] = input.value.split("?to=");
    const secret = start.match(/([\w-]+)\W*$/)?.[1] ?? "-";
    const onward = to || contestIn(linked);
    if (secret.startsWith("ch_link_")) await redeemCode(secret, onward);
    else await adoptToken(secret, await ownerOf(secret), onward);
  }
  return formWithErrors("Continue", use, field("The link or the token", input));
}

/** @param {Visit} visit */
export function signInScreen({ query }) {
  const to = query.get("to") ?? "";
  return narrowPage(
    "Sign in",
    session.player && hint("You are playing as ", h("bdi", {}, session.settings.name), "."),
    h("div", "row", providerButton(to)),
    passwordForm(to),
    h("details", {}, h("summary", {}, "Use a link or a token"), pasteForm(to)),
    hint(
      "If you have forgotten your password, ask your teacher or whoever runs this server for a link.",
    ),
  );
}
