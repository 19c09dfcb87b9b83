/** @import { Children } from "./dom.js" */
import { button, iconButton } from "./controls.js";
import { h } from "./dom.js";
import { aborted } from "./time.js";

/** A modal dialog, which closes when its screen is left. @param {string} title @param {...Children} content */
export function openDialog(title, ...content) {
  /** @returns {void} */
  const close = () => dialog.close();
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h(
      "div",
      "stack",
      h("div", "dialog-head", h("h2", {}, title), iconButton("close", "Close", close)),
      ...content,
    ),
  );
  addEventListener("hashchange", close);
  dialog.addEventListener("click", (event) => event.target === dialog && close());
  dialog.addEventListener("close", () => {
    removeEventListener("hashchange", close);
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A signal that aborts when the dialog closes. @param {HTMLDialogElement} dialog */
export function closing(dialog) {
  const open = new AbortController();
  dialog.addEventListener("close", () => open.abort());
  return open.signal;
}

/** @typedef {string | (string | false)[]} Paragraphs Any of them may be left out. */

/**
 * The key of the answer that the person gives, or "" for none.
 * @param {string} question
 * @param {Paragraphs} text
 * @param {Record<string, [label: string, look: string]>} answers
 */
export async function decided(question, text, answers) {
  const buttons = Object.entries(answers).map(([key, [label, look]]) =>
    button(label, () => dialog.close(key), { look }),
  );
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    question,
    [text].flat().map((paragraph) => paragraph && h("p", {}, paragraph)),
    h(
      "div",
      "row",
      buttons,
      button("Not now", () => dialog.close()),
    ),
  );
  await aborted(closing(dialog));
  return dialog.returnValue;
}

/**
 * Ask before something that cannot be undone.
 * @param {string} question
 * @param {Paragraphs} consequence
 * @param {string} verb The label of the button that agrees.
 */
export const confirmed = async (question, consequence, verb) =>
  (await decided(question, consequence, { yes: [verb, "danger"] })) === "yes";
