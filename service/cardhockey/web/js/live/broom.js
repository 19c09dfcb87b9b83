/** Sweeping by hand: Skippy rubs out the cards, and whatever the finger misses stays on the ice. */

/** @import { Table } from "../table/table.js" */
import { set } from "../ui/dom.js";
import { coalesce } from "../ui/time.js";

/** A fast swipe reports few points, so the path between them is tried at this spacing. */
const STEP_PIXELS = 10;

export class Broom {
  #pile;
  #rink;
  /** Rubbed out, and not yet sent. @type {Set<string>} */
  #swept = new Set();
  /** @type {{x: number, y: number} | null} */
  #last = null;
  #ready = false;
  #send;

  /** @param {Table} table @param {(cards: string[]) => Promise<void>} sweep */
  constructor({ pile, rink }, sweep) {
    this.#rink = rink;
    this.#pile = pile;
    // Cards go as they are rubbed, since the dealer does not wait for the finger to lift.
    this.#send = coalesce(async () => {
      const cards = [...this.#swept];
      if (!cards.length) return;
      this.#swept.clear();
      await sweep(cards);
      for (const card of cards) this.#mark(card, false);
    });
    const lift = () => (this.#last = null);
    set(rink, {
      onpointerdown: (/** @type {PointerEvent} */ event) => {
        if (!this.#ready) return;
        rink.setPointerCapture(event.pointerId);
        this.#last = { x: event.clientX, y: event.clientY };
        this.#rub(event);
      },
      onpointermove: (event) => this.#rub(event),
      onpointerup: lift,
      onpointercancel: lift,
    });
  }

  /** @param {boolean} ready */
  allow(ready) {
    this.#ready = ready;
    set(this.#rink, { "data-sweeping": ready });
  }

  /** @param {PointerEvent} event */
  #rub({ clientX: x, clientY: y }) {
    const from = this.#last;
    if (!from || !this.#ready) return;
    this.#last = { x, y };
    const steps = Math.ceil(Math.hypot(x - from.x, y - from.y) / STEP_PIXELS) || 1;
    for (let step = 1; step <= steps; step++) {
      const under = document.elementsFromPoint(
        from.x + ((x - from.x) * step) / steps,
        from.y + ((y - from.y) * step) / steps,
      );
      for (const [card, element] of this.#pile.cards) {
        if (!under.includes(element) || element.matches("[data-top], [data-swept]")) continue;
        this.#swept.add(card);
        this.#mark(card, true);
      }
    }
    void this.#send();
  }

  /** @param {string} card @param {boolean} swept */
  #mark(card, swept) {
    this.#pile.cards.get(card)?.toggleAttribute("data-swept", swept);
  }
}
