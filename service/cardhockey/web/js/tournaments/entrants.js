/** Who is in a tournament, what each has handed in, and who is connected. */

/** @import { Entrant, Tournament } from "../api/types.js" */
/** @import { Entry } from "../bots/types.js" */
/** @import { Details } from "../organising/members.js" */
import { call, get } from "../api/http.js";
import { session } from "../api/session.js";
import { problemOf, senderOf, verdictTag } from "../bots/words.js";
import {
  memberButton,
  recordButtons,
  signInLinkButton,
  withdrawButton,
} from "../organising/members.js";
import { tag } from "../ui/tag.js";
import { isOver } from "./words.js";

/** @typedef {Entry & {plays: "submission" | "checking" | "remote" | "left_out"}} TournamentEntry */
/** @typedef {Entrant & {status: string, entry?: TournamentEntry, connected?: boolean}} Attendee */

/**
 * The entrants, with all that the viewer may know of them.
 * @param {Tournament} tournament
 * @param {AbortSignal} signal
 * @returns {Promise<Attendee[]>}
 */
export async function readEntrants(tournament, signal) {
  const path = `v1/tournaments/${tournament.id}`;
  const organising = tournament.organiser.id === session.player;
  const [entries, presence] = await Promise.all([
    session.player && get(`${path}/entries`, signal),
    organising &&
      !isOver(tournament) &&
      !tournament.uploads_only &&
      get(`${path}/presence`, signal),
  ]);
  /** @param {any[]} [rows] */
  const byEntrant = (rows = []) => new Map(rows.map((row) => [row.entrant, row]));
  const [entered, seen] = [byEntrant(entries?.items), byEntrant(presence?.entrants)];
  return tournament.entrants.map((each) => ({
    ...each,
    entry: entered.get(each.entrant),
    connected: seen.get(each.entrant)?.connected,
  }));
}

/** @param {Attendee} attendee @returns {Details} */
export function entrantDetails({ entrant, status, entry, connected }) {
  const willBeLeftOut = status === "entered" && entry?.plays === "left_out";
  // It matters only for those who send their own moves.
  const awaited =
    connected !== undefined && entry && !entry.submission && ["entered", "absent"].includes(status);
  return {
    tags: [
      entrant.startsWith("bot:") && tag("Bot"),
      status !== "entered" &&
        tag(status.replace("_", " "), status === "invited" ? "waiting" : undefined),
      entry?.latest && verdictTag(entry.latest.status),
      awaited && (connected ? tag("Connected", "good") : tag("Not connected")),
    ],
    notes: [
      entry && senderOf(entry),
      entry && problemOf(entry),
      willBeLeftOut && "Has no accepted bot, and would be left out if it started now.",
      status === "left_out" && "Had no accepted bot at the start, and plays no match.",
      status === "absent" && "Made no move in a whole match, so their other matches are put last.",
    ],
  };
}

/** @param {Tournament} tournament @param {Attendee} attendee @param {() => unknown} refresh */
export function entrantActions(tournament, attendee, refresh) {
  if (tournament.ladder) return [];
  const path = `v1/tournaments/${tournament.id}`;
  const registering = tournament.status === "registering";
  const present = attendee.status !== "withdrawn";
  const consequence = registering
    ? "They leave the tournament, with any bot that they handed in."
    : "Their results stand, they forfeit the matches that have not begun, and they cannot come back.";
  async function takeBack() {
    await call("DELETE", `${path}/entries/${attendee.entrant}`);
    await refresh();
  }
  return [
    present && signInLinkButton(path, attendee),
    registering && attendee.entry?.latest && memberButton("Take bot back", attendee, takeBack),
    present && !isOver(tournament) && withdrawButton(path, attendee, consequence, refresh),
    ...recordButtons(path, attendee, refresh),
  ];
}
