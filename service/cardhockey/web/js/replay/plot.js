/** What the replay's charts share: a time axis with a cursor, which a pointer can drag. */

/** @import { Children } from "../ui/dom.js" */
/** @import { Timeline } from "./timeline.js" */
import { set, svg } from "../ui/dom.js";

const WIDTH = 300;
const HEIGHT = 130;
export const FRAME = { left: 32, right: WIDTH - 6, top: 8, bottom: HEIGHT - 8 };

export class Plot {
  #cursor = svg("line", { class: "cursor", y1: 0, y2: HEIGHT });
  #last;

  /** @param {Timeline} timeline @param {string} label @param {(stop: number) => void} onSeek */
  constructor(timeline, label, onSeek) {
    this.#last = Math.max(timeline.stops.length - 1, 1);
    /** @param {PointerEvent} event */
    const seek = (event) => {
      if (event.type === "pointermove" && !event.buttons) return;
      const toPlot = this.element.getScreenCTM()?.inverse();
      const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPlot);
      onSeek(Math.round(((x - FRAME.left) / (FRAME.right - FRAME.left)) * this.#last));
    };
    const breaks = timeline.stops.flatMap(({ event }, stop) =>
      event.type === "period_ended" ? [this.x(stop)] : [],
    );
    this.element = svg(
      "svg",
      {
        class: "plot",
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        role: "img",
        "aria-label": label,
        onpointerdown: seek,
        onpointermove: seek,
      },
      breaks.map((x) =>
        svg("line", { class: "rule", x1: x, x2: x, y1: FRAME.top, y2: FRAME.bottom }),
      ),
      this.#cursor,
    );
  }

  /** Draw under the cursor. @param {...Children} shapes */
  add(...shapes) {
    this.#cursor.before(svg("g", {}, ...shapes));
  }

  /** A labelled line across the chart. @param {number} share @param {string | number} label */
  rule(share, label) {
    const y = this.y(share);
    this.add(
      svg("line", { class: "rule", x1: FRAME.left, x2: FRAME.right, y1: y, y2: y }),
      svg("text", { x: FRAME.left - 5, y: y + 4 }, label),
    );
  }

  /** @param {number} stop */
  point(stop) {
    set(this.#cursor, { x1: this.x(stop), x2: this.x(stop) });
  }

  /** @param {number} stop */
  x(stop) {
    return FRAME.left + ((FRAME.right - FRAME.left) * stop) / this.#last;
  }

  /** @param {number} share From 0 at the bottom to 1 at the top. */
  y(share) {
    return FRAME.bottom - (FRAME.bottom - FRAME.top) * share;
  }
}
