/** The one place where a refusal becomes words: what happened, and what to do about it. */

import { BY_CODE } from "./codes.js";
import { BY_FIELD } from "./fields.js";
import { plainPart } from "./sentences.js";

/**
 * @typedef {object} Refusal The server's problem document, and what was asked.
 * @property {number} status
 * @property {string} path
 * @property {string} [code] A proxy's own refusal has none.
 * @property {string} [detail]
 * @property {Record<string, string[]>} [errors]
 * @property {string} [request_id]
 * @property {number} [wait] The seconds of Retry-After.
 */

const FIELDS_SHOWN = 3;
const OF_A_PROXY = new Map([
  [413, "too_large"],
  [429, "rate_limited"],
]);

/** @param {Refusal} refusal */
export function explain(refusal) {
  const code = refusal.code ?? OF_A_PROXY.get(refusal.status);
  if (!code) return "Something between you and the server refused this. Try again in a moment.";
  if (code === "invalid" && refusal.errors) {
    const faults = Object.entries(refusal.errors).map(([path, [why]]) => explainField(path, why));
    return [...new Set(faults)].slice(0, FIELDS_SHOWN).join(" ");
  }
  const words = Object.hasOwn(BY_CODE, code) ? BY_CODE[code] : unworded(code);
  return typeof words === "string" ? words : words(refusal);
}

/** @param {string} path Such as `entrants.2`. @param {string} why */
function explainField(path, why) {
  const field = [path, path.split(".")[0]].find((each) => Object.hasOwn(BY_FIELD, each));
  if (!field) return unworded(path);
  const [what, advice] = BY_FIELD[field];
  return `${what} ${plainPart(why) || advice}`;
}

/** The browser tests fail on an error in the console. @param {string} what */
function unworded(what) {
  reportError(new Error(`No plain wording for the refusal "${what}".`));
  return "The server refused this. Reload the page, and try again.";
}
