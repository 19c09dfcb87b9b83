/** A tournament's matches, as a list. */

/** @import { Fixture, Tournament } from "../api/types.js" */
import { session } from "../api/session.js";
import { nameplate } from "../contests/words.js";
import { entryRow, tag } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { Listing } from "../ui/listing.js";
import { entrantOf } from "./words.js";

/** @param {Fixture} fixture */
function stateOf({ status, annulled, winner, reason, walkover, home, away }) {
  const own = [home, away].includes(`player:${session.player}`);
  if (annulled) return tag("Annulled");
  if (status === "playing") return own ? tag("Your match", "waiting") : tag("Watch", "good");
  if (!winner) return tag("Both forfeited", "bad");
  if (reason === "forfeit") return tag(walkover ? "Walkover" : "Forfeit", "bad");
  return tag(reason === "resignation" ? "Resigned" : "Replay");
}

/** @param {Tournament} tournament @param {Fixture} fixture */
function fixtureRow(tournament, fixture) {
  const { id, number, score, winner, reason } = fixture;
  // The score of a match that was given up does not say who won it.
  const givenUp = reason === "forfeit" || reason === "resignation";
  const line = (/** @type {"home" | "away"} */ team) =>
    h(
      "span",
      "who",
      nameplate(entrantOf(tournament, fixture[team])),
      score && h("b", "tally", givenUp ? (winner === team ? "Won" : "Lost") : score[team]),
    );
  const aside = h("span", "entry-aside", stateOf(fixture), h("small", {}, `Match ${number}`));
  return entryRow(`#/replay/${id}`, [line("home"), line("away")], aside);
}

/** @param {() => Tournament} latest @param {AbortSignal} signal */
export function fixtureList(latest, signal) {
  return new Listing(
    `v1/tournaments/${latest().id}/matches`,
    (/** @type {Fixture} */ fixture) => fixtureRow(latest(), fixture),
    "No match has started yet.",
    signal,
  );
}
