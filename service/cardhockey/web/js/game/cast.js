/** Who is at a table, as they are shown. */

/** @import { SeatView, Summary, Team } from "../api/types.js" */
import { session } from "../api/session.js";
import { teamOf } from "./position.js";

/**
 * @typedef {object} Cast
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
export function sitterOf(seat) {
  if (seat.guest) return { name: seat.guest, avatar: "goalie" };
  return seat.player ?? seat.bot;
}

/** Whether anyone may take it. @param {SeatView} seat */
export const isOpen = (seat) => !sitterOf(seat) && !seat.invited;

/** Whether a seat is kept for the viewer. @param {Summary} match */
export const isInvited = (match) =>
  match.seats.some((seat) => !sitterOf(seat) && seat.invited?.id === session.player);

/** The people at the table, other than the viewer. @param {Summary} match */
export const othersAt = (match) =>
  match.seats.flatMap(({ player }) => (player && player.id !== session.player ? [player] : []));

/** @param {Summary} match @returns {Cast} */
export function castOf(match) {
  const sitters = match.seats.map(
    (seat) => sitterOf(seat) ?? { name: "Open seat", avatar: "goalie" },
  );
  const spare = SPARE_AVATARS.filter((id) => sitters.every((sitter) => sitter.avatar !== id));
  const seats = sitters.map(({ name, avatar }, seat) => {
    const namesakes = sitters.filter((other) => other.name === name);
    const understudy =
      match.seats[seat].bot && sitters.findIndex((other) => other.name === name) < seat;
    const jersey = `${/\d$/.test(name) ? "#" : ""}${JERSEYS[seat]}`;
    return {
      name: namesakes.length > 1 ? `${name} ${jersey}` : name,
      avatar: (understudy && spare.shift()) || avatar,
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
