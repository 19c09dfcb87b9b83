/** Reading a ladder, which has no events to follow. */

/** @import { Ladder, Member } from "../api/types.js" */
import { get } from "../api/http.js";
import { EAGER_MS, IDLE_MS } from "../api/polling.js";
import { session } from "../api/session.js";
import { awaitsVerdict } from "../bots/words.js";
import { isStaff } from "../contests/words.js";
import { hasPassed } from "../ui/moments.js";

/**
 * The staff get every member, and others only themselves.
 * @param {string} path
 * @param {AbortSignal} signal
 * @returns {Promise<{contest: Ladder, members: Member[]}>}
 */
export async function readLadder(path, signal) {
  // In this order, a verdict is never seen without the standings that it changed.
  const members = session.player ? (await get(`${path}/entries`, signal)).items : [];
  return { members, contest: await get(path, signal) };
}

/** How long it can be left before it is read again. @param {Ladder} ladder @param {Member[]} members */
export function pauseAfter(ladder, members) {
  const { standings } = ladder;
  // The house bots play nothing until a member has a bot.
  const moving =
    standings.some(({ submission }) => submission) &&
    standings.some(({ provisional, rating }) => provisional || rating === null);
  // Only the staff can see that no extension is left.
  const finalDue =
    ladder.status === "closing" &&
    isStaff(ladder) &&
    members.every(({ deadline }) => !deadline || hasPassed(deadline));
  return moving || finalDue || members.some(awaitsVerdict) ? EAGER_MS : IDLE_MS;
}
