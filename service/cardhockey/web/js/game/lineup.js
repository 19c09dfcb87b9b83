/** Who is at a table, as they are shown. */

/** @import { Match, MatchEvent, SeatView, Summary, Team } from "../api/types.js" */
import { get } from "../api/http.js";
import { session } from "../api/session.js";
import { teamOf } from "./position.js";

/**
 * @typedef {object} Lineup
 * @property {{name: string, avatar: string, away: boolean}[]} seats
 * @property {Record<Team, {country: string, name: string}>} teams
 * @property {boolean} inTournament
 * @property {number[]} mine The viewer's seats.
 * @property {Team | null} side The viewer's team, if they play for just one.
 */

/** Where two seats have one name, each wears its number. */
const JERSEYS = [9, 4, 19, 27];
const SPARE_AVATARS = ["wolf", "fox", "bear", "walrus", "goalie", "penguin"];

/** @param {string} country */
export const countryName = (country) =>
  session.catalog.countries.find(({ id }) => id === country)?.name ?? country;

/** @param {SeatView} seat */
export function occupantOf(seat) {
  if (seat.guest) return { name: seat.guest, avatar: "goalie" };
  return seat.player ?? seat.bot;
}

/** Whether anyone may take it. @param {SeatView} seat */
export const isOpen = (seat) => !occupantOf(seat) && !seat.invited;

/** Whether a seat is kept for the viewer. @param {Summary} match */
export const isInvited = (match) =>
  match.seats.some((seat) => !occupantOf(seat) && seat.invited?.id === session.player);

/** The people at the table, other than the viewer. @param {Summary} match */
export const othersAt = (match) =>
  match.seats.flatMap(({ player }) => (player && player.id !== session.player ? [player] : []));

/** @param {Summary} match @returns {Lineup} */
export function lineupOf(match) {
  const occupants = match.seats.map(
    (seat) => occupantOf(seat) ?? { name: "Open seat", avatar: "goalie" },
  );
  const spare = SPARE_AVATARS.filter((id) => occupants.every((occupant) => occupant.avatar !== id));
  const seats = occupants.map(({ name, avatar }, seat) => {
    const namesakes = occupants.filter((other) => other.name === name);
    const isSecondCopy =
      match.seats[seat].bot && occupants.findIndex((other) => other.name === name) < seat;
    const jersey = `${/\d$/.test(name) ? "#" : ""}${JERSEYS[seat]}`;
    return {
      name: namesakes.length > 1 ? `${name} ${jersey}` : name,
      avatar: (isSecondCopy && spare.shift()) || avatar,
      away: Boolean(match.seats[seat].stand_in),
    };
  });
  const mine = match.seats
    .filter(({ player }) => player && player.id === session.player)
    .map(({ seat }) => seat);
  const sides = new Set(mine.map(teamOf));
  const team = (/** @type {string} */ country) => ({ country, name: countryName(country) });
  return {
    seats,
    teams: { home: team(match.countries.home), away: team(match.countries.away) },
    inTournament: Boolean(match.tournament),
    mine,
    side: sides.size === 1 ? teamOf(mine[0]) : null,
  };
}

/** @typedef {{until: number, lineup: Lineup}} EarlierLineup Who sat at the table up to that version. */

/**
 * A branch begins with moves that other people made, so its lineup depends on the version.
 * These are the lineups before each branching, oldest first. A match that is no branch has none.
 * @param {string} id
 * @param {MatchEvent[]} events
 * @param {AbortSignal} signal
 * @returns {Promise<EarlierLineup[]>}
 */
export function earlierLineups(id, events, signal) {
  const branchings = events.filter(({ type }) => type === "match_branched");
  return Promise.all(
    branchings.map(async ({ version }) => {
      /** @type {Match} */
      const then = await get(`v1/matches/${id}?at=${version - 1}`, signal);
      return { until: version - 1, lineup: lineupOf(then) };
    }),
  );
}

/** Whom to credit with the event of this version. @param {number} version @param {EarlierLineup[]} earlier @param {Lineup} last */
export const lineupAt = (version, earlier, last) =>
  earlier.find(({ until }) => version <= until)?.lineup ?? last;
