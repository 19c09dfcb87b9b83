/** @import { Ladder, Rung } from "../api/types.js" */
import { entrantLink, isViewerIn } from "../contests/words.js";
import { ratingPlot } from "../ratings/intervals.js";
import { hint, notes, tag } from "../ui/controls.js";
import { h, unseen } from "../ui/dom.js";
import { formTags } from "./words.js";

/** @param {string} page @param {Rung} rung */
function heading(page, rung) {
  const level = rung.level_with_next && [
    h("span", { "aria-hidden": "true" }, "="),
    unseen(", level with the next"),
  ];
  return [
    h("span", "who", h("span", "rank", rung.member_rank, level), entrantLink(page, rung)),
    ...(rung.submission ? formTags(rung) : [tag("House bot")]),
  ];
}

/** @param {Rung} rung */
function besideOthers(rung) {
  const { rating, rating_margin: margin } = rung;
  if (rating === null || !margin || rung.rating_low === rung.rating_high) return rung;
  return { ...rung, rating_low: rating - margin, rating_high: rating + margin };
}

/** @param {Ladder} ladder */
export function ladderStandings(ladder) {
  const { id, standings } = ladder;
  if (standings.every(({ rating, submission }) => rating === null && !submission))
    return hint("Play begins with the first accepted bot. Its rating appears within seconds.");
  const any = (/** @type {keyof Rung} */ mark) => standings.some((rung) => rung[mark]);
  const remarks = [
    "Ratings are in Elo above Greedy, which is fixed at 0. Each bar is a 95% interval for comparing members. It leaves out the doubt that would move them all together.",
    any("level_with_next") && "The results cannot yet tell a bot marked = from the one below it.",
    standings.some((rung) => rung.submission && rung.provisional) &&
      "A provisional version is still playing, so its rating will move.",
    any("faulting") &&
      "A faulting version keeps crashing, running out of fuel or making illegal moves.",
  ];
  return [
    ratingPlot(
      "Standings",
      standings.map(besideOthers),
      (rung) => heading(`#/ladder/${id}`, rung),
      isViewerIn(ladder),
    ),
    notes(remarks),
  ];
}
