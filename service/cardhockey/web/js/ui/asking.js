/** Forms whose refusals stay beside them until they are mended. */

/** @import { Children } from "./dom.js" */
import { form } from "./controls.js";
import { openDialog } from "./dialog.js";
import { fill, h } from "./dom.js";
import { reasonFor, wasAborted } from "./notices.js";

/** A line that says why the last action failed. */
export class ErrorLine {
  element = h("p", { class: "notice trouble", role: "alert" });

  /** @param {() => unknown} action */
  async attempt(action) {
    fill(this.element);
    try {
      await action();
    } catch (error) {
      if (!wasAborted(error)) fill(this.element, reasonFor(error));
    }
  }
}

/** @param {string} verb @param {() => unknown} action @param {...Children} fields */
export function formWithErrors(verb, action, ...fields) {
  const trouble = new ErrorLine();
  return form(verb, () => trouble.attempt(action), ...fields, trouble.element);
}

/**
 * A form in a dialog, which closes once its action has succeeded.
 * @param {string} title
 * @param {string} verb
 * @param {() => unknown} action
 * @param {...Children} fields
 */
export function ask(title, verb, action, ...fields) {
  async function submit() {
    await action();
    dialog.close();
  }
  const dialog = openDialog(title, formWithErrors(verb, submit, ...fields));
  const first = dialog.querySelector("select, input:not([type=radio]), input:checked");
  if (first instanceof HTMLElement) first.focus();
  return dialog;
}
