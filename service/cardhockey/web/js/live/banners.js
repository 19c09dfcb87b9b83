/** What covers the rink for a goal, an intermission and the result. */

/** @import { Lineup } from "../game/lineup.js" */
/** @import { Position } from "../game/position.js" */
/** @import { Children } from "../ui/dom.js" */
import { PERIODS, periodName } from "../game/games.js";
import { teamOf } from "../game/position.js";
import { bothForfeited, hasForfeited, REASONS, verdict, wasGivenUp } from "../game/words.js";
import { flag } from "../ui/art.js";

import { h } from "../ui/dom.js";

const CONFETTI = 36;

/** @param {number} scorer @param {Lineup} lineup @param {string | null} cost What the others drink.  */
export function goalBanner(scorer, lineup, cost) {
  const team = teamOf(scorer);
  const against = lineup.side !== null && lineup.side !== team;
  return h(
    "div",
    `banner goal ${against ? "against" : ""}`,
    flag(lineup.teams[team].country, lineup.teams[team].name),
    h(
      "div",
      {},
      h("h2", {}, "Goal!"),
      h("p", {}, h("bdi", {}, lineup.seats[scorer].name)),
      cost && h("p", {}, `${cost}!`),
    ),
    // A click anywhere on the overlay plays on, so the button needs no listener of its own.
    h("button", { type: "button", class: "button primary" }, "Play on"),
  );
}

/** @param {Position} position @param {Lineup} lineup */
export function intermissionBanner(position, lineup) {
  const next = periodName(position.ruleset, position.period + 1);
  return h(
    "div",
    "banner intermission",
    h("h2", {}, next),
    finalScore(position, lineup),
    h(
      "p",
      "hint",
      position.period >= PERIODS ? "The next goal wins." : "A fresh deck is on its way.",
    ),
  );
}

/** @param {Position} position @param {Lineup} lineup @param {Children} actions */
export function resultBanner(position, lineup, actions) {
  const { winner = null, reason = "" } = position.result ?? {};
  const won = winner !== null && winner === lineup.side;
  const forfeited = winner && hasForfeited(lineup, { winner, reason });
  const confetti = Array.from({ length: won ? CONFETTI : 0 }, () =>
    h("i", { class: "confetti", "--x": Math.random(), "--lag": Math.random() }),
  );
  const banner = h(
    "div",
    `banner result ${won ? "won" : ""}`,
    // The focus goes here, not to Rematch, which the Enter meant for a last goal would press.
    h(
      "h2",
      { tabindex: -1 },
      won ? "You win!" : forfeited ? "You forfeited" : verdict(lineup, winner, reason),
    ),
    !wasGivenUp(reason) && !bothForfeited(lineup, reason) && finalScore(position, lineup),
    h("p", "hint", REASONS[reason]),
    h("div", "row", actions),
  );
  return [banner, ...confetti];
}

/** @param {Position} position @param {Lineup} lineup */
function finalScore({ score }, { teams: { home, away } }) {
  return h(
    "p",
    "final",
    flag(home.country, home.name),
    `${score.home} – ${score.away}`,
    flag(away.country, away.name),
  );
}
