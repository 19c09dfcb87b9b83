/** The server writes for programmers, but some of its sentences hold facts that anyone needs. */

/** Words that only the API uses, and what the page calls the same things. @type {[RegExp, string][]} */
const TRANSLATIONS = [
  [/\bsubmission/g, "bot"],
  [/\bround_robin\b/g, "round robin"],
  [/\bhead_to_head\b/g, "head-to-head"],
  [/\bswiss\b/g, "Swiss"],
];

/** Names of fields, flags, routes and entrants, ids, and the words of HTTP and JSON. */
const JARGON =
  /[a-z]_[a-z]|`|--\w|\?\w+=|\/v1|\b(bot|player):\S|\b[a-z2-7]{20}\b|\b(id|json|null|body|field|status|token|ruleset|utc|elo[01]|expected|required)\b/i;
/** What a person wrote, such as a column's heading, may look like anything. */
const QUOTED = /(?<!\w)(['"]).*?\1(?!\w)/g;

/** Those sentences of the server's that a player can follow, or "". @param {string} [text] */
export function plainPart(text = "") {
  return TRANSLATIONS.reduce((said, [word, plain]) => said.replace(word, plain), text)
    .split(/(?<=\.)\s+(?=[A-Z])/)
    .filter((sentence) => sentence && !JARGON.test(sentence.replace(QUOTED, "")))
    .map((sentence) => sentence[0].toUpperCase() + sentence.slice(1).replace(/\.?$/, "."))
    .join(" ");
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 90) return seconds === 1 ? "a second" : `${seconds} seconds`;
  const minutes = Math.ceil(seconds / 60);
  return minutes < 90 ? `${minutes} minutes` : `${Math.ceil(minutes / 60)} hours`;
}
