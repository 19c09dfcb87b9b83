/** Telling the person that the server has refused this browser's token. */

/** @import { Lockout } from "../api/session.js" */
import { leaveAccount } from "../api/session.js";
import { go, reopen } from "../router.js";
import { decided } from "../ui/dialog.js";
import { isSigningIn, signInAddress } from "./addresses.js";

const IF_FORGOTTEN =
  "If you go on as someone else, this browser forgets the key. Without a password or another device, you then cannot get the account back.";

/** The cases in which the token may work again, and so is kept. */
export const KEPT_KEY = {
  suspended: {
    title: "Your account is suspended",
    text: [
      "Whoever runs this server has suspended your account. Ask them why. This browser keeps its key, which works again once they restore it.",
      IF_FORGOTTEN,
    ],
  },
  unknown: {
    title: "Your account cannot be found",
    text: [
      "This server no longer knows your account. It may have been deleted. This browser keeps its key, in case the server was only started on the wrong data.",
      IF_FORGOTTEN,
    ],
  },
};

/** @param {string} name */
const signedOut = (name) => ({
  title: "This device was signed out",
  text: [
    `The account of ${name} and its matches are safe.`,
    "Sign in again with your password, or with a link from your other device or your teacher.",
  ],
});

let telling = false;

/** @param {Lockout} lockout */
export async function explainLockout(lockout) {
  if (telling || isSigningIn()) return;
  const revoked = lockout.why === "revoked";
  const { title, text } = revoked ? signedOut(lockout.name) : KEPT_KEY[lockout.why];
  const { hash } = location;
  telling = true;
  const answer = await decided(title, text, {
    signIn: ["Sign in", revoked ? "primary" : ""],
    anew: ["Go on as someone new", revoked ? "" : "danger"],
  });
  telling = false;
  if (answer === "anew" && !revoked) await leaveAccount(null);
  if (answer === "signIn") go(signInAddress());
  else if (location.hash === hash) void reopen(); // it may still show the account
}
