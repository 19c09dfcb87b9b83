/** The analysis of a match and its box score. */

/** @import { Analysis, BoxScore, PlayAnalysis } from "../api/types.js" */
/** @import { Lineup } from "../game/lineup.js" */
import { request } from "../api/http.js";
import { PERIODS } from "../game/games.js";
import { SEATS, TEAMS, teamOf } from "../game/position.js";
import { flag } from "../ui/art.js";
import { cardChip } from "../ui/card.js";
import { button, dataTable } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { sleep } from "../ui/time.js";

const LONGEST_WAIT_MS = 5000;

/** A worker makes it on first demand. @param {string} match @param {AbortSignal} signal @returns {Promise<Analysis>} */
export async function fetchAnalysis(match, signal) {
  for (let wait = 500; ; wait = Math.min(wait * 1.5, LONGEST_WAIT_MS)) {
    const { status, text } = await request("GET", `v1/matches/${match}/analysis`, { signal });
    if (status === 200) return JSON.parse(text);
    await sleep(wait, signal);
  }
}

/** @param {PlayAnalysis} play @param {() => void} retry */
export function mistakeNote({ best, loss }, retry) {
  return h(
    "span",
    "slip",
    "Mistake: ",
    cardChip(best),
    ` was better by ${loss.toFixed(1)} goals. `,
    button("Retry", retry, { look: "small" }),
  );
}

/**
 * A row for each player of each seat. In a branch, a seat may have had more than one.
 * @param {PlayAnalysis[]} plays
 * @param {(version: number) => Lineup} lineupAt
 * @param {(mistakes: PlayAnalysis[]) => void} onNext Go to the next of these.
 */
export function mistakesTable(plays, lineupAt, onNext) {
  const nameOf = (/** @type {PlayAnalysis} */ { version, seat }) =>
    lineupAt(version).seats[seat].name;
  const rows = SEATS.flatMap((seat) => {
    const seated = plays.filter((play) => play.seat === seat);
    return [...new Set(seated.map(nameOf))].map((name) => {
      const own = seated.filter((play) => nameOf(play) === name);
      const mistakes = own.filter((play) => play.mistake);
      const label = [mistakes.length, h("span", "unseen", ` by ${name}: show the next`)];
      const { country } = lineupAt(own[0].version).teams[teamOf(seat)];
      return [
        h("span", "who", flag(country), h("bdi", {}, name)),
        mistakes.length && button(label, () => onNext(mistakes), { look: "small" }),
        own.reduce((total, { loss }) => total + loss, 0).toFixed(1),
      ];
    });
  });
  return dataTable("Mistakes", ["Player", "Mistakes", "Goals lost"], rows);
}

/** @param {BoxScore} box @param {Lineup} lineup */
export function boxScoreTable({ periods, total }, lineup) {
  const names = periods.map((_, index) => (index < PERIODS ? index + 1 : "OT"));
  const rows = TEAMS.map((team) => [
    h("span", "who", flag(lineup.teams[team].country), h("bdi", {}, lineup.teams[team].name)),
    ...periods.map(({ score }) => score[team]),
    h("b", {}, total.score[team]),
  ]);
  return dataTable("Box score", ["Team", ...names, "Total"], rows);
}
