/** How much of the margin was luck, and how much was play. */

/** @import { Analysis, Margin } from "../api/types.js" */
/** @import { Lineup } from "../game/lineup.js" */
/** @import { Timeline } from "./timeline.js" */
import { GAMES, PERIODS } from "../game/games.js";
import { dataTable, hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";

const PARTS = /** @type {const} */ ([
  ["seating", "Seating", "the cost of leading, which home does twice"],
  ["deal", "Deal", "what these cards were worth between equal players"],
  ["decisions", "Play", "what the choices gained, judged on what each player could see"],
  ["remainder", "Unseen cards", "how the other cards happened to lie"],
]);

/**
 * The parts are from the viewer's side, as the summary is, or else from home's.
 * @param {Analysis} analysis
 * @param {Lineup} lineup
 * @param {string[]} occupants Who played each seat.
 * @param {Timeline} timeline
 */
export function luckAndSkill({ margin, summary }, lineup, occupants, { ruleset, playedOut }) {
  const side = lineup.side ?? "home";
  const sign = side === "home" ? 1 : -1;
  const whose = `${lineup.teams[side].name} (${side})`;
  const { period } = GAMES[ruleset];
  const seats = margin.seats.map(({ seat, decisions, error }) => [
    h("span", "who", h("bdi", {}, occupants[seat])),
    withError(decisions, error),
  ]);
  return [
    h("p", "summary", summary),
    split(margin, sign, whose),
    !playedOut &&
      hint("Seating and deal count the whole match. The last row takes back what was not played."),
    h(
      "details",
      {},
      h("summary", {}, `By ${period.toLowerCase()} and player`),
      byPeriod(margin, sign, period),
      dataTable("Play by player", ["Player", "Gain over a card counter"], seats),
      PARTS.map(([, name, meaning]) => hint(h("b", {}, name), ` is ${meaning}.`)),
    ),
  ];
}

/** @param {Margin} margin @param {number} sign @param {string} whose */
function split(margin, sign, whose) {
  const longest = Math.max(...PARTS.map(([part]) => Math.abs(margin[part])), 1);
  const rows = PARTS.map(([part, name]) => {
    const goals = sign * margin[part];
    const bar = h("span", {
      class: `pull ${goals < 0 ? "against" : ""}`,
      "--reach": Math.abs(goals) / longest,
    });
    return [name, [bar, withError(goals, part === "seating" ? 0 : margin.error[part])]];
  });
  const table = dataTable("Luck and skill", ["Goals from", `for ${whose}`], rows);
  table.classList.add("split");
  return table;
}

/** @param {Margin} margin @param {number} sign @param {string} heading */
function byPeriod({ periods }, sign, heading) {
  const names = periods.map(({ period }) => (period <= PERIODS ? period : "OT"));
  const rows = PARTS.map(([part, name]) => [
    name,
    ...periods.map((period) => signed(sign * period[part])),
  ]);
  return dataTable(`Luck and skill by ${heading.toLowerCase()}`, [heading, ...names], rows);
}

/** @param {number} goals @param {number} error */
const withError = (goals, error) =>
  h("span", "part", signed(goals), h("small", {}, error >= 0.05 && ` ±${error.toFixed(1)}`));

/** @param {number} goals */
function signed(goals) {
  const size = Math.abs(goals).toFixed(1);
  return size === "0.0" ? size : `${goals < 0 ? "−" : "+"}${size}`;
}
