/** The parts of a form. All are native inputs, so the keyboard works as it does everywhere. */

/** @import { Children, Props } from "./dom.js" */
import { h } from "./dom.js";

/** @typedef {{id: string, name: string, picture?: Children}} Choice */

let groups = 0;

/**
 * Choose one. With pictures the choices are tiles, without them a row of segments.
 * @param {string} legend
 * @param {Choice[]} options
 * @param {string} chosen
 * @param {(id: string) => void} onChoose
 */
export function choices(legend, options, chosen, onChoose) {
  const group = `choice-${++groups}`;
  const labels = options.map(({ id, name, picture }) =>
    h(
      "label",
      "choice",
      h("input", {
        type: "radio",
        name: group,
        value: id,
        checked: id === chosen,
        onchange: () => onChoose(id),
      }),
      picture,
      h("span", {}, name),
    ),
  );
  return h(
    "fieldset",
    {},
    h("legend", {}, legend),
    h("div", options[0]?.picture ? "tiles" : "segments", labels),
  );
}

/** @param {string} label @param {string} detail @param {boolean} on @param {(on: boolean) => void} onSwitch */
export function toggle(label, detail, on, onSwitch) {
  const input = h("input", {
    type: "checkbox",
    role: "switch",
    checked: on,
    onchange: () => onSwitch(input.checked),
  });
  return h("label", "toggle", h("span", {}, label, " ", h("small", {}, detail)), input);
}

/** @param {string} label @param {HTMLElement} input */
export const field = (label, input) => h("label", "field", h("span", {}, label), input);

/** @param {Props} props */
export const textInput = (props) => h("input", { type: "text", autocomplete: "off", ...props });

/** @param {Props} [props] */
export const handleInput = (props) =>
  textInput({ required: true, spellcheck: "false", autocapitalize: "off", ...props });

/** @param {"current-password" | "new-password"} kind What password managers know it by. @param {Props} props */
export const passwordInput = (kind, props) =>
  h("input", { type: "password", name: kind, autocomplete: kind, spellcheck: "false", ...props });

/** @param {HTMLInputElement} password */
export const revealToggle = (password) =>
  toggle("Show what I type", "", false, (on) => (password.type = on ? "text" : "password"));

/** @param {Choice[]} options @param {string} chosen @param {(id: string) => void} [onChoose] */
export function select(options, chosen, onChoose) {
  const menu = h(
    "select",
    { onchange: () => onChoose?.(menu.value) },
    options.map(({ id, name }) => h("option", { value: id, selected: id === chosen }, name)),
  );
  return menu;
}

/** @param {Record<string, string>} names By id. @returns {Choice[]} */
export const named = (names) => Object.entries(names).map(([id, name]) => ({ id, name }));
