/** Each side's flag above its score, and between them the period and what there is to play for. */

/** @import { Lineup } from "../game/lineup.js" */
/** @import { Position } from "../game/position.js" */
import { rankName } from "../game/cards.js";
import { GAMES, PERIODS, periodName } from "../game/games.js";
import { matchRank, TEAMS } from "../game/position.js";
import { wasGivenUp } from "../game/words.js";
import { flag } from "../ui/art.js";
import { fill, h, redraw, set } from "../ui/dom.js";

export class Scoreboard {
  #flags = TEAMS.map(() => h("span", "side-flag"));
  #goals = TEAMS.map(() => h("span", "goals"));
  #period = h("p", "period");
  #label = h("span", "display-label");
  #value = h("span", "display-value");
  #display = h("p", "display", this.#label, " ", this.#value);
  element = h(
    "section",
    { class: "scoreboard", "aria-label": "Scoreboard" },
    this.#side(0),
    h("div", "centre", this.#period, this.#display),
    this.#side(1),
  );

  /** @param {number} index */
  #side(index) {
    return h(
      "p",
      { class: "side", "data-team": TEAMS[index] },
      this.#flags[index],
      " ",
      this.#goals[index],
    );
  }

  /** @param {Position} position @param {Lineup} lineup */
  show(position, lineup) {
    TEAMS.forEach((team, index) => {
      const { country, name } = lineup.teams[team];
      const goals = position.score[team];
      redraw(this.#flags[index], country, () => [
        flag(country, name),
        h("span", { class: "country", "aria-hidden": "true" }, name),
      ]);
      redraw(this.#goals[index], goals, () => h("b", {}, goals));
    });
    set(this.#period, { "data-overtime": position.period > PERIODS });
    fill(this.#period, stage(position));

    const stake = GAMES[position.ruleset].zamboni ? puck : rank;
    const { label, value, state } = (position.result ? outcome : stake)(position, lineup);
    set(this.#display, { "data-state": state });
    fill(this.#label, label);
    redraw(this.#value, value, () => h("b", {}, value));
  }
}

/** @param {Position} position */
function stage({ ruleset, period, hand, result }) {
  if (result) return "Final";
  const name = periodName(ruleset, period);
  if (period > PERIODS) return name;
  return GAMES[ruleset].zamboni && hand ? `${name} · Hand ${hand}` : `${name} of ${PERIODS}`;
}

/** @param {Position} position */
function rank(position) {
  const toMatch = matchRank(position);
  return {
    label: "Match rank",
    value: toMatch ? rankName(toMatch) : "Blocked",
    state: toMatch ? "open" : "blocked",
  };
}

/** @param {Position} position @param {Lineup} lineup */
function puck({ puck: team }, lineup) {
  return { label: "Puck", value: team ? lineup.teams[team].name : "Loose", state: team ?? "loose" };
}

/** @param {Position} position @param {Lineup} lineup */
function outcome({ result }, lineup) {
  const winner = result?.winner;
  if (winner === "home" || winner === "away")
    return {
      label: wasGivenUp(result?.reason) ? `Won by ${result?.reason}` : "Winner",
      value: lineup.teams[winner].name,
      state: "won",
    };
  return { label: "Result", value: winner ? "Draw" : "None", state: "blocked" };
}
