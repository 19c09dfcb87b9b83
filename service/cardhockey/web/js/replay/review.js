/** The analysis of a match and its box score. */

/** @import { Analysis, BoxScore, PlayAnalysis } from "../api/types.js" */
/** @import { Cast } from "../game/cast.js" */
import { request } from "../api/http.js";
import { PERIODS } from "../game/games.js";
import { TEAMS, teamOf } from "../game/position.js";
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

/** @param {Analysis} analysis @param {Cast} cast @param {(seat: number) => void} onNext Go to the seat's next mistake. */
export function mistakesTable(analysis, cast, onNext) {
  const rows = analysis.seats.map(({ seat, loss, mistakes }) => {
    const { name } = cast.seats[seat];
    const next = button(
      [mistakes, h("span", "unseen", ` by ${name}: show the next`)],
      () => onNext(seat),
      { look: "small" },
    );
    return [
      h("span", "who", flag(cast.teams[teamOf(seat)].country), h("bdi", {}, name)),
      mistakes ? next : 0,
      loss.toFixed(1),
    ];
  });
  return dataTable("Mistakes", ["Player", "Mistakes", "Goals lost"], rows);
}

/** @param {BoxScore} box @param {Cast} cast */
export function boxScoreTable({ periods, total }, cast) {
  const names = periods.map((_, index) => (index < PERIODS ? index + 1 : "OT"));
  const rows = TEAMS.map((team) => [
    h("span", "who", flag(cast.teams[team].country), h("bdi", {}, cast.teams[team].name)),
    ...periods.map(({ score }) => score[team]),
    h("b", {}, total.score[team]),
  ]);
  return dataTable("Box score", ["Team", ...names, "Total"], rows);
}
