/** How long the dealer waits for Skippy to clean the ice. */

/** @import { Match } from "../api/types.js" */
/** @import { Feed } from "./feed.js" */
import { serverNow } from "../api/http.js";
import { session } from "../api/session.js";

/** In seconds. A person never waits so long as to lose on the clock. @param {Match} view */
export function dealersGrace({ seats, turn, turn_seconds }) {
  const dealer = seats[turn ?? 0];
  const longest = dealer.bot || dealer.stand_in ? Infinity : (turn_seconds ?? Infinity) / 3;
  return Math.min(session.server.skippy_seconds, longest);
}

/** The whole seconds that Skippy can still count on. They run from the hand's last card. @param {Feed} feed */
export function skippysSeconds({ view, events }) {
  const since = events.findLast(({ type }) => type === "card_played" || type === "match_branched");
  const passed = Math.max(0, serverNow() - Date.parse(since?.at ?? "")) / 1000;
  return Math.max(0, Math.ceil(dealersGrace(view) - passed));
}
