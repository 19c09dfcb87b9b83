/** A ladder's final, which is a tournament, as the ladder's own screens show it. */

/** @import { Tournament } from "../api/types.js" */
import { getOrNull } from "../api/http.js";
import { standingsTable } from "../tournaments/standings.js";
import { progressOf } from "../tournaments/summary.js";
import { hint, linkButton, panel } from "../ui/controls.js";
import { h, redraw } from "../ui/dom.js";

export class FinalPanel {
  #body = h("div", "stack");
  element = panel("The final", this.#body);
  #deleted = false;
  /** Whether its results can still change. */
  running = false;

  /** @param {string | null | undefined} id @param {AbortSignal} signal */
  async show(id, signal) {
    this.element.hidden = !id;
    if (!id || this.#deleted) return;
    /** @type {Tournament | null} */
    const final = await getOrNull(`v1/tournaments/${id}`, signal);
    this.#deleted = !final;
    this.running = final?.status === "running";
    redraw(this.#body, final, () =>
      final
        ? [
            ...progressOf(final),
            final.status === "cancelled" && hint("The organiser has called it off."),
            ...standingsTable(final),
            h(
              "div",
              "row",
              linkButton("Ratings and matches", `#/tournament/${id}`, {
                icon: "trophy",
                look: "small",
              }),
            ),
          ]
        : hint("The organiser has deleted it."),
    );
  }
}
