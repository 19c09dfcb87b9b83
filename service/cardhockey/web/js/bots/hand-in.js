/** A member's own entry in a contest, and the place to drop the next one. */

/** @import { Entry, HandedIn, Submission } from "../api/types.js" */
/** @import { ContestActions } from "../contests/actions.js" */
import { get, post, Problem } from "../api/http.js";
import { entryRow, hint } from "../ui/controls.js";
import { fill, h, redraw } from "../ui/dom.js";
import { findingsView } from "./report.js";
import { botDropZone, starterButton } from "./uploading.js";
import { fingerprint, verdictTag } from "./words.js";

/** @typedef {{ruleset: string, move_fuel: number | null, memory_mb: number | null}} Terms */

/** @param {HandedIn | Submission} version */
const isGone = (version) =>
  version.status === "deleted" || ("deleted" in version && version.deleted);

/** @param {string} role @param {HandedIn | Submission} version */
function versionRow(role, version) {
  const gone = isGone(version);
  const file = h("small", {}, `File ${fingerprint(version)}`, !gone && " · Read its report");
  const tag = verdictTag(gone ? "deleted" : version.status);
  return entryRow(gone ? null : `#/bot/${version.id}`, [role, file], tag);
}

export class HandIn {
  #versions = h("div", { class: "stack tight", "aria-live": "polite" });
  #findings = h("div", "stack");
  /** An upload that was rejected before it could be entered. @type {Submission | null} */
  #refused = null;
  /** @type {Submission | null} */
  #reported = null;
  #form;
  /** Why an upload was not entered. It must outlast the form, which a deadline takes away. */
  refusal = h("p", { class: "notice trouble", role: "alert" });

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
    fill(this.refusal);
    try {
      await post(`${path}/entries`, { submission });
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (!error.fields.includes("submission")) {
        const upload = h("a", { href: `#/bot/${submission}` }, "Your upload");
        fill(this.refusal, upload, ` was not entered. ${error.message}`);
        return this.refusal.scrollIntoView({ block: "nearest" });
      }
      const judged = await get(`v1/submissions/${submission}`);
      this.#refused = { ...judged, status: "rejected" };
    }
  }

  /** @param {Entry | undefined} entry @param {boolean} open Whether a bot can be entered now. */
  async show(entry, open) {
    const [playing, latest] = [entry?.submission, this.#refused ?? entry?.latest];
    const rejected = latest?.status === "rejected" && !isGone(latest) ? latest.id : null;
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
