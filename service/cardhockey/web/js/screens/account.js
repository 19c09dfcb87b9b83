/** An account is a token. Carrying it to another device gives that device a token of its own. */

/** @import { Visit } from "../router.js" */
import { call, Problem, withQuery } from "../api/http.js";
import { deleteAccount, session, signIn } from "../api/session.js";
import { go, reopen } from "../router.js";
import { avatar } from "../ui/art.js";
import { ask } from "../ui/asking.js";
import { button, hint, linkButton, page, panel } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, textInput } from "../ui/fields.js";
import { toast } from "../ui/notices.js";
import { deviceList } from "./devices.js";

/** @param {AbortSignal} signal */
export async function accountPanel(signal) {
  const devices = await deviceList(signal);

  async function erase() {
    if (
      !(await confirmed(
        "Delete your account?",
        "Your name, settings and statistics go for good. Other players keep their replays.",
        "Delete",
      ))
    )
      return;
    if (session.player) await deleteAccount();
    toast("Your account is deleted.");
    void reopen();
  }

  return panel(
    "Account",
    hint(
      "There is no password: this browser holds the key. Put it on a second device, and you cannot lose it by clearing this one.",
    ),
    h(
      "div",
      "row",
      button("Use on another device", devices.carry, { icon: "link" }),
      button("Enter a token", () => askForToken()),
      button("Delete account", erase),
    ),
    devices.element,
  );
}

/** @param {string} [to] The screen to go on to, such as `ladder/ID`. */
export function askForToken(to = "") {
  const input = textInput({ required: true, spellcheck: "false", autocapitalize: "off" });
  function open() {
    const [start, linked] = input.value.split("?to=");
    const token = start.match(/([\w-]+)\W*$/)?.[1] ?? "";
    go(withQuery(`#/account/${token}`, { to: linked ?? to }));
  }
  ask("Enter a token", "Continue", open, field("The token, or the link that holds it", input));
}

/** Where the link leads. It asks first, as anyone can send such a link. @param {Visit} visit */
export async function arrivalScreen({ id: token, query, signal }) {
  history.replaceState(null, "", "#/account");
  // The address no longer holds the token, so a reload ends here although the link is good.
  if (!token) throw new Error("Open the whole link from your other device again.");
  const owner = await call("GET", "v1/me", { token, signal }).catch((error) => {
    throw error instanceof Problem && error.status === 401
      ? new Error("This link is incomplete or was signed out. Make a new one on your other device.")
      : error;
  });
  const replaces = session.player && session.player !== owner.id;
  // A student's link leads on to their class.
  const to = query.get("to")?.match(/^(ladder|tournament)(\/[\w-]+|s)/)?.[0] ?? "";
  const accept = async () => {
    await signIn(token);
    go(`#/${to}`);
  };
  return page(
    to ? "Welcome" : "Welcome back",
    null,
    h(
      "div",
      "panel stack",
      h("p", "who", avatar(owner.avatar), h("bdi", {}, owner.name)),
      to && hint("Keep this link to yourself. It is your password, and works on any device."),
      replaces &&
        hint(
          "This browser will forget ",
          h("bdi", {}, session.settings.name),
          ". To keep that account, first put it on another device.",
        ),
      h(
        "div",
        "row",
        button(to ? "Sign in" : "Play as this player", accept, { look: "primary" }),
        linkButton("Not now", "#/"),
      ),
    ),
  );
}
