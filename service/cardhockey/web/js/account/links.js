/** Signing in with what a link holds: a code that works once, or a token. */

/** @import { Me } from "../api/types.js" */
import { session } from "../api/session.js";
import { maySwitch, switchAccount } from "./leaving.js";
import { tokenFor } from "./sessions.js";

/** A student's link leads on to their class, and nowhere else. @param {string | null} [to] */
export const contestIn = (to) => to?.match(/^(ladder|tournament)(\/[\w-]+|s)/)?.[0] ?? "";

/** @param {string} code @param {string} to */
export const redeemCode = (code, to) => switchAccount(() => tokenFor({ code }), to);

/** @param {string} token @param {Me} owner @param {string} to */
export const adoptToken = (token, owner, to) =>
  switchAccount(
    () => token,
    to,
    () => owner.id === session.player || maySwitch(),
  );
