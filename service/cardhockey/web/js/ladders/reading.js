/** Reading a ladder. */

/** @import { Ladder, Member } from "../api/types.js" */
import { get, serverNow } from "../api/http.js";
import { IDLE_MS } from "../api/polling.js";
import { session } from "../api/session.js";

const DAY_MS = 86_400_000;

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

/** No event says that a deadline has come, or that bots can play again. @param {Ladder} ladder @param {Member[]} members */
export function pauseAfter({ held_up, closes_at }, members) {
  if (held_up) return IDLE_MS;
  const deadlines = [closes_at, ...members.map(({ deadline }) => deadline)];
  const waits = deadlines.map((time) => (time ? Date.parse(time) - serverNow() : 0));
  return Math.min(DAY_MS, ...waits.filter((wait) => wait > 0));
}
