/** One of the API's lists, a page at a time. */

/** @import { Children } from "./dom.js" */
import { get, withQuery } from "../api/http.js";
import { button, hint } from "./controls.js";
import { h, redraw } from "./dom.js";

const PAGE = 12;

/** @template Item */
export class Listing {
  element = h("div", "stack");
  /** @type {Item[]} */
  items = [];
  /** @type {Record<string, string | number>} */
  #filters = {};
  #loads = 0;
  #pages = 0;

  /**
   * @param {string} path
   * @param {(item: Item) => Children} row
   * @param {string} empty What to say when there is nothing.
   * @param {AbortSignal} signal
   */
  constructor(path, row, empty, signal) {
    this.path = path;
    this.row = row;
    this.empty = empty;
    this.signal = signal;
  }

  /** @param {Record<string, string | number>} [filters] */
  async load(filters = {}) {
    this.#filters = filters;
    await this.#fetch(null);
    return this;
  }

  /** Load again, unless that would take away pages that the person has asked for. */
  async refresh() {
    if (this.#pages <= 1) await this.#fetch(null);
  }

  /** @param {string | null} cursor */
  async #fetch(cursor) {
    const load = ++this.#loads;
    this.#pages = cursor ? this.#pages + 1 : 1;
    const { items, next } = await get(
      withQuery(this.path, { ...this.#filters, limit: PAGE, cursor }),
      this.signal,
    );
    if (load !== this.#loads) return;
    this.items = cursor ? [...this.items, ...items] : items;
    redraw(this.element, [this.items, next], () => [
      this.items.length
        ? h(
            "ul",
            "listing",
            this.items.map((item) => h("li", {}, this.row(item))),
          )
        : !next && hint(this.empty),
      next && button("Show more", () => this.#fetch(next), { look: "small" }),
    ]);
  }
}
