/** A list of matches under the filters that every such list has. The address remembers them. */

/** @import { Children } from "../ui/dom.js" */
/** @import { Choice } from "../ui/fields.js" */
import { withQuery } from "../api/http.js";
import { GAMES, RULESETS } from "../game/games.js";
import { h, redraw } from "../ui/dom.js";
import { field, named, select } from "../ui/fields.js";
import { downloadButton } from "../ui/files.js";
import { Listing } from "../ui/listing.js";
import { complain } from "../ui/notices.js";
import { HIGHLIGHTS } from "./words.js";

/**
 * @typedef {object} Source Where some matches are found.
 * @property {string} path
 * @property {(match: any) => Children} row
 * @property {Record<string, string>} [fixed] Filters that always hold.
 * @property {Record<string, string>} [counted] Those that leave only what a record counts.
 * @property {string} [csv] The path of the same list as a spreadsheet.
 */
/** @typedef {Record<string, [label: string, choices: Choice[]]>} Menus By the filter's name. */

const ANY = { id: "", name: "Any" };
const MARGINS = [2, 3, 5, 10].map((goals) => ({ id: String(goals), name: `${goals} or more` }));

/** @type {Menus} */
export const BY_GAME = {
  ruleset: ["Game", [ANY, ...RULESETS.map((id) => ({ id, name: GAMES[id].name }))]],
};
/** @type {Menus} */
export const BY_RESULT = {
  result: ["Result", [ANY, ...named({ win: "Won", draw: "Drawn", loss: "Lost" })]],
};
/** @type {Menus} */
const ALWAYS = {
  highlight: ["Highlight", [ANY, ...named(HIGHLIGHTS)]],
  min_margin: ["Goals apart", [ANY, ...MARGINS]],
};
const SORTS = named({ newest: "Newest", margin: "Widest margin", comeback: "Biggest comeback" });

/** @param {string} label @param {Choice[]} people @returns {Menus[string]} */
export const menuOf = (label, people) => [label, [{ id: "", name: "Anyone" }, ...people]];

export class Finder {
  #controls = h("div", "fields");
  #download = h("div", "row");
  /** @type {Record<string, string>} */
  filters = {};
  /** Called when the viewer has changed a filter. */
  onChange = async () => {};

  /**
   * @param {Source} source
   * @param {() => Menus} menus Those that are particular to this list.
   * @param {{query: URLSearchParams, signal: AbortSignal}} visit
   * @param {Choice[]} [sorts] Any that come before the usual ones. The first is the default.
   */
  constructor(source, menus, { query, signal }, sorts = []) {
    this.source = source;
    this.menus = () =>
      /** @type {Menus} */ ({ ...menus(), ...ALWAYS, sort: ["Order", [...sorts, ...SORTS]] });
    this.listing = new Listing(source.path, source.row, "No such match yet.", signal);
    this.element = h("div", "finder stack", this.#controls, this.listing.element, this.#download);
    for (const [name, [, [first]]] of Object.entries(this.menus()))
      this.filters[name] = query.get(name) ?? first.id;
  }

  /** The filters as the API takes them. In an address, `entrant` names a page and `by` a filter. */
  get query() {
    const { by, ...chosen } = this.filters;
    const { fixed, counted } = this.source;
    return {
      ...chosen,
      ...fixed,
      ...(by && { entrant: by }),
      // A result is one of the record's, so the list must show as many as the record has.
      ...(chosen.result && counted),
      ...(!this.#hasSide && { result: "" }),
    };
  }

  /** Whether it is known whose result is meant. */
  get #hasSide() {
    const { fixed, counted } = this.source;
    return Boolean(fixed?.entrant || counted || this.filters.by || this.filters.opponent);
  }

  /** @param {string} name @param {string} value */
  async choose(name, value) {
    this.filters[name] = value;
    const [screen, search] = location.hash.split("?");
    const kept = { ...Object.fromEntries(new URLSearchParams(search)), [name]: value };
    history.replaceState(null, "", withQuery(screen, kept));
    await Promise.all([this.load(), this.onChange()]).catch(complain);
  }

  async load() {
    await this.listing.load(this.query);
    this.#draw();
    return this;
  }

  async refresh() {
    await this.listing.refresh(this.query);
    this.#draw();
  }

  #draw() {
    const menus = Object.entries(this.menus()).filter(
      ([name]) => name !== "result" || this.#hasSide,
    );
    // A menu that is open must not be drawn again, as it would be whenever the standings change.
    const offered = menus.map(([, [, choices]]) => choices.map(({ id }) => id).sort());
    redraw(this.#controls, [offered, this.filters], () =>
      menus.map(([name, [label, choices]]) =>
        field(
          label,
          select(choices, this.filters[name], (value) => this.choose(name, value)),
        ),
      ),
    );
    const { csv } = this.source;
    const file = csv && this.listing.items.length && withQuery(csv, { ...this.query, sort: "" });
    redraw(this.#download, file, () => (file ? downloadButton("These as CSV", file) : null));
  }
}
