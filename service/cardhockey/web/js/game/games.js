/** What differs between the two games, as far as showing them goes. */

/** @import { Call, Ruleset } from "../api/types.js" */

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} pitch
 * @property {string} mascot An avatar.
 * @property {number} hostSeat Where the player who starts a match sits.
 * @property {string} period What the game calls one deck's worth of play.
 * @property {boolean} goalClears Whether a goal takes the cards off the table.
 * @property {boolean} zamboni Whether it has a puck, a dealer, a Skippy and drinks.
 * @property {{id: string, name: string, detail: string}[]} options
 * @property {{title: string, text: string, cards: string[]}[]} lessons
 */

/** @type {Record<Ruleset, Game>} */
export const GAMES = {
  classic: {
    name: "Classic",
    pitch: "Match the rank to score. Block with a Jack. Three quick rounds.",
    mascot: "goalie",
    hostSeat: 0,
    period: "Round",
    goalClears: true,
    zamboni: false,
    options: [],
    lessons: [
      {
        title: "Two against two",
        text: "Your partner sits opposite. Everyone gets 13 cards and plays any one of them in turn. Suits never matter.",
        cards: ["4C", "9D", "KS"],
      },
      {
        title: "Match to score",
        text: "Play the same rank as the card before yours and your team has a goal. Then the table clears.",
        cards: ["7S", "7H"],
      },
      {
        title: "Jacks block",
        text: "A Jack wipes the match rank, so the next player has nothing to score on. A Jack never scores.",
        cards: ["QD", "JC"],
      },
      {
        title: "Count the cards",
        text: "The next player is an opponent, so a rank is safe once you have seen or hold all four. Most goals after three rounds wins, and level is a draw.",
        cards: ["5H", "5S", "5D", "5C"],
      },
    ],
  },
  pub: {
    name: "Pub",
    pitch: "Pass, steal, check and rumble. Skippy drives the Zamboni.",
    mascot: "zamboni",
    hostSeat: 1, // Seat 0 would never be Skippy before overtime. This one is, and deals too.
    period: "Period",
    goalClears: false,
    zamboni: true,
    options: [
      {
        id: "puck_lapses",
        name: "The puck lapses",
        detail: "A team that fails to match loses the puck",
      },
    ],
    lessons: [
      {
        title: "Win the puck, then score",
        text: "Match the last card’s rank to take the puck: a pass, or a steal if the others had it. Match while your team has it for a goal.",
        cards: ["8S", "8H"],
      },
      {
        title: "Jacks are wild",
        text: "A Jack on any card takes the puck or keeps it, but never scores.",
        cards: ["3D", "JS"],
      },
      {
        title: "Check and rumble",
        text: "The third of a rank in a row is a check and the fourth a rumble. Both knock the puck loose. Every call goes on the other team’s tab, which never changes the result.",
        cards: ["AH", "AS", "AD", "AC"],
      },
      {
        title: "Leave the ice to Skippy",
        text: "The dealer deals two hands of four and one of five, in any order. Between hands the dealer’s partner, Skippy, sweeps up all but the top card. A missed card costs Skippy, and touching the ice costs anyone else.",
        cards: ["2C", "TD", "6S"],
      },
      {
        title: "Sudden death",
        text: "Level after three periods? The next goal wins.",
        cards: ["KC", "KD"],
      },
    ],
  },
};

export const RULESETS = /** @type {Ruleset[]} */ (Object.keys(GAMES));
export const PERIODS = 3;

/** @type {Record<Call, string>} */
export const CALLS = {
  goal: "Goal!",
  block: "Blocked!",
  pass: "Pass!",
  steal: "Steal!",
  check: "Check!",
  rumble: "Rumble!",
};

/** @param {Ruleset} ruleset @param {number} period */
export function periodName(ruleset, period) {
  if (period <= PERIODS) return `${GAMES[ruleset].period} ${Math.max(period, 1)}`;
  return period === PERIODS + 1 ? "Sudden death" : `Sudden death ${period - PERIODS}`;
}
