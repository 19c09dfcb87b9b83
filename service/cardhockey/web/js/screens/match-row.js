/** A match as a line in a list. */

/** @import { Summary, Team } from "../api/types.js" */
import { GAMES } from "../game/games.js";
import { lineupOf, occupantOf } from "../game/lineup.js";
import { bothForfeited, count, wasGivenUp } from "../game/words.js";
import { highlightsOf } from "../history/words.js";
import { flag } from "../ui/art.js";
import { entryRow, tag } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** The time if it is today, and otherwise the date. @param {string} time */
export function when(time) {
  const moment = new Date(time);
  const today = moment.toDateString() === new Date().toDateString();
  return moment.toLocaleString(undefined, today ? { timeStyle: "short" } : { dateStyle: "medium" });
}

/** @type {Record<string, Parameters<typeof tag>[1]>} */
const TONES = {
  Won: "good",
  Watch: "good",
  Resume: "waiting",
  Away: "waiting",
  Lost: "bad",
  Forfeited: "bad",
};

/** @param {Summary} match */
function standing(match) {
  const lineup = lineupOf(match);
  const { side, mine } = lineup;
  if (match.status === "waiting")
    return `${count(match.seats.filter((seat) => !occupantOf(seat)).length, "seat")} open`;
  if (match.status === "playing" && !mine.length) return "Watch";
  if (match.status === "playing")
    return mine.some((seat) => lineup.seats[seat].away) ? "Away" : "Resume";
  if (match.imported) return "Uploaded";
  if (match.walkover) return "Walkover";
  if (!match.winner) return bothForfeited(lineup, match.reason) ? "Both forfeited" : "Abandoned";
  if (match.branched_from) return "Retry";
  if (mine.length && !match.counted) return "Practice";
  if (mine.some((seat) => match.seats[seat].left)) return "Left";
  if (match.winner === "draw") return "Draw";
  if (!side) return "Final";
  if (match.winner === side) return "Won";
  return match.reason === "forfeit" ? "Forfeited" : "Lost";
}

/** @param {Summary} match */
export function matchRow(match) {
  const { teams } = lineupOf(match);
  const tally = (/** @type {Team} */ team) => {
    if (!wasGivenUp(match.reason)) return match.score[team];
    return match.winner === team ? "Won" : match.reason === "forfeit" ? "Forfeit" : "Resigned";
  };
  const side = (/** @type {Team} */ team) => {
    const names = match.seats
      .filter((seat) => seat.team === team)
      .flatMap((seat) => occupantOf(seat)?.name ?? []);
    return h(
      "span",
      "who",
      flag(teams[team].country, teams[team].name),
      h("bdi", {}, [...new Set(names)].join(" & ") || "Nobody yet"),
      match.status === "finished" && h("b", "tally", tally(team)),
    );
  };
  const state = standing(match);
  return entryRow(
    `#/${match.status === "finished" || match.imported ? "replay" : "match"}/${match.id}`,
    [side("home"), side("away"), highlightsOf(match)],
    h(
      "span",
      "entry-aside",
      tag(state, match.status === "waiting" ? "waiting" : TONES[state]),
      h("small", {}, GAMES[match.ruleset].name),
      h("small", {}, when((!match.imported && match.ended_at) || match.created_at)),
    ),
  );
}
