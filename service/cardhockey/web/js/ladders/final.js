/** A ladder's final, which is a tournament, as the ladder's own screens show it. */

/** @import { Tournament } from "../api/types.js" */
/** @import { Ladder } from "./types.js" */
import { get, Problem } from "../api/http.js";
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

  /** @param {Ladder} ladder @param {AbortSignal} signal */
  async show({ final: id }, signal) {
    this.element.hidden = !id;
    if (!id || this.#deleted) return;
    /** @type {Tournament | null} */
    const final = await get(`v1/tournaments/${id}`, signal).catch((error) => {
      if (error instanceof Problem && error.status === 404) return null;
      throw error;
    });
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
