/** The face-up cards at centre ice. */

import { session } from "../api/session.js";
import { artUrl } from "../ui/art.js";
import { cardPicture } from "../ui/card.js";
import { h, set } from "../ui/dom.js";
import { animate } from "../ui/time.js";

const GOLDEN_ANGLE = 2.39996;
const SWEEP_MS = 900;

/** Where a card comes in from, in card widths and heights. @type {Record<string, string>} */
const ENTRANCES = { south: "0 220%", west: "-260% 0", north: "0 -170%", east: "260% 0" };

export class Pile {
  /** @type {Map<string, HTMLElement>} */
  cards = new Map();
  element = h("div", { class: "pile", role: "group", "aria-label": "Cards on the table" });

  /** @param {boolean} littered Whether covered cards spread over the ice. */
  constructor(littered) {
    this.littered = littered;
    set(this.element, { "data-littered": littered });
  }

  /**
   * @param {string[]} pile
   * @param {number} run
   * @param {string | null} from The place from which the top card came, if it is to be seen arriving.
   */
  show(pile, run, from) {
    const gone = [...this.cards.keys()].filter((card) => !pile.includes(card));
    const swept = this.littered && gone.length > 0 && this.cards.has(pile.at(-1) ?? "");
    for (const card of gone) void this.#remove(card, swept && from !== null);
    if (swept && from && !this.element.querySelector(".zamboni")) void this.#driveZamboni();

    pile.forEach((card, depth) => {
      const top = depth === pile.length - 1;
      const element = this.cards.get(card) ?? this.#add(card, depth, top ? from : null);
      set(element, {
        "data-top": top,
        "data-run": top && this.littered && run > 1 && run,
        "--depth": depth + 1,
      });
    });
  }

  /** @param {string} card @param {number} depth @param {string | null} from */
  #add(card, depth, from) {
    const angle = depth * GOLDEN_ANGLE;
    const reach = 1 - 0.18 * (depth % 3);
    const tilt = ((card.charCodeAt(0) * 7 + card.charCodeAt(1) * 13) % 21) / 10 - 1;
    const element = set(cardPicture(card, session.settings.card_face), {
      "--x": Math.cos(angle) * reach,
      "--y": Math.sin(angle) * reach,
      "--tilt": tilt,
    });
    this.cards.set(card, element);
    this.element.append(element);
    if (from)
      void animate(
        element,
        [
          { translate: ENTRANCES[from], rotate: "-50deg", opacity: 0, offset: 0 },
          { opacity: 1, offset: 0.3 },
        ],
        { duration: 380 },
      );
    return element;
  }

  /** @param {string} card @param {boolean} swept */
  async #remove(card, swept) {
    const element = /** @type {HTMLElement} */ (this.cards.get(card));
    this.cards.delete(card);
    set(element, { "aria-hidden": "true", "data-card": null });
    // The Zamboni drives from right to left, and takes each card as it passes.
    const x = Number(element.style.getPropertyValue("--x"));
    const delay = swept ? SWEEP_MS * (0.4 - 0.3 * x) : 0;
    await animate(element, [{ opacity: 0, scale: 0.4 }], { duration: 240, delay });
    element.remove();
  }

  async #driveZamboni() {
    const zamboni = h("img", { class: "zamboni", src: artUrl("zamboni"), alt: "" });
    this.element.append(zamboni);
    const route = [
      { left: "110%", opacity: 0 },
      { opacity: 1, offset: 0.15 },
      { opacity: 1, offset: 0.85 },
      { left: "-10%", opacity: 0 },
    ];
    await animate(zamboni, route, { duration: SWEEP_MS, easing: "linear" });
    zamboni.remove();
  }
}
