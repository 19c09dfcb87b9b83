/** Where the OpenID provider sends the browser back to. */

/** @import { Attempt } from "../account/provider.js" */
/** @import { Visit } from "../router.js" */
import { signInAddress } from "../account/addresses.js";
import { maySwitch, switchAccount } from "../account/leaving.js";
import { takeAttempt } from "../account/provider.js";
import { tokenFor } from "../account/sessions.js";
import { call } from "../api/http.js";
import { rookieName, session } from "../api/session.js";
import { replaceWith } from "../router.js";
import { linkButton, narrowPage } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { reasonFor, toast } from "../ui/notices.js";

/** @param {Attempt} begun @param {string} answer */
async function link({ attempt, player, to }, answer) {
  if (player !== session.player)
    throw new Error("This browser has changed accounts since you began. Begin again.");
  await call("PUT", "v1/me/identity", { body: { attempt, answer } });
  const done = `You can now sign in with ${session.server.provider}.`;
  if (to === null) close();
  else {
    toast(done);
    replaceWith(`#/${to}`);
  }
  return narrowPage("Linked", h("p", {}, done, " Close this tab, and go on where you were."));
}

/** @param {Attempt} begun @param {string} answer */
async function signIn({ attempt, player, contest, to }, answer) {
  const proof = { attempt, answer, contest_id: contest, name: rookieName() };
  // The person was asked before they left, about the account that the browser had then.
  const agrees = async () => {
    if (player === session.player || (await maySwitch())) return true;
    throw new Error("This browser keeps the account that it has.");
  };
  await switchAccount(() => tokenFor(proof, "v1/provider/sessions"), to ?? "", agrees);
  return narrowPage("Signed in");
}

/** @param {string} why @param {Attempt | null} begun */
function failure(why, begun) {
  const [linking, to] = [begun?.purpose === "link", begun?.to ?? ""];
  return narrowPage(
    linking ? "Not linked" : "Not signed in",
    h("p", "notice trouble", why),
    begun?.to === null
      ? h("p", {}, "Close this tab, and try again where you were.")
      : h(
          "div",
          "row",
          !linking && linkButton("Sign in", signInAddress(to), { look: "primary" }),
          linkButton("Go back", `#/${to}`),
        ),
  );
}

/** @param {Visit} visit */
export async function providerScreen({ search }) {
  history.replaceState(null, "", "#/provider");
  const begun = takeAttempt();
  if (!begun) return failure("This sign-in is over, or began in another tab. Begin again.", null);
  const finish = begun.purpose === "link" ? link : signIn;
  return finish(begun, search).catch((error) => failure(reasonFor(error), begun));
}
