/** The tournaments of a ladder's close, as the ladder's own screens show them. */

/** @import { Ladder, Tournament } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */
import { getOrNull } from "../api/http.js";
import { watchButton } from "../contests/fixtures.js";
import { contestFollower } from "../contests/following.js";
import { standingsTable } from "../tournaments/standings.js";
import { progressBar, progressOf } from "../tournaments/summary.js";
import { hint, linkButton, panel } from "../ui/controls.js";
import { h, redraw } from "../ui/dom.js";

/** @typedef {Partial<Pick<Ladder, "id" | "final" | "baseline_tournament">>} Closed */

class TournamentPanel {
  #body = h("div", "stack");
  #deleted = false;
  /** Whether its results can still change. */
  running = false;
  /** @type {ReturnType<typeof contestFollower> | undefined} */
  #hear;

  /** @param {string} title @param {(tournament: Tournament) => Child[]} details @param {() => unknown} refresh */
  constructor(title, details, refresh) {
    this.element = panel(title, this.#body);
    this.details = details;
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
            final.status === "cancelled" && hint("The organiser has called it off."),
            ...this.details(final),
          ]
        : hint("The organiser has deleted it."),
    );
  }
}

/** @param {Tournament} tournament @param {string} label */
const linkTo = ({ id }, label) =>
  linkButton(label, `#/tournament/${id}`, { icon: "trophy", look: "small" });

/** @param {Tournament} final */
const finalDetails = (final) => [
  ...progressOf(final),
  ...standingsTable(final),
  h(
    "div",
    "row",
    linkTo(final, "Ratings and matches"),
    final.played > 0 && watchButton(`#/tournament/${final.id}`, "Watch the final"),
  ),
];

export class FinalPanel {
  /** @param {() => unknown} refresh Called when either tournament has news. */
  constructor(refresh) {
    this.final = new TournamentPanel("The final", finalDetails, refresh);
    this.baselines = new TournamentPanel(
      "Against the baselines",
      (it) => [progressBar(it), h("div", "row", linkTo(it, "Scores and matches"))],
      refresh,
    );
    this.element = [this.final.element, this.baselines.element];
  }

  get running() {
    return this.final.running || this.baselines.running;
  }

  /** @param {Closed} contest @param {AbortSignal} signal */
  show = ({ final, baseline_tournament }, signal) =>
    Promise.all([this.final.show(final, signal), this.baselines.show(baseline_tournament, signal)]);
}
