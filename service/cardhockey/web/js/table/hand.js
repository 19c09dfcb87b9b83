/** The viewer's cards: one tab stop, crossed with the arrow keys or by typing a rank. */

import { session } from "../api/session.js";
import { cardName, rankOf } from "../game/cards.js";
import { cardFace } from "../ui/card.js";
import { h, offerFocus, set } from "../ui/dom.js";
import { animate } from "../ui/time.js";

/** On a phone, more cards than this make a second row, so that each stays a finger wide. */
const ROW = 7;

export class Hand {
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  /** @type {string[]} */
  #cards = [];
  /** @type {string[]} */
  #playable = [];
  #cursor = 0;
  /** @type {(card: string) => void} */
  onPlay = () => {};
  element = h("div", {
    class: "hand",
    role: "toolbar",
    "aria-label": "Hand",
    onkeydown: (event) => this.#onKey(event),
  });

  /** @param {string[]} cards In the server's order, which is sorted. @param {string | null} rank The rank to match. */
  show(cards, rank) {
    const hadFocus = this.element.contains(document.activeElement);
    const dealt = this.#cards.length === 0;
    this.#cards = cards;
    for (const [card, button] of this.#buttons) {
      if (cards.includes(card)) continue;
      button.remove();
      this.#buttons.delete(card);
    }
    const upper = cards.length > ROW ? Math.ceil(cards.length / 2) : 0;
    cards.forEach((card, index) => {
      const [first, length] = index < upper ? [0, upper] : [upper, cards.length - upper];
      set(this.#buttons.get(card) ?? this.#add(card, index, dealt), {
        "data-matches": rankOf(card) === rank,
        "--place": index - (cards.length - 1) / 2,
        "--place-in-row": index - first - (length - 1) / 2,
        "--row": upper ? Number(index >= upper) : 0.5,
      });
    });
    this.#point(this.#cursor);
    if (hadFocus) this.focus();
  }

  /** @param {string[]} cards Those that may be played now. @param {string} [sent] One on its way to the server. */
  allow(cards, sent) {
    this.#playable = cards;
    set(this.element, { "data-live": cards.length > 0 });
    for (const [card, button] of this.#buttons)
      set(button, { "aria-disabled": String(!cards.includes(card)), "data-sent": card === sent });
  }

  focus() {
    offerFocus(this.#buttons.get(this.#cards[this.#cursor]));
  }

  /** @param {string} card @param {number} index @param {boolean} dealt */
  #add(card, index, dealt) {
    const button = h(
      "button",
      {
        type: "button",
        class: "card",
        "aria-label": cardName(card),
        "aria-disabled": "true",
        "data-card": card,
        onfocus: () => this.#point(this.#cards.indexOf(card)),
        onclick: () => this.#playable.includes(card) && this.onPlay(card),
      },
      cardFace(card, session.settings.card_face),
    );
    this.#buttons.set(card, button);
    this.element.insertBefore(button, this.element.children[index] ?? null);
    if (dealt)
      void animate(button, [{ translate: "0 -120%", opacity: 0, offset: 0 }], {
        duration: 320,
        delay: index * 30,
      });
    return button;
  }

  /** @param {number} index */
  #point(index) {
    this.#cursor = Math.max(0, Math.min(index, this.#cards.length - 1));
    for (const [card, button] of this.#buttons)
      button.tabIndex = card === this.#cards[this.#cursor] ? 0 : -1;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const size = this.#cards.length;
    const onward = this.#cards.map((_, step) => (this.#cursor + 1 + step) % size);
    const rank = event.key.toUpperCase().replace(/^[01]$/, "T");
    const jumps = { ArrowRight: onward[0], ArrowLeft: onward.at(-2), Home: 0, End: size - 1 };
    const target =
      new Map(Object.entries(jumps)).get(event.key) ??
      onward.find((index) => rankOf(this.#cards[index]) === rank);
    if (target === undefined) return;
    event.preventDefault();
    this.#point(target);
    this.focus();
  }
}
