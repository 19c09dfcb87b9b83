/** What this browser remembers. Where storage is blocked, it lasts until the page closes. */

const PREFIX = "cardhockey.";

/** @type {Map<string, string | null>} */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unsaved.has(key) ? (unsaved.get(key) ?? null) : localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** Hear of another tab changing it. @param {string} key @param {() => void} listener */
export const onChangeElsewhere = (key, listener) =>
  addEventListener("storage", (event) => event.key === PREFIX + key && listener());

/** @param {string} key @param {string | null} value */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
  } catch {
    unsaved.set(key, value);
  }
}
