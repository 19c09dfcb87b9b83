/** Where a link into an account leads. Anyone can send one, and mail scanners open them, so it waits for a press. */

/** @import { Visit } from "../router.js" */
/** @import { Children } from "../ui/dom.js" */
import { signInAddress } from "../account/addresses.js";
import { adoptToken, contestIn, redeemCode } from "../account/links.js";
import { ownerOf } from "../account/sessions.js";
import { session } from "../api/session.js";
import { nameplate } from "../contests/words.js";
import { ErrorLine } from "../ui/asking.js";
import { button, hint, linkButton, narrowPage } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @param {string} title @param {string} verb @param {() => unknown} accept @param {...Children} content */
function offer(title, verb, accept, ...content) {
  const trouble = new ErrorLine();
  return narrowPage(
    title,
    ...content,
    trouble.element,
    h(
      "div",
      "row",
      button(verb, () => trouble.attempt(accept), { look: "primary" }),
      linkButton("Not now", "#/"),
    ),
  );
}

const playingAs = () => [
  "This browser is now playing as ",
  h("bdi", {}, session.settings.name),
  ". ",
];

/** Students come back to the link in their mail long after they have used it. @param {string} to */
const withoutLink = (to) =>
  session.player
    ? hint(
        playingAs(),
        "If that is the account that you want, ",
        h("a", { href: `#/${to}` }, "go on without the link"),
        ".",
      )
    : hint(
        "If you have used it already, ",
        h("a", { href: signInAddress(to) }, "sign in another way"),
        ".",
      );

/** `#/account/TOKEN` @param {Visit} visit */
export async function tokenScreen({ id: token, query }) {
  history.replaceState(null, "", "#/account");
  // The address no longer holds the token, so a reload ends here although the link is good.
  if (!token) throw new Error("Open the whole link from your other device again.");
  const [owner, to] = [await ownerOf(token), contestIn(query.get("to"))];
  return offer(
    to ? "Welcome" : "Welcome back",
    to ? "Sign in" : "Play as this player",
    () => adoptToken(token, owner, to),
    nameplate(owner),
    to && hint("Keep this link to yourself. It is your password, and works on any device."),
    session.player && session.player !== owner.id && hint(playingAs()),
  );
}

/** `#/link/CODE` @param {Visit} visit */
export function linkScreen({ id: code, query }) {
  history.replaceState(null, "", "#/link");
  if (!code) throw new Error("Open the whole link again. It works until it has signed you in.");
  // Either place suggests a password.
  const to = contestIn(query.get("to")) || "settings";
  return offer(
    "Welcome",
    "Sign in",
    () => redeemCode(code, to),
    h("p", {}, "This link signs you in once, so use it on a device that is your own."),
    withoutLink(to),
  );
}
