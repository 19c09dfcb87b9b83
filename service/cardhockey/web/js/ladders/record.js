/** One member's versions, how each rated, and the matches that each lost. */

/** @import { Loss, Member, Version } from "../api/types.js" */
import { get, withQuery } from "../api/http.js";
import { fingerprint, verdictTag } from "../bots/words.js";
import { count, REASONS } from "../game/words.js";
import { ratingFigures } from "../ratings/intervals.js";
import { entryRow, hint, list, panel, tag } from "../ui/controls.js";
import { h, redraw } from "../ui/dom.js";
import { field, select } from "../ui/fields.js";
import { dateAndTime } from "../ui/moments.js";
import { complain } from "../ui/notices.js";
import { coalesce } from "../ui/time.js";
import { versionChart } from "./chart.js";
import { formTags } from "./words.js";

/** @typedef {Version & {number: number}} Numbered */

/** @param {Numbered} version @param {boolean} own Only its owner can read a version's report. */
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
    h("span", "row", `Version ${number}`, tags),
    h("small", {}, facts.filter(Boolean).join(" · ")),
    problem && h("small", "problem", problem),
  ];
  return entryRow(
    own ? `#/bot/${id}` : null,
    main,
    status === "accepted" && ratingFigures(version),
  );
}

/** @param {Loss} loss */
function lossRow({ id, opponent_name, goals_for, goals_against, reason }) {
  return h(
    "a",
    { class: "entry", href: `#/replay/${id}` },
    h(
      "span",
      "who",
      h("bdi", {}, opponent_name),
      reason === "forfeit" && tag(REASONS.forfeit, "bad"),
    ),
    h("b", "tally", `${goals_for}–${goals_against}`),
  );
}

export class MemberRecord {
  #versions = h("div", "stack");
  #chooser = h("div", "row");
  #losses = h("div");
  /** @type {Numbered[]} */
  #played = [];
  /** @type {string | null} */
  #chosen = null;
  #lossesShown = "";

  /** @param {string} path The ladder's. @param {string} entrant `me` for the viewer. @param {AbortSignal} signal */
  constructor(path, entrant, signal) {
    this.path = path;
    this.entrant = entrant;
    this.signal = signal;
    const own = entrant === "me";
    const advice = `Up to 20 are kept for each version. Open one to see its replay${own ? ", with what your bot printed" : ""}.`;
    this.versionsPanel = panel(own ? "Your versions" : "Versions", this.#versions);
    this.lossesPanel = panel(
      own ? "Your losses" : "Losses",
      hint(advice),
      this.#chooser,
      this.#losses,
    );
  }

  /** @param {Member | undefined} member */
  async show(member) {
    const query = { entrant: this.entrant };
    /** @type {{items: Version[]}} */
    const { items } = member?.latest
      ? await get(withQuery(`${this.path}/versions`, query), this.signal)
      : { items: [] };
    const versions = items.map((version, place) => ({ ...version, number: items.length - place }));
    const rated = versions.filter(({ rating }) => rating !== null).reverse();
    this.#played = versions.filter(({ pairs }) => pairs > 0);
    this.versionsPanel.hidden = !versions.length;
    this.lossesPanel.hidden = !this.#played.length;

    const rows = () => versions.map((version) => versionRow(version, this.entrant === "me"));
    redraw(this.#versions, versions, () => [
      rated.length > 0 && versionChart(rated),
      list("versions", rows(), "ol"),
    ]);
    const options = this.#played.map(({ id, number }) => ({ id, name: `Version ${number}` }));
    redraw(this.#chooser, options, () =>
      field(
        "Lost by",
        select(options, this.#studied()?.id ?? "", (id) => {
          this.#chosen = id;
          this.#showLosses().catch(complain);
        }),
      ),
    );
    await this.#showLosses();
  }

  /** @returns {Numbered | undefined} */
  #studied() {
    return this.#played.find(({ id }) => id === this.#chosen) ?? this.#played[0];
  }

  // The server loads each lost match, so it is asked only once the version has played more.
  #showLosses = coalesce(async () => {
    const version = this.#studied();
    const stage = `${version?.id} ${version?.pairs}`;
    if (!version || stage === this.#lossesShown) return;
    const query = { entrant: this.entrant, submission: version.id };
    /** @type {{items: Loss[]}} */
    const { items } = await get(withQuery(`${this.path}/losses`, query), this.signal);
    this.#lossesShown = stage;
    const none = hint("This version has not lost a match.");
    redraw(this.#losses, items, () => list("listing losses", items.map(lossRow)) || none);
  });
}
