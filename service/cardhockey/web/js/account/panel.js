/** How an account is signed in to, and the ways out of it. */

/** @import { Me } from "../api/types.js" */
import { passOver } from "../api/connection.js";
import { call } from "../api/http.js";
import { holdsKey, leaveAccount, readMe, session, signIns } from "../api/session.js";
import { onChange } from "../api/stream.js";
import { reopen } from "../router.js";
import { button, hint, panel } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { complain, toast } from "../ui/notices.js";
import { coalesce } from "../ui/time.js";
import { signInButton } from "./addresses.js";
import { mayErase, signOut } from "./leaving.js";
import { visitProvider } from "./provider.js";
import { askForCredentials, isSecured } from "./securing.js";

/** @param {Me | null} me */
function standing(me) {
  if (!me && holdsKey())
    return h(
      "p",
      "notice",
      "The server refuses this browser’s key. Sign out to forget it, or keep it in case it works again.",
    );
  if (!me) return hint("You have no account here yet. One is opened when you first need it.");
  if (!isSecured(me))
    return h(
      "p",
      "notice",
      "Your account has no password. If you clear this browser, and no other device has the account, you lose it.",
    );
  return me.handle
    ? h(
        "p",
        {},
        "Your handle is ",
        h("b", {}, me.handle),
        ". Others can find and invite you by it.",
      )
    : hint("You have no handle yet. With one, others can find and invite you.");
}

/** @param {Me} me @param {string} provider */
async function unlink(me, provider) {
  if (!me.has_password) {
    await askForCredentials(me, `Without ${provider}, you need a password to sign in.`);
    if (!(await readMe())?.has_password) return;
  }
  const consequence =
    "You then sign in with your handle and password. Your devices stay signed in.";
  if (await confirmed(`Unlink ${provider}?`, consequence, "Unlink"))
    await call("DELETE", "v1/me/identity");
}

/** @param {Me | null} me @param {() => Promise<void>} refresh */
function providerRow(me, refresh) {
  const { provider } = session.server;
  if (!provider) return null;
  const link = () => visitProvider({ purpose: "link", to: "settings" });
  return h(
    "div",
    "beside",
    me?.has_identity
      ? [
          button(`Unlink ${provider}`, () => unlink(me, provider).then(refresh)),
          hint(`You can sign in with ${provider}.`),
        ]
      : [button(`Link ${provider}`, link), hint("Then you can sign in with it on any device.")],
  );
}

async function leave() {
  if (!(await signOut())) return;
  toast("You are signed out.");
  void reopen();
}

async function erase() {
  if (!(await mayErase())) return;
  await leaveAccount("v1/me");
  toast("Your account is deleted.");
  void reopen();
}

/** @param {AbortSignal} signal */
export async function accountPanel(signal) {
  const content = h("div", "stack");
  const refresh = coalesce(async () => {
    const me = await readMe();
    const credentials = button(
      me?.has_password ? "Change handle or password" : "Set a password",
      () => askForCredentials(me).then(refresh),
      { look: me && !isSecured(me) ? "primary" : "" },
    );
    redraw(content, me, () => [
      standing(me),
      h("div", "row", credentials, signInButton(me ? "Switch account" : "Sign in")),
      providerRow(me, refresh),
      h(
        "div",
        "row",
        holdsKey() && button("Sign out", leave),
        me && button("Delete account", erase),
      ),
    ]);
  });
  signIns.add(() => void refresh().catch(complain), signal);
  onChange(null, () => refresh().catch(passOver), signal);
  await refresh();
  return panel("Account", content);
}
