/** The score through the match, with each mistake marked on its team's line. */

/** @import { PlayAnalysis, Team } from "../api/types.js" */
/** @import { Lineup } from "../game/lineup.js" */
/** @import { Timeline } from "./timeline.js" */
import { TEAMS, teamOf } from "../game/position.js";
import { count, scoreLine } from "../game/words.js";
import { h, svg } from "../ui/dom.js";
import { FRAME, Plot } from "./plot.js";

export class ScoreChart {
  #plot;
  #timeline;
  #most;

  /** @param {Timeline} timeline @param {Lineup} lineup @param {(stop: number) => void} onSeek */
  constructor(timeline, lineup, onSeek) {
    const final = timeline.positions[timeline.events.length].score;
    const label = `The score through the match, which ends ${scoreLine(lineup, final)}`;
    this.#timeline = timeline;
    this.#most = Math.max(final.home, final.away, 1);
    this.#plot = new Plot(timeline, label, onSeek);
    this.#plot.element.classList.add("chart");
    for (const goals of new Set([0, Math.round(this.#most / 2), this.#most])) {
      this.#plot.rule(goals / this.#most, goals);
    }
    this.#plot.add(
      TEAMS.map((team) => svg("path", { class: "trace", "data-team": team, d: this.#trace(team) })),
    );
    const keys = TEAMS.map((team) => h("span", { "data-team": team }, lineup.teams[team].name));
    this.element = h(
      "figure",
      {},
      this.#plot.element,
      h("figcaption", "legend", keys, h("span", "slip", "Mistake")),
    );
  }

  /** @param {number} stop */
  point(stop) {
    this.#plot.point(stop);
  }

  /** @param {PlayAnalysis[]} mistakes */
  mark(mistakes) {
    const dots = mistakes.map(({ version, seat, loss }) => {
      const dot = {
        class: "mistake",
        cx: this.#plot.x(this.#timeline.stopAt(version)),
        cy: this.#height(version, teamOf(seat)),
        r: 2 + Math.min(loss, 1.5) * 1.6,
      };
      return svg("circle", dot, svg("title", {}, `Cost ${count(Number(loss.toFixed(1)), "goal")}`));
    });
    this.#plot.add(dots);
  }

  /** @param {Team} team */
  #trace(team) {
    const { goals, stops } = this.#timeline;
    const steps = goals.map(
      (stop) => `H${this.#plot.x(stop)}V${this.#height(stops[stop].version, team)}`,
    );
    return `M${FRAME.left} ${FRAME.bottom}${steps.join("")}H${FRAME.right}`;
  }

  /** @param {number} version @param {Team} team */
  #height(version, team) {
    return this.#plot.y(this.#timeline.positions[version].score[team] / this.#most);
  }
}
