/** One member's versions and how each rated, for them and for the staff. */

/** @import { Member, Version } from "../api/types.js" */
/** @import { ContestActions } from "../contests/actions.js" */
import { get, withQuery } from "../api/http.js";
import { fingerprint, verdictTag } from "../bots/words.js";
import { count } from "../game/words.js";
import { ratingFigures } from "../ratings/intervals.js";
import { entryRow, linkButton, list, panel, tag } from "../ui/controls.js";
import { h, redraw } from "../ui/dom.js";
import { dateAndTime } from "../ui/moments.js";
import { versionChart } from "./chart.js";
import { formTags, percent } from "./words.js";

/** @param {Version["baselines"][number]} baseline */
function scoreLine({ name, score, low, high, matches }) {
  if (score === null) return null;
  const range = `${percent(low ?? score)} to ${percent(high ?? score)}`;
  const figures = `: ${percent(score)} (${range}) in ${count(matches, "match", "matches")}`;
  return h("small", {}, "Against ", h("bdi", {}, name), figures);
}

/** @param {Version} version @param {boolean} own Only its owner can read a version's report. */
function versionRow(version, own) {
  const { id, number, status, current, entered_at, pairs, problem } = version;
  const tags =
    status !== "accepted"
      ? verdictTag(status)
      : current && [tag("Current", "good"), ...formTags(version)];
  const facts = [
    dateAndTime(entered_at),
    `File ${fingerprint(version)}`,
    pairs && count(2 * pairs, "match", "matches"),
  ];
  const main = [
    h(
      "span",
      "row",
      `Version ${number}`,
      tags,
      version.deleted && status !== "deleted" && tag("Deleted"),
    ),
    h("small", {}, facts.filter(Boolean).join(" · ")),
    ...(current ? version.baselines.map(scoreLine) : []),
    problem && h("small", "problem", problem),
  ];
  return entryRow(
    own && !version.deleted ? `#/bot/${id}` : null,
    main,
    status === "accepted" && ratingFigures(version),
  );
}

export class MemberRecord {
  #versions = h("div", "stack");

  /** @param {ContestActions} ladder @param {string} entrant `me` for the viewer. @param {AbortSignal} signal */
  constructor(ladder, entrant, signal) {
    this.ladder = ladder;
    this.entrant = entrant;
    this.signal = signal;
    this.versionsPanel = panel(entrant === "me" ? "Your versions" : "Versions", this.#versions);
  }

  /** @param {Member | undefined} member */
  async show(member) {
    const [query, own] = [{ entrant: this.entrant }, this.entrant === "me"];
    /** @type {{items: Version[]}} */
    const { items } = member?.latest
      ? await get(withQuery(`${this.ladder.path}/versions`, query), this.signal)
      : { items: [] };
    const versions = items.toSorted((one, other) => other.number - one.number);
    const rated = versions.filter(({ rating }) => rating !== null).reverse();
    const record = `${this.ladder.page}?entrant=${member?.entrant}`;
    this.versionsPanel.hidden = !versions.length;
    redraw(this.#versions, versions, () => [
      rated.length > 0 && versionChart(rated),
      list(
        "versions",
        versions.map((version) => versionRow(version, own)),
        "ol",
      ),
      rated.length > 0 &&
        h(
          "div",
          "row",
          linkButton(own ? "Your wins and losses" : "Wins and losses", record, { look: "small" }),
        ),
    ]);
  }
}
