/** The scoreboard, the rink and the hand: what a live match and a replay share. */

/** @import { Lineup } from "../game/lineup.js" */
/** @import { Position } from "../game/position.js" */
/** @import { Ruleset } from "../api/types.js" */
import { session } from "../api/session.js";
import { withSettings } from "../api/settings.js";
import { GAMES } from "../game/games.js";
import { matchRank, seatAfter } from "../game/position.js";
import { artUrl } from "../ui/art.js";
import { cardFace } from "../ui/card.js";
import { h, set } from "../ui/dom.js";
import { Hand } from "./hand.js";
import { Pile } from "./pile.js";
import { Scoreboard } from "./scoreboard.js";
import { Seat } from "./seat.js";

/** Clockwise from the viewer. */
const PLACES = ["south", "west", "north", "east"];
const DOUBLE_TAP = { milliseconds: 400, pixels: 24 };

export class Table {
  #scoreboard = new Scoreboard();
  #seats = PLACES.map((place) => new Seat(place));
  #south = 0;
  #version = -1;
  /** Over the rink: a goal, an intermission or the result. */
  overlay = h("div", "overlay");
  /** Under the rink: what to do now. */
  bar = h("div", "bar");

  /** @param {Ruleset} ruleset @param {AbortSignal} signal */
  constructor(ruleset, signal) {
    this.hand = new Hand();
    this.pile = new Pile(GAMES[ruleset].zamboni);
    this.rink = h(
      "section",
      { class: "rink", "aria-label": "Table" },
      this.#seats.map((seat) => seat.element),
      this.pile.element,
      this.overlay,
    );
    this.element = h(
      "div",
      "table",
      this.#scoreboard.element,
      this.rink,
      this.bar,
      this.hand.element,
    );
    ignoreRepeats(this.element);
    withSettings(() => this.#dress(), signal);
  }

  #dress() {
    const { card_face, card_back, table_background } = session.settings;
    set(this.rink, {
      "--surface": `url("${artUrl(`tables/${table_background}`)}")`,
      "--back": `url("${artUrl(`backs/${card_back}`)}")`,
    });
    for (const old of this.element.querySelectorAll(`.face:not([data-face=${card_face}])`)) {
      const card = old.parentElement?.dataset.card;
      if (card) old.replaceWith(cardFace(card, card_face));
    }
  }

  /** @param {Position} position @param {Lineup} lineup @param {number} south The seat nearest the viewer. */
  show(position, lineup, south) {
    this.#south = south;
    const stepped = position.version === this.#version + 1;
    this.#version = position.version;
    set(this.element, {
      "data-version": position.version,
      "data-handless": !position.hands[south] && !lineup.mine.length,
    });

    this.#scoreboard.show(position, lineup);
    this.#seats.forEach((seat, steps) => seat.show(seatAfter(south, steps), position, lineup));
    const from = stepped && position.lastPlay ? this.seat(position.lastPlay.seat).place : null;
    this.pile.show(position.cleared.length ? position.cleared : position.pile, position.run, from);
    this.hand.show(position.hands[south] ?? [], matchRank(position));
  }

  /** @param {number} seat */
  seat(seat) {
    return this.#seats[seatAfter(seat, -this.#south)];
  }
}

/**
 * A double tap or a held key acts once, although something new may by then lie under the finger.
 * @param {HTMLElement} table
 */
function ignoreRepeats(table) {
  let last = { timeStamp: -Infinity, clientX: 0, clientY: 0 };
  table.addEventListener(
    "click",
    (event) => {
      // A click from the keyboard has no detail, and the replay's buttons are made for tapping fast.
      if (!event.detail || /** @type {Element} */ (event.target).closest(".transport")) return;
      const near =
        Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_TAP.pixels;
      if (near && event.timeStamp - last.timeStamp < DOUBLE_TAP.milliseconds) {
        event.stopPropagation();
        event.preventDefault();
      } else last = event;
    },
    { capture: true },
  );
  table.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}
