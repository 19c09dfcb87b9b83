/** The standings as a table, and the ratings as a plot of intervals. */

/** @import { Standing } from "../api/types.js" */
import { dataTable, hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { nameplate } from "./words.js";

/** @param {number} rating */
const signed = (rating) =>
  Math.round(rating)
    .toLocaleString("en", { signDisplay: "exceptZero", useGrouping: false })
    .replace("-", "−");

/** @param {Standing[]} standings */
export function standingsTable(standings) {
  const forfeits = standings.some((row) => row.forfeits);
  const short = (/** @type {string} */ title) => h("abbr", { title }, title[0]);
  const rows = standings.map((row) => [
    h("span", "who", h("span", "rank", row.rank), nameplate(row)),
    h("b", {}, row.points),
    row.wins,
    row.draws,
    row.losses,
    `${row.goals_for}–${row.goals_against}`,
    ...(forfeits ? [row.forfeits] : []),
  ]);
  return dataTable(
    "Standings",
    [
      "Entrant",
      "Points",
      short("Won"),
      short("Drawn"),
      short("Lost"),
      "Goals",
      ...(forfeits ? ["Forfeits"] : []),
    ],
    rows,
  );
}

/** @param {Standing[]} standings */
export function ratingPlot(standings) {
  const rated = standings.flatMap((row) =>
    row.rating === null
      ? []
      : [
          {
            row,
            rating: row.rating,
            low: row.rating_low ?? row.rating,
            high: row.rating_high ?? row.rating,
          },
        ],
  );
  if (!rated.length) return hint("Ratings appear once a pairing has been played from both sides.");
  const reach =
    Math.ceil(Math.max(1, ...rated.flatMap(({ low, high }) => [-low, high])) / 100) * 100;
  const along = (/** @type {number} */ rating) => `${50 + (50 * rating) / reach}%`;
  const lines = rated.map(({ row, rating, low, high }) =>
    h(
      "li",
      {},
      nameplate(row),
      h("span", {
        class: "interval",
        role: "img",
        "aria-label": `From ${signed(low)} to ${signed(high)}`,
        title: `${signed(low)} to ${signed(high)}`,
        "--low": along(low),
        "--high": along(high),
        "--rating": along(rating),
      }),
      h("b", {}, signed(rating)),
    ),
  );
  const axis = h(
    "li",
    { class: "axis", "aria-hidden": "true" },
    h(
      "span",
      {},
      [-reach, 0, reach].map((tick) => h("span", {}, signed(tick))),
    ),
  );
  return [
    h("ul", "ratings", lines, axis),
    hint("Elo, averaging zero. Each bar is a 95% interval."),
  ];
}
