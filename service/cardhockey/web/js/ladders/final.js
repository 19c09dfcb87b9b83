/** A ladder's final, which is a tournament, as the ladder's own screens show it. */

/** @import { Tournament } from "../api/types.js" */
import { getOrNull } from "../api/http.js";
import { watchButton } from "../contests/fixtures.js";
import { contestFollower } from "../contests/following.js";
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
  /** @type {ReturnType<typeof contestFollower> | undefined} */
  #hear;

  /** @param {() => unknown} refresh Called when the final has news. */
  constructor(refresh) {
    this.refresh = refresh;
  }

  /** @param {string | null | undefined} id @param {AbortSignal} signal */
  async show(id, signal) {
    this.element.hidden = !id;
    if (!id || this.#deleted) return;
    /** @type {Tournament | null} */
    const final = await getOrNull(`v1/tournaments/${id}`, signal);
    this.#deleted = !final;
    this.running = final?.status === "running";
    this.#hear ??= contestFollower(`v1/tournaments/${id}`, this.refresh, signal);
    if (final) this.#hear(final);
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
              final.played > 0 && watchButton(`#/tournament/${id}`, "Watch the final"),
            ),
          ]
        : hint("The organiser has deleted it."),
    );
  }
}
