/** For a ladder's staff: what its close will take, and afterwards who played alike. */

/** @import { Ladder, SamePlay } from "../api/types.js" */
/** @import { ContestActions } from "../contests/actions.js" */
import { get } from "../api/http.js";
import { numberField } from "../contests/terms.js";
import { fullName, isOrganiser, workOf } from "../contests/words.js";
import { ask } from "../ui/asking.js";
import { button, hint, list, panel } from "../ui/controls.js";
import { h, redraw, retell } from "../ui/dom.js";
import { percent } from "./words.js";

const WHAT_IT_SHOWS =
  "This shows that the bots behave the same, and not that anyone copied: an unchanged starter plays alike too. It does not find a copy in which one choice was changed.";

/** @param {Ladder} ladder */
function forecast({ estimate: { final }, final_matches, baseline_pairs }) {
  const size = `Each version plays about ${final_matches} matches in the final, and ${2 * baseline_pairs} against each baseline.`;
  if (!final) return hint(size);
  const inFinal = final.final_margin ? `±${percent(final.final_margin)} in the final, and ` : "";
  return [
    h("p", {}, `If it closed now: ${workOf(final)}.`),
    hint(
      `${size} Its share of the points is then good to ${inFinal}±${percent(final.baseline_margin)} against a baseline.`,
    ),
  ];
}

/** @param {Ladder} ladder @param {ContestActions} actions */
function askForSize({ final_matches, baseline_pairs }, actions) {
  const matches = numberField("Matches in the final", final_matches, { min: 2, max: 10_000 });
  const pairs = numberField("Pairs against each baseline", baseline_pairs, { min: 1, max: 1_000 });
  ask(
    "What each version plays",
    "Save",
    () =>
      actions.post("final-size", { final_matches: matches.read(), baseline_pairs: pairs.read() }),
    matches.element,
    pairs.element,
    hint("A quarter as many take a quarter of the time, and double the margin."),
  );
}

/** @param {SamePlay} group */
const alikeRow = ({ entrants, house_bots }) => [
  h("bdi", {}, entrants.map(fullName).join("; ")),
  house_bots.length > 0 && ` played as ${house_bots.join(" and ").replaceAll("bot:", "")} would.`,
];

export class ClosingPanels {
  #forecast = h("div", "stack");
  #controls = h("div", "row");
  #alike = h("div", "stack");
  #before = panel("At the close", this.#forecast, this.#controls);
  #after = panel("Played alike", this.#alike);
  elements = [this.#before, this.#after];

  /** @param {() => Ladder} latest @param {ContestActions} actions */
  constructor(latest, actions) {
    this.latest = latest;
    this.actions = actions;
  }

  /** @param {boolean} allPlayed @param {AbortSignal} signal */
  async show(allPlayed, signal) {
    const ladder = this.latest();
    const isGraded = allPlayed && ladder.baseline_tournament;
    /** @type {{items: SamePlay[]}} */
    const { items } = isGraded
      ? await get(`${this.actions.path}/same-play`, signal)
      : { items: [] };
    this.#before.hidden = ladder.status === "closed";
    this.#after.hidden = !isGraded;
    retell(this.#forecast, forecast(ladder));
    redraw(
      this.#controls,
      null,
      () =>
        isOrganiser(ladder) &&
        button("Change the size", () => askForSize(this.latest(), this.actions), { look: "small" }),
    );
    redraw(this.#alike, items, () =>
      items.length
        ? [list("notes", items.map(alikeRow)), hint(WHAT_IT_SHOWS)]
        : hint("No two entries made the same moves, and none played as a house bot would."),
    );
  }
}
