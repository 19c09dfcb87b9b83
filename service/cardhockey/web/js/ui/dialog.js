/** @import { Children } from "./dom.js" */
import { button, iconButton } from "./controls.js";
import { h } from "./dom.js";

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

/**
 * Ask before something that cannot be undone.
 * @param {string} question
 * @param {string} consequence
 * @param {string} verb The label of the button that agrees.
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequence, verb) {
  const dialog = openDialog(
    question,
    h("p", {}, consequence),
    h(
      "div",
      "row",
      button(verb, () => dialog.close("yes"), { look: "danger" }),
      button("Not now", () => dialog.close()),
    ),
  );
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );
}
