/** Card faces, drawn on a sheet of 100 by 140. */

import { cardName, rankIndex, rankOf, suitOf } from "../game/cards.js";
import { artUrl } from "./art.js";
import { h, svg } from "./dom.js";

/** Each fits a square of 20 round the origin. @type {Record<string, string>} */
const SUITS = {
  H: "M0 9C-3 5-9.5 1-9.5-4a5 5 0 0 1 9.5-2 5 5 0 0 1 9.5 2C9.5 1 3 5 0 9z",
  S: "M0-10C3-6 9-2.5 9 2a4.4 4.4 0 0 1-7.9 2.6Q1.4 8 3.5 10h-7Q-1.4 8-1.1 4.6A4.4 4.4 0 0 1-9 2C-9-2.5-3-6 0-10z",
  D: "M0-10Q3.5-4.5 8 0 3.5 4.5 0 10-3.5 4.5-8 0-3.5-4.5 0-10z",
  C: "M-3-1.8a4.6 4.6 0 1 1 6 0 4.6 4.6 0 1 1-1.9 6.5Q1.4 8 3.5 10h-7Q-1.4 8-1.1 4.7A4.6 4.6 0 1 1-3-1.8z",
};

/** How far down the pips lie: in both outer columns, and in the middle one. @type {Record<string, number[][]>} */
const PIPS = {
  2: [[], [28, 112]],
  3: [[], [28, 70, 112]],
  4: [[28, 112], []],
  5: [[28, 112], [70]],
  6: [[28, 70, 112], []],
  7: [[28, 70, 112], [49]],
  8: [
    [28, 70, 112],
    [49, 91],
  ],
  9: [[28, 56, 84, 112], [70]],
  T: [
    [28, 56, 84, 112],
    [42, 98],
  ],
};

const UPSIDE_DOWN = { transform: "rotate(180 50 70)" };

/** @param {string} suit @param {number} x @param {number} y @param {number} scale */
const pip = (suit, x, y, scale) =>
  svg("path", { d: SUITS[suit], transform: `translate(${x} ${y}) scale(${scale})` });

/** @param {string} rank @param {string} suit */
function classic(rank, suit) {
  // Two digits are squeezed into the margin that one has.
  const fit = rank === "T" ? { textLength: 19, lengthAdjust: "spacingAndGlyphs" } : {};
  const index = () => [
    svg("text", { class: "index", x: 13.5, y: 30, ...fit }, rankIndex(rank)),
    pip(suit, 13.5, 42, 0.75),
  ];
  return [...index(), svg("g", UPSIDE_DOWN, index()), ...picture(rank, suit)];
}

/** @param {string} rank @param {string} suit */
function picture(rank, suit) {
  if (rank === "A") return [pip(suit, 50, 70, 2.5)];
  if (rank in PIPS) {
    const [outer, middle] = PIPS[rank];
    const at = (/** @type {number} */ x) => (/** @type {number} */ y) =>
      pip(suit, x, y, y > 70 ? -0.86 : 0.86);
    return [...outer.map(at(36)), ...outer.map(at(64)), ...middle.map(at(50))];
  }
  const half = { href: artUrl(`courts/${rank}`), x: 22, y: 18, width: 56, height: 52.3 };
  return [
    svg("rect", { class: "court", x: 25, y: 13, width: 50, height: 114, rx: 4 }),
    svg("image", half),
    svg("image", { ...half, ...UPSIDE_DOWN }),
  ];
}

/** @param {string} rank @param {string} suit */
function plain(rank, suit) {
  return [
    svg("text", { class: "large", x: 8, y: 50 }, rankIndex(rank)),
    pip(suit, 20, 69, 1.1),
    pip(suit, 64, 103, 2.6),
  ];
}

/** @param {string} card @param {string} face `plain` or `classic` */
export function cardFace(card, face) {
  const suit = suitOf(card);
  return svg(
    "svg",
    {
      class: "face",
      viewBox: "0 0 100 140",
      "data-suit": suit,
      "data-face": face,
      "aria-hidden": "true",
    },
    (face === "plain" ? plain : classic)(rankOf(card), suit),
  );
}

/** A card that is only looked at. @param {string} card @param {string} face */
export function cardPicture(card, face) {
  return h(
    "span",
    { class: "card", role: "img", "aria-label": cardName(card), "data-card": card },
    cardFace(card, face),
  );
}

/** A card small enough for a line of text. @param {string} card */
export function cardChip(card) {
  const suit = suitOf(card);
  return h(
    "span",
    {
      class: "chip",
      role: "img",
      "aria-label": cardName(card),
      "data-suit": suit,
      "data-card": card,
    },
    rankIndex(rankOf(card)),
    svg("svg", { viewBox: "-10 -10 20 20" }, pip(suit, 0, 0, 1)),
  );
}
