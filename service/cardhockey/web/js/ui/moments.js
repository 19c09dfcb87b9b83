/** Deadlines and starts, which are always shown and chosen in this device's time zone. */

import { serverNow } from "../api/http.js";
import { h } from "./dom.js";
import { field } from "./fields.js";

const MINUTE_MS = 60_000;
const DATE_AND_TIME = /** @type {const} */ ({
  day: "numeric",
  month: "short",
  year: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

/** @param {string} time */
export const dateAndTime = (time) => new Date(time).toLocaleString(undefined, DATE_AND_TIME);

/** With its day of the week and its zone, so that nobody is left in doubt. @param {string} time */
export function moment(time) {
  const text = new Date(time).toLocaleString(undefined, {
    ...DATE_AND_TIME,
    weekday: "short",
    timeZoneName: "short",
  });
  return h("time", { datetime: time }, text);
}

/** @param {string} time */
export const hasPassed = (time) => Date.parse(time) <= serverNow();

/** Such as "in 3 days". It rounds down, so it never promises more time than is left. @param {string} time */
export function fromNow(time) {
  const minutes = Math.floor((Date.parse(time) - serverNow()) / MINUTE_MS);
  return `in ${duration(minutes)}`;
}

/** Such as "3 hours". @param {number} minutes Whole ones. */
export function duration(minutes) {
  if (minutes < 1) return "less than a minute";
  const hours = Math.floor(minutes / 60);
  const [amount, unit] =
    hours < 2
      ? [minutes, "minute"]
      : hours < 48
        ? [hours, "hour"]
        : [Math.floor(hours / 24), "day"];
  return amount.toLocaleString("en", { style: "unit", unit: String(unit), unitDisplay: "long" });
}

/** What the clock on the wall says, as the input writes it. @param {Date} date */
function wallClock(date) {
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * MINUTE_MS);
  return shifted.toISOString().slice(0, 16);
}

/** @param {string} label @param {string | null} [time] */
export function timeField(label, time = null) {
  const input = h("input", {
    type: "datetime-local",
    max: "9999-12-31T23:59",
    value: time && wallClock(new Date(time)),
  });
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ");
  return {
    element: field(`${label} (${zone} time)`, input),
    /** Null if it is empty. */
    read() {
      if (!input.value) return null;
      const chosen = new Date(input.value);
      if (wallClock(chosen) !== input.value)
        throw new Error("The clocks go forward that night, and skip that time. Choose another.");
      return chosen.toISOString();
    },
  };
}
