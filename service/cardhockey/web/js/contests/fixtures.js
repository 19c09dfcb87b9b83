/** A contest's matches, as a list. */

/** @import { Fixture } from "../api/types.js" */
/** @import { Source } from "../history/finder.js" */
/** @import { Visit } from "../router.js" */
/** @import { Choice } from "../ui/fields.js" */
/** @import { Contest } from "./words.js" */
import { session } from "../api/session.js";
import { wasGivenUp } from "../game/words.js";
import { BY_RESULT, Finder, menuOf } from "../history/finder.js";
import { highlightsOf } from "../history/words.js";
import { entryRow, linkButton, tag } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { entrantOf, fullName, isViewerIn, nameplate } from "./words.js";

/** @param {Fixture} fixture */
function stateOf({ status, annulled, winner, reason, walkover, home, away }) {
  const own = [home, away].includes(`player:${session.player}`);
  if (annulled) return tag("Annulled");
  if (status === "playing") return own ? tag("Your match", "waiting") : tag("Watch", "good");
  if (!winner) return tag("Both forfeited", "bad");
  if (reason === "forfeit") return tag(walkover ? "Walkover" : "Forfeit", "bad");
  return tag(reason === "resignation" ? "Resigned" : "Replay");
}

/** @param {Contest} contest @param {Fixture} fixture */
function fixtureRow(contest, fixture) {
  const { id, number, score, winner, reason } = fixture;
  const givenUp = wasGivenUp(reason);
  const line = (/** @type {"home" | "away"} */ team) =>
    h(
      "span",
      "who",
      nameplate(entrantOf(contest, fixture[team])),
      score && h("b", "tally", givenUp ? (winner === team ? "Won" : "Lost") : score[team]),
    );
  const aside = h("span", "entry-aside", stateOf(fixture), h("small", {}, `Match ${number}`));
  return entryRow(`#/replay/${id}`, [line("home"), line("away"), highlightsOf(fixture)], aside);
}

/** @param {string} path The contest's. @param {() => Contest} latest @returns {Source} */
export const fixturesOf = (path, latest) => ({
  path: `${path}/matches`,
  row: (fixture) => fixtureRow(latest(), fixture),
  csv: `${path}/results.csv`,
});

/** @param {string} path @param {() => Contest} latest @param {Visit} visit @param {Choice[]} [sorts] */
export function fixtureFinder(path, latest, visit, sorts) {
  const menus = () => {
    const people = [...(latest().standings ?? [])]
      .map((each) => ({
        id: each.entrant,
        name: isViewerIn(latest())(each) ? "You" : fullName(each),
      }))
      .sort((one, other) => one.name.localeCompare(other.name));
    return { by: menuOf("Played by", people), opponent: menuOf("Against", people), ...BY_RESULT };
  };
  return new Finder(fixturesOf(path, latest), menus, visit, sorts);
}

/** @param {string} page The contest's. */
export const watchButton = (page, label = "Watch") =>
  linkButton(label, `${page}?watch`, { icon: "play", look: "small" });
