/** Building elements. A string always becomes a text node, never markup. */

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Child | Child[]} Children */
/**
 * Attributes, with two additions: a function under `onclick` and the like is a listener, and a
 * key such as `--x` is a CSS variable. `false`, null and undefined leave an attribute out.
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Props
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props | string} [props] A string is the class.
 * @param {...Children} children
 */
export function h(tag, props = {}, ...children) {
  return fill(set(document.createElement(tag), props), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props | string} [props]
 * @param {...Children} children
 */
export function svg(tag, props = {}, ...children) {
  return fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), props), ...children);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Props | string} props
 */
export function set(element, props) {
  for (const [name, value] of Object.entries(
    typeof props === "string" ? { class: props } : props,
  )) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value === false || value === null || value === undefined)
      element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * Replace an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {...Children} children
 */
export function fill(element, ...children) {
  const shown = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/** A click is lost if its control is replaced while the mouse is down. @type {Element | null} */
let pressed = null;
/** @type {Map<Element, () => void>} */
const postponed = new Map();

addEventListener("pointerdown", ({ target, button, pointerType }) => {
  const clicking = button === 0 && pointerType === "mouse" && target instanceof Element;
  pressed = clicking ? target.closest("a, button") : null;
});
for (const release of ["pointerup", "pointercancel", "contextmenu", "blur"])
  addEventListener(release, () => {
    pressed = null;
    setTimeout(() => [...postponed.values()].forEach((draw) => draw()));
  });

/**
 * Refill an element only if `facts` have changed, so that animations are undisturbed.
 * The focus, the scrolling and a click that has begun are kept.
 * @param {Element} element
 * @param {unknown} facts
 * @param {() => Children} draw
 */
export function redraw(element, facts, draw) {
  const key = JSON.stringify(facts);
  postponed.delete(element);
  if (drawn.get(element) === key) return;
  if (element.contains(pressed))
    return void postponed.set(element, () => redraw(element, facts, draw));
  drawn.set(element, key);
  const controls = () => [...element.querySelectorAll("a, button, select, .scroller")];
  const scrollers = () => [...element.querySelectorAll(".scroller, .versions")];
  const focused = controls().findIndex((control) => control === document.activeElement);
  const places = scrollers().map(({ scrollLeft, scrollTop }) => ({
    left: scrollLeft,
    top: scrollTop,
  }));
  fill(element, draw());
  scrollers().forEach((scroller, index) => scroller.scrollTo(places[index]));
  const heir = controls()[focused];
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/** Refill an element only if it would read differently. @param {Element} element @param {Children} children */
export function retell(element, children) {
  const next = h("div", {}, children);
  redraw(element, next.textContent, () => [...next.childNodes]);
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Text that only a screen reader meets. @param {string} text */
export const unseen = (text) => h("span", "unseen", text);

/** Take the focus, unless the person has put it somewhere else. @param {Element | null | undefined} element */
export function offerFocus(element) {
  const active = document.activeElement;
  const free = !active || active === document.body || active === byId("screen");
  if (element instanceof HTMLElement && (free || active.closest(".table"))) {
    element.focus({ preventScroll: true });
  }
}
