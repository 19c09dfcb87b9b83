/** A branch begins with moves that other people made, so its cast depends on the version. */

/** @import { Match, MatchEvent } from "../api/types.js" */
/** @import { Cast } from "./cast.js" */
import { get } from "../api/http.js";
import { castOf } from "./cast.js";

/** @typedef {{until: number, cast: Cast}} EarlierCast Who sat at the table up to that version. */

/**
 * The casts before each branching, oldest first. A match that is no branch has none.
 * @param {string} id
 * @param {MatchEvent[]} events
 * @param {AbortSignal} signal
 * @returns {Promise<EarlierCast[]>}
 */
export function earlierCasts(id, events, signal) {
  const branchings = events.filter(({ type }) => type === "match_branched");
  return Promise.all(
    branchings.map(async ({ version }) => {
      /** @type {Match} */
      const then = await get(`v1/matches/${id}?at=${version - 1}`, signal);
      return { until: version - 1, cast: castOf(then) };
    }),
  );
}

/** Whom to credit with the event of this version. @param {number} version @param {EarlierCast[]} earlier @param {Cast} last */
export const castAt = (version, earlier, last) =>
  earlier.find(({ until }) => version <= until)?.cast ?? last;
