/**
 * The table after each event. Events state facts (the call, who has the puck, who drinks), so
 * nothing here judges a card. What may be played comes from the server's `legal_moves`.
 */

/** @import { Call, MatchEvent, Ruleset, Score, Team, Winner } from "../api/types.js" */
import { JACK, rankOf } from "./cards.js";
import { GAMES } from "./games.js";

/**
 * @typedef {object} Position
 * @property {Ruleset} ruleset
 * @property {number} version
 * @property {number} period
 * @property {number} hand How many deals this period has had.
 * @property {number | null} turn
 * @property {Score} score
 * @property {(string[] | null)[]} hands Null where the viewer may not look.
 * @property {number[]} counts
 * @property {string[]} pile The face-up cards, the top one last.
 * @property {number} run How many cards of one rank were last played in a row.
 * @property {string[]} cleared The pile that the last card's goal took off the table.
 * @property {{seat: number, card: string, call: Call | null} | null} lastPlay In this period.
 * @property {Team | null} puck
 * @property {number} dealer
 * @property {number[]} drinks
 * @property {number[]} shotguns
 * @property {{winner: Winner | null, reason: string} | null} result
 */

export const SEATS = [0, 1, 2, 3];
/** @type {Team[]} */
export const TEAMS = ["home", "away"];
/** These events belong to the one before them. */
export const CONSEQUENCES = ["puck_moved", "drinks_ordered"];

/** @param {number} seat */
export const teamOf = (seat) => TEAMS[seat % 2];
/** @param {number} seat @param {number} [steps] */
export const seatAfter = (seat, steps = 1) => (seat + steps + 4) % 4;
/** @param {Position} position */
export const skippyOf = (position) => seatAfter(position.dealer, 2);
/** @param {Position} position */
export const betweenHands = (position) => position.turn !== null && !position.counts.some(Boolean);

/** The rank to match, or null when the table is blocked. @param {Position} position */
export function matchRank({ pile }) {
  const top = pile.at(-1);
  return top && rankOf(top) !== JACK ? rankOf(top) : null;
}

/** @param {Ruleset} ruleset @returns {Position} */
export function opening(ruleset) {
  const none = [0, 0, 0, 0];
  return {
    ruleset,
    version: 0,
    period: 0,
    hand: 0,
    turn: null,
    score: { home: 0, away: 0 },
    hands: [null, null, null, null],
    counts: none,
    pile: [],
    run: 0,
    cleared: [],
    lastPlay: null,
    puck: null,
    dealer: 3,
    drinks: none,
    shotguns: none,
    result: null,
  };
}

/** @param {Position} position @param {MatchEvent} event @returns {Position} */
export function evolve(position, event) {
  return { ...position, ...changes(position, event), version: event.version };
}

/** @param {Position} before @param {MatchEvent} event @returns {Partial<Position>} */
function changes(before, event) {
  switch (event.type) {
    case "period_started": {
      const dealer = seatAfter(event.leader, -1);
      return {
        period: event.period,
        hand: 0,
        dealer,
        turn: dealer,
        pile: [],
        run: 0,
        cleared: [],
        lastPlay: null,
        puck: null,
      };
    }
    case "cards_dealt":
      return {
        hands: event.hands,
        counts: SEATS.map(() => event.size),
        hand: before.hand + 1,
        turn: seatAfter(before.dealer),
      };
    case "card_played":
      return play(before, event);
    case "puck_moved":
      return { puck: event.puck };
    case "drinks_ordered":
      return {
        drinks: pour(before.drinks, event.seats, event.drinks),
        shotguns: pour(before.shotguns, event.seats, event.shotguns),
      };
    case "ice_cleaned":
    case "ice_left_dirty":
      return { pile: before.pile.filter((card) => event.cards.every((gone) => gone !== card)) };
    case "match_finished":
      return { turn: null, result: { winner: event.winner, reason: event.reason } };
    case "match_abandoned":
      return { turn: null, result: { winner: null, reason: event.reason } };
    default:
      return {};
  }
}

/** @param {Position} before @param {{seat: number, card: string, call: Call | null}} played */
function play(before, { seat, card, call }) {
  const counts = before.counts.with(seat, before.counts[seat] - 1);
  const pile = [...before.pile, card];
  const clears = call === "goal" && GAMES[before.ruleset].goalClears;
  const team = teamOf(seat);
  return {
    counts,
    hands: before.hands.with(seat, before.hands[seat]?.filter((held) => held !== card) ?? null),
    pile: clears ? [] : pile,
    run: rankOf(card) === matchRank(before) ? before.run + 1 : 1,
    cleared: clears ? pile : [],
    lastPlay: { seat, card, call },
    score: { ...before.score, [team]: before.score[team] + Number(call === "goal") },
    turn: counts.some(Boolean) ? seatAfter(seat) : before.dealer,
  };
}

/** @param {number[]} tally @param {number[]} seats @param {number} amount */
const pour = (tally, seats, amount) =>
  tally.map((had, seat) => had + (seats.includes(seat) ? amount : 0));
