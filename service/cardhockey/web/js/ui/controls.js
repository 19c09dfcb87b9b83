/** Buttons, links, tags and the frame of a page. */

/** @import { Children } from "./dom.js" */
/** @import { Icon } from "./icons.js" */
import { h, set } from "./dom.js";
import { icon } from "./icons.js";
import { complain } from "./notices.js";

/** @typedef {{icon?: Icon, look?: string}} Look `look` is any of primary, danger, small, large. */

/**
 * Make an action ignore further presses until it is done, and show its failure.
 * @param {HTMLElement} control
 * @param {() => unknown} action
 */
function guarded(control, action) {
  return async () => {
    if (control.ariaDisabled === "true" || control.ariaBusy === "true") return;
    set(control, { "aria-busy": "true" });
    try {
      await action();
    } catch (error) {
      complain(error);
    } finally {
      set(control, { "aria-busy": null });
    }
  };
}

/** @param {Children} label @param {() => unknown} action @param {Look} [how] */
export function button(label, action, { icon: name, look = "" } = {}) {
  const control = h(
    "button",
    { type: "button", class: `button ${look}` },
    name && icon(name),
    label,
  );
  return set(control, { onclick: guarded(control, action) });
}

/** @param {Icon} name @param {string} label @param {() => unknown} action */
export function iconButton(name, label, action) {
  return set(button(null, action, { icon: name, look: "round" }), {
    "aria-label": label,
    title: label,
  });
}

/** @param {Children} label @param {string} href @param {Look} [how] */
export function linkButton(label, href, { icon: name, look = "" } = {}) {
  return h("a", { class: `button ${look}`, href }, name && icon(name), label);
}

/** A form that ends in its button. @param {string} label @param {() => unknown} action @param {...Children} fields */
export function form(label, action, ...fields) {
  const submit = h("button", "button primary", label);
  const send = guarded(submit, action);
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    void send();
  };
  return h("form", { class: "stack", onsubmit }, ...fields, h("div", "row", submit));
}

/** @param {Children} title @param {Children} actions @param {...Children} content */
export function page(title, actions, ...content) {
  return h(
    "div",
    "page stack",
    h("div", "page-head", h("h1", {}, title), h("div", "row", actions)),
    ...content,
  );
}

/** A page that asks one thing. @param {string} title @param {...Children} content */
export const narrowPage = (title, ...content) =>
  h("div", "page narrow stack", h("h1", {}, title), h("div", "panel stack", ...content));

/** @param {string} title @param {...Children} content */
export const panel = (title, ...content) =>
  h("section", "panel stack", h("h2", {}, title), ...content);

/** @param {...Children} text */
export const hint = (...text) => h("p", "hint", ...text);

/** A word for a state. @param {string} text @param {"good" | "waiting" | "bad"} [tone] */
export const tag = (text, tone) => h("span", { class: "tag", "data-tone": tone }, text);

/** Any item may be left out. @param {string} look @param {Children[]} items @param {"ul" | "ol"} [kind] */
export function list(look, items, kind = "ul") {
  const given = items.filter(Boolean).map((item) => h("li", {}, item));
  return given.length > 0 && h(kind, look, given);
}

/** @param {Children[]} remarks */
export const notes = (remarks) => list("notes", remarks);

/** A line in a list, which is a link if it has an address. @param {string | null} href @param {Children} main @param {...Children} beside */
export const entryRow = (href, main, ...beside) =>
  h(href ? "a" : "div", { class: "entry", href }, h("span", "entry-main", main), ...beside);

/**
 * A table that scrolls sideways on a narrow screen. Each row's first cell is its heading.
 * @param {string} label
 * @param {Children[]} columns
 * @param {Children[][]} rows
 */
export function dataTable(label, columns, rows) {
  const head = h(
    "tr",
    {},
    columns.map((column) => h("th", { scope: "col" }, column)),
  );
  const body = rows.map(([first, ...rest]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, first),
      rest.map((cell) => h("td", {}, cell)),
    ),
  );
  return h(
    "div",
    { class: "scroller", tabindex: 0, role: "group", "aria-label": label },
    h("table", "data", h("thead", {}, head), h("tbody", {}, body)),
  );
}
