/** Ratings with their intervals, drawn and written out, for tournaments and ladders alike. */

/** @import { Children } from "../ui/dom.js" */
import { h } from "../ui/dom.js";

/** @typedef {Record<"rating" | "rating_low" | "rating_high", number | null>} Rated */

/** @param {number} rating */
export const signed = (rating) =>
  Math.round(rating)
    .toLocaleString("en", { signDisplay: "exceptZero", useGrouping: false })
    .replace("-", "−");

/** @param {Rated} rated */
export function intervalOf({ rating, rating_low, rating_high }) {
  if (rating === null) return null;
  return { rating, low: rating_low ?? rating, high: rating_high ?? rating };
}

/** A scale in whole hundreds that holds zero and every interval. @param {Rated[]} rows */
export function scaleOf(rows) {
  const intervals = rows.flatMap((row) => intervalOf(row) ?? []);
  const least = Math.floor(Math.min(0, ...intervals.map(({ low }) => low)) / 100) * 100;
  const most = Math.ceil(Math.max(1, ...intervals.map(({ high }) => high)) / 100) * 100;
  /** From 0 at the least to 1 at the most. @param {number} rating */
  const along = (rating) => (rating - least) / (most - least);
  return { least, most, along };
}

/** @param {Rated} rated */
export function ratingFigures(rated) {
  const interval = intervalOf(rated);
  const range = interval && `${signed(interval.low)} to ${signed(interval.high)}`;
  const anchor = rated.rating_low === 0 && rated.rating_high === 0;
  return h(
    "span",
    "rating",
    h("b", {}, interval ? signed(interval.rating) : "–"),
    " ",
    h("small", {}, anchor ? "Fixed" : (range ?? "Not rated")),
  );
}

/**
 * @template {Rated} Row
 * @param {string} label
 * @param {Row[]} rows
 * @param {(row: Row) => Children} heading
 * @param {(row: Row) => boolean} isOwn
 */
export function ratingPlot(label, rows, heading, isOwn) {
  const { least, most, along } = scaleOf(rows);
  const percent = (/** @type {number} */ rating) => `${100 * along(rating)}%`;
  const lines = rows.map((row) => {
    const interval = intervalOf(row);
    const bar = interval && {
      class: "interval",
      "--low": percent(interval.low),
      "--high": percent(interval.high),
      "--rating": percent(interval.rating),
    };
    return h(
      "li",
      { "data-own": isOwn(row) },
      h("span", "rated", heading(row)),
      h("span", "track", bar && h("span", bar)),
      ratingFigures(row),
    );
  });
  // An end of the scale is left unmarked if it would run into the zero.
  const ticks = [least, 0, most].filter((tick) => !tick || Math.abs(tick) > (most - least) / 6);
  const axis = h(
    "li",
    { class: "axis", "aria-hidden": "true" },
    h(
      "span",
      "track",
      [...new Set(ticks)].map((tick) => h("span", { "--at": percent(tick) }, signed(tick))),
    ),
  );
  return h("ol", { class: "ratings", "aria-label": label, "--zero": percent(0) }, lines, axis);
}
