/** One of the API's lists, a page at a time. */

/** @import { Children } from "./dom.js" */
import { get, withQuery } from "../api/http.js";
import { button, hint, list } from "./controls.js";
import { h, redraw } from "./dom.js";

const PAGE = 12;
const LARGEST_PAGE = 200;

/** @template Item */
export class Listing {
  element = h("div", "stack");
  /** @type {Item[]} */
  items = [];
  /** @type {Record<string, string | number>} */
  #filters = {};
  #loads = 0;
  #wanted = PAGE;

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
    this.#wanted = PAGE;
    await this.refresh();
    return this;
  }

  /** Load again everything that is showing. */
  async refresh(filters = this.#filters) {
    this.#filters = filters;
    const load = ++this.#loads;
    /** @type {Item[]} */
    const items = [];
    /** @type {string | null} */
    let next = null;
    do {
      const limit = Math.min(this.#wanted - items.length, LARGEST_PAGE);
      const query = { ...this.#filters, limit, cursor: next };
      const page = await get(withQuery(this.path, query), this.signal);
      if (load !== this.#loads) return;
      items.push(...page.items);
      next = page.next;
    } while (next && items.length < this.#wanted);
    this.items = items;
    this.#draw(Boolean(next));
  }

  #showMore() {
    this.#wanted = this.items.length + PAGE;
    return this.refresh();
  }

  /** @param {boolean} more */
  #draw(more) {
    redraw(this.element, [this.items, more], () => [
      list("listing", this.items.map(this.row)) || hint(this.empty),
      more && button("Show more", () => this.#showMore(), { look: "small" }),
    ]);
  }
}
