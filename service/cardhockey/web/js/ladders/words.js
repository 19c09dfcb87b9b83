/** @import { Form, Ladder, Member } from "../api/types.js" */
import { heldUpNotice, timeLeftNote } from "../contests/words.js";
import { GAMES } from "../game/games.js";
import { count } from "../game/words.js";
import { hint, tag } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { fromNow, hasPassed, moment } from "../ui/moments.js";

/** @type {Record<Ladder["status"], Parameters<typeof tag>>} */
const STATES = { open: ["Open", "good"], closing: ["Closing", "waiting"], closed: ["Closed"] };

/** @param {Ladder} ladder */
export const ladderTag = ({ status }) => tag(...STATES[status]);

/** @param {Ladder} ladder */
export const ladderKind = ({ ruleset, member_count }) =>
  `${GAMES[ruleset].name} · ${count(member_count, "member")}`;

/** @param {Form} form */
export const formTags = ({ provisional, faulting }) => [
  provisional && tag("Provisional", "waiting"),
  faulting && tag("Faulting", "bad"),
];

/** The end of a member's extension, if they have one. @param {Ladder} ladder @param {Member | undefined} member */
export const extensionOf = ({ closes_at }, member) =>
  member?.deadline && member.deadline !== closes_at ? member.deadline : null;

/** @param {Ladder} ladder */
function deadline({ status, closes_at, final }) {
  if (!closes_at) return ["It has no deadline yet, and runs until its organiser closes it."];
  if (status === "open") return ["Deadline: ", moment(closes_at), `, ${fromNow(closes_at)}.`];
  const outcome =
    status === "closing"
      ? " The final waits for extensions and for checks."
      : !final && " Fewer than two members had a bot, so there is no final.";
  return ["It closed on ", moment(closes_at), ".", outcome];
}

/** @param {Ladder} ladder @param {Member} [own] */
export function ladderSummary(ladder, own) {
  const extension = extensionOf(ladder, own);
  return [
    h("p", "row", ladderTag(ladder), ladderKind(ladder)),
    h("p", "deadline", deadline(ladder)),
    timeLeftNote(ladder),
    heldUpNotice(ladder),
    extension &&
      !hasPassed(extension) &&
      h(
        "p",
        "notice",
        "You have an extension until ",
        moment(extension),
        `, ${fromNow(extension)}.`,
      ),
  ];
}

/** @param {Ladder} ladder */
export const keptNote = ({ matches_kept_since, created_at }) =>
  matches_kept_since !== created_at &&
  hint(
    "Every match after ",
    moment(matches_kept_since),
    " is kept. Of earlier ones, only some losses are.",
  );

/** @param {number} share From 0 to 1. */
export const percent = (share) => `${Math.round(100 * share)}%`;
