/** The commentary: what each event sounds like. */

/** @import { MatchEvent, Score, Winner } from "../api/types.js" */
/** @import { Lineup } from "./lineup.js" */
/** @import { Position } from "./position.js" */
import { session } from "../api/session.js";
import { cardName } from "./cards.js";
import { CALLS, periodName } from "./games.js";
import { teamOf } from "./position.js";

export const MINUTES_A_DRINK = 2;
export const MINUTES_A_SHOTGUN = 5;

/** @type {Record<string, string>} */
export const REASONS = {
  full_time: "Full time",
  sudden_death: "In sudden death",
  overtime_limit: "After ten overtimes",
  resignation: "By resignation",
  forfeit: "A side forfeits after too many missed moves",
  cancelled: "Cancelled",
  idle: "Play waited too long for someone",
};

/** @type {Record<string, string>} */
const SUBSTITUTIONS = {
  timeout: " (out of time)",
  crash: " (the bot crashed)",
  illegal_move: " (after an illegal move)",
};

/** In a tournament, a match in which nobody played is lost by both. @param {Lineup} lineup @param {string | null} [reason] */
export const bothForfeited = (lineup, reason) => lineup.inTournament && reason === "idle";

/** The score of such a match does not say who won it. @param {string | null} [reason] */
export const wasGivenUp = (reason) => reason === "forfeit" || reason === "resignation";

/** Whether the viewer's side did. @param {Lineup} lineup @param {{winner: Winner | null, reason: string | null}} result */
export const hasForfeited = (lineup, { winner, reason }) =>
  lineup.side !== null &&
  (bothForfeited(lineup, reason) || (reason === "forfeit" && winner !== lineup.side));

/** @param {number} amount @param {string} one @param {string} [many] */
export const count = (amount, one, many = `${one}s`) =>
  `${amount.toLocaleString("en")} ${amount === 1 ? one : many}`;

/** What a call costs, as it is shouted. @param {{drinks: number, shotguns: number}} order */
export function forfeit({ drinks, shotguns }) {
  if (session.settings.penalty_minutes)
    return `${drinks * MINUTES_A_DRINK + shotguns * MINUTES_A_SHOTGUN} minutes`;
  return shotguns ? `Shotgun ${shotguns}` : `Drink ${drinks}`;
}

/** @param {Lineup} lineup @param {Score} score */
export const scoreLine = ({ teams }, score) =>
  `${teams.home.name} ${score.home}, ${teams.away.name} ${score.away}`;

/** @param {Lineup} lineup @param {Winner | null} winner */
export function verdict(lineup, winner, reason = "") {
  if (!winner) return bothForfeited(lineup, reason) ? "Both sides forfeited" : "Match abandoned";
  return winner === "draw" ? "It’s a draw" : `${lineup.teams[winner].name} win`;
}

/** @param {MatchEvent} event @param {Position} after @param {Lineup} lineup @returns {string | null} */
export function describe(event, after, lineup) {
  const name = (/** @type {number} */ seat) => lineup.seats[seat].name;
  switch (event.type) {
    case "period_started":
      return `${periodName(after.ruleset, event.period)} begins.`;
    case "size_chosen":
      return `${name(event.seat)} deals ${event.size} cards each.`;
    case "card_played": {
      const play = `${name(event.seat)} plays the ${cardName(event.card)}${SUBSTITUTIONS[event.substitute ?? ""] ?? ""}.`;
      if (event.call !== "goal") return event.call ? `${play} ${CALLS[event.call]}` : play;
      return `${play} Goal for ${lineup.teams[teamOf(event.seat)].name}! ${scoreLine(lineup, after.score)}.`;
    }
    case "puck_moved":
      return event.puck ? `${lineup.teams[event.puck].name} have the puck.` : "The puck is loose.";
    case "drinks_ordered": {
      const errand = session.settings.penalty_minutes ? "opens the box" : "fetches";
      return `${forfeit(event)}, ${event.seats.map(name).join(" and ")}. ${name(event.fetched_by)} ${errand}.`;
    }
    case "ice_cleaned": {
      const missed = after.pile.length - 1;
      return missed > 0
        ? `${name(event.seat)} sweeps ${count(event.cards.length, "card")} and leaves ${missed}.`
        : `${name(event.seat)} cleans the ice.`;
    }
    case "ice_left_dirty":
      return `${name(event.seat)} missed ${count(event.cards.length, "card")} on the ice!`;
    case "ice_touched":
      return `${name(event.seat)} touched the ice!`;
    case "seat_handed_over":
      return `A bot stands in for ${name(event.seat)}.`;
    case "seat_reclaimed":
      return `${name(event.seat)} is back.`;
    case "clock_restarted":
      return "The clock starts again.";
    case "match_branched":
      return "Play goes on from here, in a new match.";
    case "period_ended":
      return `${periodName(after.ruleset, event.period)} ends: ${scoreLine(lineup, event.score)}.`;
    case "team_resigned":
      return `${name(event.seat)} resigns for ${lineup.teams[teamOf(event.seat)].name}.`;
    case "match_finished":
      return wasGivenUp(event.reason)
        ? `${verdict(lineup, event.winner)} by ${event.reason}.`
        : `${verdict(lineup, event.winner)}. ${scoreLine(lineup, event.score)}.`;
    case "match_abandoned":
      return `${verdict(lineup, null, event.reason)}.`;
    default:
      return null;
  }
}
