/** The chances of winning through the match: one team's from below, and the other's from above. */

/** @import { Chance, Team } from "../api/types.js" */
/** @import { Lineup } from "../game/lineup.js" */
/** @import { Timeline } from "./timeline.js" */
import { fill, h, svg } from "../ui/dom.js";
import { FRAME, Plot } from "./plot.js";

/** Stops to move by. The arrow keys step here as they do anywhere on the screen. */
const JUMPS = new Map([
  ["PageUp", 10],
  ["PageDown", -10],
  ["Home", -Infinity],
  ["End", Infinity],
]);

export class ChanceChart {
  #readout = h("figcaption", "legend");
  #stop = 0;
  #plot;
  #timeline;
  #lineup;
  #chances;
  /** The viewer's first. @type {Team[]} */
  #teams;

  /** @param {Timeline} timeline @param {Lineup} lineup @param {Chance[]} chances @param {(stop: number) => void} onSeek */
  constructor(timeline, lineup, chances, onSeek) {
    this.#timeline = timeline;
    this.#lineup = lineup;
    this.#chances = chances;
    this.#teams = lineup.side === "away" ? ["away", "home"] : ["home", "away"];
    const [near, far] = this.#teams;
    this.#plot = new Plot(timeline, `The chance of winning for ${lineup.teams[near].name}`, onSeek);
    this.#plot.add(
      this.#area(near, 0, (chance) => chance[near]),
      this.#area(far, 1, (chance) => 1 - chance[far]),
    );
    for (const share of [0, 0.5, 1]) this.#plot.rule(share, `${100 * share}%`);

    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const jump = JUMPS.get(event.key);
      if (!jump || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      onSeek(this.#stop + jump);
    };
    const label = "Chance of winning. Move with the arrow keys, Page Up, Page Down, Home and End.";
    this.element = h(
      "figure",
      { class: "chances", tabindex: 0, "aria-label": label, onkeydown },
      this.#plot.element,
      this.#readout,
    );
  }

  /** @param {number} stop */
  point(stop) {
    this.#stop = stop;
    this.#plot.point(stop);
    const { version } = this.#timeline.stops[stop];
    const chance = this.#chances.findLast((each) => each.version <= version);
    const settled = this.#timeline.playedOut && chance === this.#chances.at(-1);
    const figure = (/** @type {Team | "draw"} */ result) =>
      h("b", {}, chance ? percent(chance[result], settled) : "–");
    fill(
      this.#readout,
      this.#teams.map((team) =>
        h("span", { "data-team": team }, `${this.#lineup.teams[team].name} `, figure(team)),
      ),
      this.#chances.some(({ draw }) => draw) && h("span", "draw", "Draw ", figure("draw")),
    );
  }

  /** @param {Team} team @param {number} base @param {(chance: Chance) => number} edge */
  #area(team, base, edge) {
    const plot = this.#plot;
    const steps = this.#chances.map(
      (chance) => `H${plot.x(this.#timeline.stopAt(chance.version))}V${plot.y(edge(chance))}`,
    );
    const d = `M${FRAME.left} ${plot.y(base)}${steps.join("")}H${FRAME.right}V${plot.y(base)}Z`;
    return svg("path", { class: "area", "data-team": team, d });
  }
}

/** Chances come from samples, so only the last card makes a result certain. @param {number} chance @param {boolean} settled */
function percent(chance, settled) {
  const whole = Math.round(100 * chance);
  if (settled || (whole > 0 && whole < 100)) return `${whole}%`;
  return whole ? "over 99%" : "under 1%";
}
