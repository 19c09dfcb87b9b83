/** The replay's slider and buttons. */

/** @import { Timeline } from "./timeline.js" */
import { beat } from "../live/pace.js";
import { button, iconButton } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { sleep } from "../ui/time.js";

const FASTEST_MS = 120;

export class Transport {
  stop = 0;
  #timeline;
  #onMove;
  #slider;
  #play;
  #toGoals;
  /** @type {AbortController | null} */
  #autoplay = null;

  /** @param {Timeline} timeline @param {(stepped: boolean) => void} onMove @param {AbortSignal} signal */
  constructor(timeline, onMove, signal) {
    this.#timeline = timeline;
    this.#onMove = onMove;
    this.#slider = h("input", {
      type: "range",
      min: 0,
      max: this.#last,
      "aria-label": "Position in the match",
      oninput: () => this.seek(this.#slider.valueAsNumber),
    });
    this.#play = button(null, () => this.#toggle(), { look: "round primary" });
    this.#toGoals = [-1, 1].map((way) => {
      const label = way < 0 ? [icon("first"), "Goal"] : ["Goal", icon("last")];
      const control = button(label, () => this.seek(this.#goal(way) ?? this.stop), {
        look: "small",
      });
      return set(control, { "aria-label": way < 0 ? "Previous goal" : "Next goal" });
    });
    this.element = h(
      "div",
      "transport",
      this.#slider,
      h(
        "div",
        "row",
        this.#toGoals[0],
        iconButton("back", "Step back", () => this.seek(this.stop - 1)),
        this.#play,
        iconButton("forward", "Step forward", () => this.seek(this.stop + 1)),
        this.#toGoals[1],
      ),
    );
    signal.addEventListener("abort", () => this.#pause());
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
    this.#pause();
  }

  /** @param {number} stop */
  seek(stop) {
    this.#pause();
    this.#move(stop);
  }

  /** Show a stop on the controls alone. @param {number} stop @param {string} caption */
  point(stop, caption) {
    this.stop = stop;
    this.#slider.valueAsNumber = stop;
    set(this.#slider, { "aria-valuetext": caption });
    this.#toGoals.forEach((control, index) =>
      set(control, { "aria-disabled": String(this.#goal(index ? 1 : -1) === undefined) }),
    );
  }

  get atEnd() {
    return this.stop === this.#last;
  }

  get #last() {
    return this.#timeline.stops.length - 1;
  }

  /** @param {number} way */
  #goal(way) {
    const { goals } = this.#timeline;
    return way > 0
      ? goals.find((stop) => stop > this.stop)
      : goals.findLast((stop) => stop < this.stop);
  }

  /** @param {number} stop */
  #move(stop) {
    const from = this.stop;
    this.stop = Math.max(0, Math.min(stop, this.#last));
    if (this.stop !== from) this.#onMove(this.stop === from + 1);
  }

  #toggle() {
    if (this.#autoplay) this.#pause();
    else void this.play();
  }

  async play() {
    const { signal } = (this.#autoplay = new AbortController());
    fill(set(this.#play, { "aria-label": "Pause" }), icon("pause"));
    this.#move(this.atEnd ? 0 : this.stop + 1);
    while (this.stop < this.#last) {
      await sleep(
        Math.max(beat(), FASTEST_MS) * (this.#timeline.goals.includes(this.stop) ? 2 : 1),
        signal,
      );
      if (signal.aborted) return;
      this.#move(this.stop + 1);
    }
    this.#pause();
  }

  #pause() {
    this.#autoplay?.abort();
    this.#autoplay = null;
    fill(set(this.#play, { "aria-label": "Play" }), icon("play"));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const inUse =
      event.target instanceof Element && event.target.closest("input, select, dialog, .scroller");
    const way = Number(event.key === "ArrowRight") - Number(event.key === "ArrowLeft");
    if (!way || inUse || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey)
      return;
    event.preventDefault();
    this.seek(event.shiftKey ? (this.#goal(way) ?? this.stop) : this.stop + way);
  }
}
