/** The score through the match, with each mistake marked on its team's line. */

/** @import { PlayAnalysis, Team } from "../api/types.js" */
/** @import { Cast } from "../game/cast.js" */
/** @import { Reel } from "./reel.js" */
import { TEAMS, teamOf } from "../game/position.js";
import { count, scoreLine } from "../game/words.js";
import { fill, h, set, svg } from "../ui/dom.js";

const WIDTH = 300;
const HEIGHT = 130;
const PLOT = { left: 20, right: WIDTH - 6, top: 8, bottom: HEIGHT - 8 };

export class ScoreChart {
  #cursor = svg("line", { class: "cursor", y1: 0, y2: HEIGHT });
  #marks = svg("g");
  #reel;
  #most;

  /** @param {Reel} reel @param {Cast} cast @param {(stop: number) => void} onSeek */
  constructor(reel, cast, onSeek) {
    this.#reel = reel;
    const final = reel.positions[reel.events.length].score;
    this.#most = Math.max(final.home, final.away, 1);
    const ticks = new Set([0, Math.round(this.#most / 2), this.#most]);
    const breaks = reel.stops.flatMap(({ event }, stop) =>
      event.type === "period_ended" ? [this.#x(stop)] : [],
    );

    /** @param {PointerEvent} event */
    const seek = (event) => {
      if (event.type === "pointermove" && !event.buttons) return;
      const { left, width } = plot.getBoundingClientRect();
      const share =
        (((event.clientX - left) / width) * WIDTH - PLOT.left) / (PLOT.right - PLOT.left);
      onSeek(Math.round(share * (reel.stops.length - 1)));
    };
    const label = `The score through the match, which ends ${scoreLine(cast, final)}`;
    const plot = svg(
      "svg",
      {
        class: "chart",
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        role: "img",
        "aria-label": label,
        onpointerdown: seek,
        onpointermove: seek,
      },
      [...ticks].flatMap((goals) => [
        svg("line", {
          class: "rule",
          x1: PLOT.left,
          x2: PLOT.right,
          y1: this.#y(goals),
          y2: this.#y(goals),
        }),
        svg("text", { x: PLOT.left - 5, y: this.#y(goals) + 4 }, goals),
      ]),
      breaks.map((x) =>
        svg("line", { class: "rule", x1: x, x2: x, y1: PLOT.top, y2: PLOT.bottom }),
      ),
      TEAMS.map((team) => svg("path", { class: "trace", "data-team": team, d: this.#trace(team) })),
      this.#marks,
      this.#cursor,
    );
    const keys = TEAMS.map((team) => h("span", { "data-team": team }, cast.teams[team].name));
    this.element = h(
      "figure",
      {},
      plot,
      h("figcaption", "legend", keys, h("span", "slip", "Mistake")),
    );
  }

  /** @param {number} stop */
  point(stop) {
    set(this.#cursor, { x1: this.#x(stop), x2: this.#x(stop) });
  }

  /** @param {PlayAnalysis[]} mistakes */
  mark(mistakes) {
    const dots = mistakes.map(({ version, seat, loss }) => {
      const goals = this.#reel.positions[version].score[teamOf(seat)];
      const dot = {
        class: "mistake",
        cx: this.#x(this.#reel.stopAt(version)),
        cy: this.#y(goals),
        r: 2 + Math.min(loss, 1.5) * 1.6,
      };
      return svg("circle", dot, svg("title", {}, `Cost ${count(Number(loss.toFixed(1)), "goal")}`));
    });
    fill(this.#marks, dots);
  }

  /** @param {Team} team */
  #trace(team) {
    const { goals, stops, positions } = this.#reel;
    const steps = goals.map(
      (stop) => `H${this.#x(stop)}V${this.#y(positions[stops[stop].version].score[team])}`,
    );
    return `M${PLOT.left} ${PLOT.bottom}${steps.join("")}H${PLOT.right}`;
  }

  /** @param {number} stop */
  #x(stop) {
    return PLOT.left + ((PLOT.right - PLOT.left) * stop) / Math.max(this.#reel.stops.length - 1, 1);
  }

  /** @param {number} goals */
  #y(goals) {
    return PLOT.bottom - ((PLOT.bottom - PLOT.top) * goals) / this.#most;
  }
}
