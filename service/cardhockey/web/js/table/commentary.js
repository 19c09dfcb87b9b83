/** The play-by-play beside the table, newest first. */

/** @import { MatchEvent } from "../api/types.js" */
import { cardChip } from "../ui/card.js";
import { h } from "../ui/dom.js";

/** Few enough that remembering the cards is still the player's job. */
const LINES = 8;

export class Commentary {
  #lines = h("ol", "lines");
  element = h("section", "panel commentary", h("h2", {}, "Play by play"), this.#lines);

  /** @param {MatchEvent} event @param {string} text */
  add(event, text) {
    const played = event.type === "card_played" ? event : null;
    const chip = played && h("span", { "aria-hidden": "true" }, cardChip(played.card));
    this.#lines.prepend(
      h("li", { "data-call": played?.call }, chip ?? h("span"), h("span", {}, text)),
    );
    if (this.#lines.childElementCount > LINES) this.#lines.lastElementChild?.remove();
  }
}
