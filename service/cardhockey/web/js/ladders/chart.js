/** A member's rating over their versions, each with its interval. */

/** @import { Rated } from "../ratings/intervals.js" */
import { intervalOf, scaleOf, signed } from "../ratings/intervals.js";
import { svg } from "../ui/dom.js";

const [WIDTH, HEIGHT] = [340, 170];
const MARGIN = { left: 40, right: 6, top: 10, bottom: 24 };
const MOST_LABELS = 10;

/** @param {(Rated & {number: number})[]} versions Those that are rated, oldest first. */
export function versionChart(versions) {
  const { least, most, along } = scaleOf(versions);
  const step = (WIDTH - MARGIN.left - MARGIN.right) / versions.length;
  const x = (/** @type {number} */ place) => MARGIN.left + step * (place + 0.5);
  const y = (/** @type {number} */ rating) =>
    MARGIN.top + (1 - along(rating)) * (HEIGHT - MARGIN.top - MARGIN.bottom);
  const points = versions.flatMap((version, place) => {
    const interval = intervalOf(version);
    return interval ? { ...interval, number: version.number, at: x(place) } : [];
  });

  const ticks = [...new Set([least, 0, most])].filter(
    (tick) => !tick || Math.abs(y(tick) - y(0)) > 12,
  );
  const rules = ticks.flatMap((tick) => [
    svg("line", {
      class: tick ? "rule" : "rule zero",
      x1: MARGIN.left,
      x2: WIDTH,
      y1: y(tick),
      y2: y(tick),
    }),
    svg("text", { class: "tick", x: MARGIN.left - 6, y: y(tick) + 4 }, signed(tick)),
  ]);
  const everyNth = Math.ceil(points.length / MOST_LABELS);
  const marks = points.flatMap(({ rating, low, high, number, at }, place) => [
    svg("line", {
      class: "range",
      x1: at,
      x2: at,
      y1: y(low),
      y2: y(high),
      "stroke-width": Math.min(6, step / 2),
    }),
    svg("circle", { cx: at, cy: y(rating), r: Math.min(4.5, step / 2) }),
    (points.length - 1 - place) % everyNth === 0 &&
      svg("text", { x: at, y: HEIGHT - 5 }, `v${number}`),
  ]);
  const trace = points.map(({ at, rating }) => `${at},${y(rating)}`).join(" ");
  const told = points.map(({ number, rating }) => `version ${number} ${signed(rating)}`).join(", ");
  return svg(
    "svg",
    {
      class: "progression",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `Ratings: ${told}`,
    },
    rules,
    svg("polyline", { points: trace }),
    marks,
  );
}
