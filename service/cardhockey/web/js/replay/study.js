/** The panels beside a replay that show its analysis, and lead to the places worth a look. */

/** @import { Analysis, Match, PlayAnalysis } from "../api/types.js" */
/** @import { Playback } from "./playback.js" */
import { SEATS } from "../game/position.js";
import { button, hint, panel } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { reasonFor } from "../ui/notices.js";
import { ChanceChart } from "./chances.js";
import { ScoreChart } from "./chart.js";
import { luckAndSkill } from "./luck.js";
import { fetchAnalysis, mistakesTable } from "./review.js";

/** The only reason why a match that is over can be refused as not over. */

export class Study {
  #luck = h("div", "luck", hint("Working out the luck…"));
  #odds = h("div", "odds", hint("Working out the chances…"));
  #review = h("div", {}, hint("Looking for mistakes…"));
  /** @type {PlayAnalysis[]} */
  #mistakes = [];
  /** @type {ChanceChart | null} */
  #chances = null;
  #playback;
  #score;

  /** @param {Playback} playback */
  constructor(playback) {
    this.#playback = playback;
    this.#score = new ScoreChart(playback.timeline, playback.lineup, this.#seek);
    this.panels = [
      panel("Chance of winning", this.#odds),
      panel("Luck and skill", this.#luck),
      panel("The score", this.#score.element, this.#review),
    ];
  }

  /** Fetch the analysis and show it, or else say why there is none. @param {Match} match @param {AbortSignal} signal */
  async load(match, signal) {
    const played = this.#playback.timeline.events.some(({ type }) => type === "card_played");
    if (!played) return this.#withhold("No card was played.");
    await fetchAnalysis(match.id, signal).then(
      (analysis) => this.#show(analysis),
      (error) => this.#withhold(`No analysis. ${reasonFor(error)}`),
    );
  }

  /** @param {number} stop */
  point(stop) {
    this.#score.point(stop);
    this.#chances?.point(stop);
  }

  /** @param {number} version */
  mistakeAt(version) {
    return this.#mistakes.find((play) => play.version === version);
  }

  /** @param {number} stop */
  #seek = (stop) => this.#playback.transport.seek(stop);

  /** @param {string} why */
  #withhold(why) {
    this.panels[0].hidden = this.#review.hidden = true;
    fill(this.#luck, hint(why));
  }

  /** @param {Analysis} analysis */
  #show(analysis) {
    const { timeline, lineup } = this.#playback;
    const lineupAt = (/** @type {number} */ version) => this.#playback.lineupAt(version);
    this.#mistakes = analysis.plays.filter((play) => play.mistake);
    this.#chances = new ChanceChart(timeline, lineup, analysis.chances, this.#seek);
    this.#score.mark(this.#mistakes);
    const occupants = SEATS.map((seat) => {
      const own = analysis.plays.filter((play) => play.seat === seat);
      const names = new Set(own.map(({ version }) => lineupAt(version).seats[seat].name));
      return [...names].join(", then ") || lineup.seats[seat].name;
    });
    fill(this.#odds, this.#chances.element, h("div", "row", this.#worstButtons()));
    fill(this.#luck, luckAndSkill(analysis, lineup, occupants, timeline));
    fill(
      this.#review,
      mistakesTable(analysis.plays, lineupAt, (own) => this.#goToNext(own)),
    );
    this.#playback.draw();
  }

  #worstButtons() {
    const worstFirst = this.#mistakes.toSorted((one, other) => other.loss - one.loss);
    const mine = worstFirst.find(({ version, seat }) =>
      this.#playback.lineupAt(version).mine.includes(seat),
    );
    /** @param {string} label @param {PlayAnalysis | undefined} play */
    const jump = (label, play) =>
      play && button(label, () => this.#goTo(play), { icon: "flag", look: "small" });
    return [jump("Worst mistake", worstFirst[0]), jump("Your worst", mine)];
  }

  /** @param {PlayAnalysis[]} mistakes */
  #goToNext(mistakes) {
    const { version } = this.#playback;
    this.#goTo(mistakes.find((play) => play.version > version) ?? mistakes[0]);
  }

  /** @param {PlayAnalysis} play */
  #goTo({ version }) {
    this.#seek(this.#playback.timeline.stopAt(version));
    this.#playback.table.element.scrollIntoView({ block: "nearest" });
  }
}
