/** Who is in a tournament, what each has handed in, and who is connected. */

/** @import { Entry, Tournament } from "../api/types.js" */
/** @import { Details } from "../contests/members.js" */
import { get } from "../api/http.js";
import { session } from "../api/session.js";
import { problemOf, senderOf, verdictTag } from "../bots/words.js";
import { isStaff } from "../contests/words.js";
import { tag } from "../ui/controls.js";
import { isOver } from "./words.js";

/** @typedef {Entry & {status: string, plays?: string, connected?: boolean}} TournamentMember `plays` is there if the viewer may see their entry. */

/**
 * The entrants, with all that the viewer may know of them.
 * @param {Tournament} tournament
 * @param {AbortSignal} signal
 * @returns {Promise<TournamentMember[]>}
 */
export async function readEntrants(tournament, signal) {
  const path = `v1/tournaments/${tournament.id}`;
  const [entries, presence] = await Promise.all([
    session.player && get(`${path}/entries`, signal),
    isStaff(tournament) &&
      !isOver(tournament) &&
      !tournament.uploads_only &&
      get(`${path}/presence`, signal),
  ]);
  /** @param {any[]} [rows] */
  const byEntrant = (rows = []) => new Map(rows.map((row) => [row.entrant, row]));
  const [entered, seen] = [byEntrant(entries?.items), byEntrant(presence?.entrants)];
  return tournament.entrants.map((each) => ({
    ...each,
    submission: null,
    latest: null,
    students: [],
    is_team: false,
    ...entered.get(each.entrant),
    connected: seen.get(each.entrant)?.connected,
  }));
}

/** Whether this is a member who is still to play. @param {TournamentMember} member */
export const isExpected = ({ plays, status }) => plays && ["entered", "absent"].includes(status);

/** @param {TournamentMember} member @returns {Details} */
export function entrantDetails(member) {
  const { entrant, status, plays, submission, latest, connected } = member;
  const willBeLeftOut = status === "entered" && plays === "left_out";
  // It matters only for those who send their own moves.
  const awaited = connected !== undefined && !submission && isExpected(member);
  return {
    tags: [
      entrant.startsWith("bot:") && tag("Bot"),
      status !== "entered" &&
        tag(status.replace("_", " "), status === "invited" ? "waiting" : undefined),
      latest && verdictTag(latest.status),
      awaited && (connected ? tag("Connected", "good") : tag("Not connected")),
    ],
    notes: [
      senderOf(member),
      problemOf(member),
      willBeLeftOut && "Has no accepted bot, and would be left out if it started now.",
      status === "left_out" && "Had no accepted bot at the start, and plays no match.",
      status === "absent" && "Made no move in a whole match, so their other matches are put last.",
    ],
  };
}
