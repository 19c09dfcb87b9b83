/** The standings as a table, with what explains them, and the ratings as a plot of intervals. */

/** @import { Standing, Tournament } from "../api/types.js" */
import { entrantLink, isViewerIn, nameplate } from "../contests/words.js";
import { count } from "../game/words.js";
import { ratingPlot } from "../ratings/intervals.js";
import { dataTable, hint, notes, tag } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { statusOf } from "./words.js";

/** Why an entrant's row may not be what its results suggest. @type {Record<string, [string, string]>} */
const STATUSES = {
  left_out: [
    "Left out",
    "An entrant that is left out had no accepted bot at the start. It plays no match, and is placed last.",
  ],
  withdrawn: [
    "Withdrawn",
    "An entrant that has withdrawn keeps its results and forfeits the rest. It cannot win.",
  ],
  absent: [
    "Absent",
    "An absent entrant made no move in a whole match. One that has never moved is placed below all who have.",
  ],
};

/** @param {Tournament} tournament */
function notesOn(tournament) {
  const { standings, format, matches_per_pairing, tie_break, entrants } = tournament;
  const any = (/** @type {keyof Standing} */ column) => standings.some((row) => row[column]);
  const shared = standings.some((row, place) => row.rank !== place + 1);
  const [first, ...rest] = tie_break.filter((rule) => rule !== "seeding");
  const bye =
    format === "swiss"
      ? `It is worth ${count(matches_per_pairing, "point")}, as if every match were won, but nothing to the rating.`
      : "The entrant goes through, and gets no points. The best seeds get the byes.";
  return [
    "A win is worth 1 point, and a draw half a point.",
    `Places go by ${first}. Ties are broken by ${rest.join(", then by ")}.`,
    shared && "Entrants that are level on all of these share a place.",
    any("forfeits") &&
      "A side forfeits a match at its third missed turn or bot’s fault, or by not turning up. That counts as a loss, and as a win for the other side only if it was playing.",
    any("byes") && `A bye is a round without an opponent. ${bye}`,
    ...Object.entries(STATUSES).map(
      ([status, [, note]]) => entrants.some((each) => each.status === status) && note,
    ),
  ];
}

/** @param {Tournament} tournament */
export function standingsTable(tournament) {
  const { standings } = tournament;
  const short = (/** @type {string} */ title) => h("abbr", { title }, title[0]);
  /** @type {["forfeits" | "forfeit_wins" | "byes", string][]} */
  const optional = [
    ["forfeits", "Forfeits"],
    ["forfeit_wins", "Won by forfeit"],
    ["byes", "Byes"],
  ];
  const extras = optional.filter(([column]) => standings.some((row) => row[column]));
  const rows = standings.map((row) => {
    const [mark] = STATUSES[statusOf(tournament, row.entrant) ?? ""] ?? [];
    return [
      h(
        "span",
        "placed",
        h(
          "span",
          "who",
          h("span", "rank", row.rank),
          entrantLink(`#/tournament/${tournament.id}`, row),
        ),
        mark && tag(mark),
      ),
      h("b", {}, row.points),
      row.wins,
      row.draws,
      row.losses,
      `${row.goals_for}–${row.goals_against}`,
      ...extras.map(([column]) => row[column]),
    ];
  });
  const columns = ["Entrant", "Points", short("Won"), short("Drawn"), short("Lost"), "Goals"];
  return [
    dataTable("Standings", [...columns, ...extras.map(([, heading]) => heading)], rows),
    notes(notesOn(tournament)),
  ];
}

/** @param {Tournament} tournament */
export function ratingsView(tournament) {
  const rated = tournament.standings.filter(({ rating }) => rating !== null);
  if (!rated.length) return hint("Ratings appear once a pairing has been played from both sides.");
  return [
    ratingPlot("Ratings", rated, nameplate, isViewerIn(tournament)),
    hint("Elo, averaging zero. Each bar is a 95% interval: the true strength probably lies in it."),
  ];
}
