/** Changing one contest, and the buttons that do so for either kind. */

/** @import { Kind } from "./words.js" */
/** @import { Paragraphs } from "../ui/dialog.js" */
import { call, post } from "../api/http.js";
import { ensureAccount } from "../api/session.js";
import { go } from "../router.js";
import { ask } from "../ui/asking.js";
import { button, hint, linkButton } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { timeField } from "../ui/moments.js";
import { sharePanel } from "../ui/share.js";

/** @typedef {{title: string, label: string, time: string | null, ifEmpty: string}} TimeQuestion */

export const ORGANISE = { ladder: "#/organise-ladder", tournament: "#/organise" };

export class ContestActions {
  /** @param {Kind} kind @param {string} id @param {() => unknown} refresh Shows a change. */
  constructor(kind, id, refresh) {
    if (!id) throw new Error(`This link has lost its ${kind}. Check that it is whole.`);
    this.kind = kind;
    this.id = id;
    this.refresh = refresh;
    this.path = `v1/${kind}s/${id}`;
    this.page = `#/${kind}/${id}`;
  }

  /** @param {string} action @param {object} [body] */
  async post(action, body) {
    await ensureAccount();
    await post(`${this.path}/${action}`, body);
    await this.refresh();
  }

  /** One with a `warning` asks first. @param {string} label @param {string} action @param {{look?: string, warning?: string}} [how] */
  button(label, action, { look = "", warning } = {}) {
    const act = async () => {
      if (!warning || (await confirmed(`${label}?`, warning, label))) await this.post(action);
    };
    return button(label, act, { look: `small ${look}` });
  }

  /** @param {TimeQuestion} question @param {string} action @param {(time: string | null) => object} body */
  askForTime({ title, label, time, ifEmpty }, action, body) {
    const chosen = timeField(label, time);
    ask(title, "Save", () => this.post(action, body(chosen.read())), chosen.element, hint(ifEmpty));
  }

  /** @param {"starts_at" | "closes_at"} term @param {TimeQuestion} question */
  rescheduleButton(term, question) {
    const move = () => this.askForTime(question, "reschedule", (time) => ({ [term]: time }));
    return button(question.title, move, { look: "small" });
  }

  /** @param {Paragraphs} consequence */
  deleteButton(consequence) {
    const remove = async () => {
      if (!(await confirmed(`Delete the ${this.kind}?`, consequence, "Delete"))) return;
      await call("DELETE", this.path);
      go(`#/${this.kind}s`);
    };
    return button("Delete", remove, { look: "small" });
  }

  shareButton() {
    const share = () => openDialog(`Link to this ${this.kind}`, sharePanel(this.page));
    return button("Share", share, { icon: "link", look: "small" });
  }

  /** @param {string} [look] */
  organiseButton(look = "") {
    const address = `${ORGANISE[this.kind]}/${this.id}`;
    return linkButton("Organise", address, { icon: "settings", look: `small ${look}` });
  }
}
