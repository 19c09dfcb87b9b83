/** How fast the entrants who send their own moves must play. */

import { numberField } from "../contests/terms.js";
import { h } from "../ui/dom.js";

/** @typedef {{turn_seconds: number, matches_at_once: number}} Pace */

export const PEOPLES_PACE = { turn_seconds: 60, matches_at_once: 1 };
export const PROGRAMS_PACE = { turn_seconds: 10, matches_at_once: 4 };

/** A person can go from table to table only if each waits long enough. @param {Pace} pace */
export const suitsPeople = ({ turn_seconds, matches_at_once }) =>
  turn_seconds >= 30 * matches_at_once;

/** @param {Pace} pace */
export function paceFields(pace) {
  const clock = numberField("Seconds for each move", pace.turn_seconds, { min: 1, step: "any" });
  const atOnce = numberField("Matches at once", pace.matches_at_once, { min: 1, max: 64 });
  return {
    element: h("fieldset", "fields", clock.element, atOnce.element),
    read: () => ({ turn_seconds: clock.read(), matches_at_once: atOnce.read() }),
    /** @param {Pace} suggested */
    suggest(suggested) {
      clock.suggest(suggested.turn_seconds);
      atOnce.suggest(suggested.matches_at_once);
    },
  };
}
