/** @import { Ruleset } from "../api/types.js" */
import { session } from "../api/session.js";
import { GAMES } from "../game/games.js";
import { cardPicture } from "../ui/card.js";
import { hint } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/** @param {Ruleset} ruleset */
export function openRules(ruleset) {
  const { name, lessons } = GAMES[ruleset];
  const steps = lessons.map(({ title, text, cards }) =>
    h(
      "li",
      "lesson",
      h(
        "div",
        "example",
        cards.map((card) => cardPicture(card, session.settings.card_face)),
      ),
      h("div", {}, h("h3", {}, title), hint(text)),
    ),
  );
  openDialog(
    `How to play: ${name}`,
    h("ol", "stack", steps),
    h(
      "p",
      "hint",
      "Tap a card to play it. On a keyboard, find it with the arrow keys or by typing its rank, then press Enter.",
    ),
  );
}
