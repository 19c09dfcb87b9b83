/** A player's, a bot's or an entrant's record: in all, against each opponent, and at its extremes. */

/** @import { HeadToHead, LadderRating, PlayerRecord, Ruleset } from "../api/types.js" */
/** @import { Visit } from "../router.js" */
/** @import { Children } from "../ui/dom.js" */
/** @import { Menus, Source } from "./finder.js" */
import { get, withQuery } from "../api/http.js";
import { nameplate } from "../contests/words.js";
import { GAMES } from "../game/games.js";
import { count } from "../game/words.js";
import { versionChart } from "../ladders/chart.js";
import { ratingFigures } from "../ratings/intervals.js";
import { dataTable, entryRow, hint, list, panel, tag } from "../ui/controls.js";
import { fill, h, redraw } from "../ui/dom.js";
import { dateAndTime } from "../ui/moments.js";
import { coalesce } from "../ui/time.js";
import { BY_RESULT, Finder, menuOf } from "./finder.js";

/** @typedef {Pick<PlayerRecord, "wins" | "draws" | "losses" | "goals_for" | "goals_against">} Totals */

const EXTREMES_SHOWN = 3;
const EXTREMES = {
  "Best wins": { result: "win", sort: "margin" },
  "Biggest comebacks": { result: "win", sort: "comeback" },
  "Worst losses": { result: "loss", sort: "margin" },
};

/** @param {Totals} totals */
const goalsOf = ({ goals_for, goals_against }) => `${goals_for}–${goals_against}`;

/** @param {Totals & Partial<PlayerRecord>} record */
export function recordView(record) {
  const { wins, draws, losses, left, win_streak, best_win_streak } = record;
  const figures = {
    Won: wins,
    Drawn: draws,
    Lost: losses,
    ...(left && { Left: left }),
    Goals: goalsOf(record),
    ...(win_streak !== undefined && { Streak: win_streak, "Best streak": best_win_streak }),
  };
  const calls = Object.entries(record.calls ?? {})
    .filter(([, times]) => times > 0)
    .map(([call, times]) => count(times, call, call === "pass" ? "passes" : undefined));
  const parts = [wins, draws, losses].map((part) => h("i", { "--part": part }));
  const items = Object.entries(figures).map(([label, value]) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, value)),
  );
  return [
    h("div", { class: "share-bar", "aria-hidden": "true" }, parts),
    h("dl", "figures", items),
    calls.length > 0 && hint(`Own cards: ${calls.join(", ")}.`),
  ];
}

/** One for each game that has been played. @param {Record<Ruleset, PlayerRecord>} statistics */
export const recordPanels = (statistics) =>
  Object.entries(statistics)
    .filter(([, record]) => record.matches)
    .map(([game, record]) =>
      panel(GAMES[/** @type {Ruleset} */ (game)].name, ...recordView(record)),
    );

/** A panel for each ladder, with how the versions rated there. @param {LadderRating[]} ratings @param {string} owner */
export function ratingPanels(ratings, owner) {
  return [...new Set(ratings.map(({ ladder }) => ladder))].map((id) => {
    const own = ratings.filter(({ ladder }) => ladder === id);
    const versions = own.toSorted((one, other) => other.number - one.number);
    const rated = versions.filter(({ rating }) => rating !== null).reverse();
    const rows = versions.map((version) => {
      const { submission, name, current, entered_at, number, pairs } = version;
      const title = h(
        "span",
        "who",
        `v${number}`,
        h("bdi", {}, name),
        current && tag("Current", "good"),
      );
      const facts = `${dateAndTime(entered_at)} · ${count(2 * pairs, "match", "matches")}`;
      return entryRow(
        version.deleted ? null : `#/bot/${submission}`,
        [title, h("small", {}, facts)],
        ratingFigures(version),
      );
    });
    const href = `#/ladder/${id}?entrant=player:${owner}`;
    return panel(
      "Ratings",
      hint("On ", h("a", { href }, h("bdi", {}, own[0].ladder_name)), "."),
      rated.length > 1 && versionChart(rated),
      list("versions", rows, "ol"),
    );
  });
}

/** Choosing an opponent narrows the extremes and the list below it to the matches against them. */
export class Rivalries {
  #table = h("div", "opponents");
  #extremes = h("div", "columns extremes");

  /** @param {Source} source @param {HeadToHead[]} opponents @param {Menus} menus @param {Visit} visit */
  constructor(source, opponents, menus, visit) {
    const people = opponents.map(({ opponent, name }) => ({ id: opponent, name }));
    const all = { opponent: menuOf("Against", people), ...BY_RESULT, ...menus };
    this.opponents = opponents;
    this.signal = visit.signal;
    this.finder = new Finder(source, () => all, visit);
    this.finder.onChange = this.#draw;
    this.opponentsPanel = opponents.length > 0 && panel("Against each opponent", this.#table);
  }

  /** @param {string} title @param {Children} [note] */
  async panels(title, note) {
    await Promise.all([this.finder.load(), this.#draw()]);
    return [this.#extremes, panel(title, note, this.finder.element)];
  }

  #draw = coalesce(async () => {
    const { source, filters, query } = this.finder;
    redraw(this.#table, filters.opponent, () => this.#opponentsTable(filters.opponent));
    const against = this.opponents.find(({ opponent }) => opponent === filters.opponent);
    const narrowed = { ...query, ...source.counted, highlight: "", min_margin: "" };
    const panels = Object.entries(EXTREMES).map(async ([title, extreme]) => {
      const path = withQuery(source.path, { ...narrowed, ...extreme, limit: EXTREMES_SHOWN });
      const { items } = await get(path, this.signal);
      const whom = against && hint("Against ", h("bdi", {}, against.name));
      return items.length > 0 && panel(title, whom, list("listing", items.map(source.row), "ol"));
    });
    fill(this.#extremes, await Promise.all(panels));
  });

  /** @param {string} chosen */
  #opponentsTable(chosen) {
    const rows = this.opponents.map((met) => {
      const pressed = met.opponent === chosen;
      const onclick = () => this.finder.choose("opponent", pressed ? "" : met.opponent);
      const props = { type: "button", "aria-pressed": String(pressed), onclick };
      return [h("button", props, nameplate(met)), met.wins, met.draws, met.losses, goalsOf(met)];
    });
    const short = ["Won", "Drawn", "Lost"].map((title) => h("abbr", { title }, title[0]));
    return dataTable("Opponents", ["Opponent", ...short, "Goals"], rows);
  }
}
