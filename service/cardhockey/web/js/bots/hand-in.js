/** A member's own entry in a contest, and the place to drop the next one. */

/** @import { Entry, HandedIn, Submission } from "../api/types.js" */
/** @import { ContestActions } from "../contests/actions.js" */
import { get, post, Problem } from "../api/http.js";
import { entryRow, hint } from "../ui/controls.js";
import { h, redraw } from "../ui/dom.js";
import { findingsView } from "./report.js";
import { botDropZone, starterButton } from "./uploading.js";
import { fingerprint, verdictTag } from "./words.js";

/** @typedef {{ruleset: string, move_fuel: number | null, memory_mb: number | null}} Terms */

/** @param {string} role @param {HandedIn | Submission} version */
function versionRow(role, version) {
  const file = h("small", {}, `File ${fingerprint(version)} · Read its report`);
  return entryRow(`#/bot/${version.id}`, [role, file], verdictTag(version.status));
}

export class HandIn {
  #versions = h("div", { class: "stack tight", "aria-live": "polite" });
  #findings = h("div", "stack");
  /** An upload that was rejected before it could be entered. @type {Submission | null} */
  #refused = null;
  /** @type {Submission | null} */
  #reported = null;
  #form;

  /** @param {ContestActions} actions @param {Terms} terms @param {AbortSignal} signal */
  constructor({ path, refresh }, { ruleset, move_fuel, memory_mb }, signal) {
    this.signal = signal;
    const zone = botDropZone(
      () => ({ ruleset, move_fuel, memory_mb }),
      async ({ id }) => {
        await this.#enter(path, id);
        await refresh();
      },
    );
    const start = hint("New to this? Download it, change it in any editor, and drop it here.");
    this.#form = h("div", "stack", zone, h("div", "beside", starterButton(), start));
    this.element = h("div", "stack", this.#versions, this.#findings, this.#form);
  }

  /** An entry counts from when it is received, so it does not wait for the check. @param {string} path @param {string} submission */
  async #enter(path, submission) {
    this.#refused = null;
    try {
      await post(`${path}/entries`, { submission });
    } catch (error) {
      if (!(error instanceof Problem && error.fields.includes("submission"))) throw error;
      const judged = await get(`v1/submissions/${submission}`);
      this.#refused = { ...judged, status: "rejected" };
    }
  }

  /** @param {Entry | undefined} entry @param {boolean} open Whether a bot can be entered now. */
  async show(entry, open) {
    const [playing, latest] = [entry?.submission, this.#refused ?? entry?.latest];
    const rejected = latest?.status === "rejected" ? latest.id : null;
    if (rejected && rejected !== this.#reported?.id)
      this.#reported = await get(`v1/submissions/${rejected}`, this.signal);
    const report = rejected ? this.#reported?.report : null;

    this.#form.hidden = !open;
    redraw(this.#versions, [playing?.id, latest?.id, latest?.status, open], () => [
      playing && versionRow("This one plays for you", playing),
      latest && latest.id !== playing?.id && versionRow("Your latest upload", latest),
      report && h("p", {}, report.summary),
      !latest && !open && hint("You entered no bot."),
    ]);
    redraw(this.#findings, rejected, () => report && findingsView(report));
  }
}
