/** Where a tournament stands, in a few lines. */

/** @import { Tournament } from "../api/types.js" */
import { entrantOf, heldUpNotice, nameplate, timeLeftNote } from "../contests/words.js";
import { count } from "../game/words.js";
import { hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { fromNow, hasPassed, moment } from "../ui/moments.js";
import { suitsPeople } from "./pace.js";
import { isFull, kindOf, stateTag } from "./words.js";

/** @param {Tournament} tournament */
export function progressBar({ played, total }) {
  const progress = `${played.toLocaleString("en")} of ${count(total, "match", "matches")} played`;
  const bar = h("progress", { value: played, max: Math.max(total, 1) });
  return h("label", "field", h("span", {}, progress), bar);
}

/** @param {Tournament} tournament */
export function progressOf(tournament) {
  const { winners } = tournament;
  return [
    progressBar(tournament),
    ...winners.map((winner) =>
      h(
        "p",
        "champion",
        icon("trophy"),
        nameplate(entrantOf(tournament, winner)),
        winners.length > 1 ? " shares the win" : " wins",
      ),
    ),
  ];
}

/** @param {Tournament} tournament */
function beforeTheStart(tournament) {
  const { starts_at, uploads_only, turn_seconds, matches_at_once } = tournament;
  const each = `${count(tournament.matches_per_pairing, "match", "matches")} a pairing`;
  const atOnce =
    matches_at_once > 1 ? `up to ${matches_at_once} matches at once` : "one match at a time";
  const start = !starts_at
    ? "It starts when the organiser says so."
    : hasPassed(starts_at)
      ? "It starts as soon as every bot has been checked."
      : ["It starts on ", moment(starts_at), `, ${fromNow(starts_at)}.`];
  return [
    h("p", "deadline", start, isFull(tournament) && " Every place is taken."),
    hint(
      uploads_only
        ? `${each}. The server plays the bots that are handed in, so nobody needs to be there.`
        : `${each}, with ${count(turn_seconds, "second")} for each move. A player has ${atOnce}.`,
    ),
    !uploads_only &&
      !suitsPeople(tournament) &&
      h(
        "p",
        "notice",
        "This pace is meant for programs. If you play by hand, you are likely to run out of time and forfeit.",
      ),
  ];
}

/** @param {Tournament} tournament @param {NonNullable<Tournament["sprt"]>} sprt */
function stoppingRule({ entrants, status }, { llr, lower, upper, elo0, elo1, verdict }) {
  const [first = "the first entrant", second = "the second"] = entrants.map(({ name }) => name);
  const stronger = elo0 ? `more than ${elo0} Elo stronger` : "stronger";
  const question = `whether ${first} is ${stronger} than ${second}`;
  if (verdict) {
    const answer = verdict === "h1" ? `is ${stronger}` : `is not as much as ${elo1} Elo stronger`;
    return `It stopped once the result was clear: ${first} ${answer} than ${second}. The ratings estimate the gap.`;
  }
  if (status === "registering") return `It stops once it is clear ${question}.`;
  if (status !== "running") return `It ended before it was clear ${question}.`;
  const share = Math.floor(100 * Math.min(llr / (llr < 0 ? lower : upper), 0.99));
  return `It stops once it is clear ${question}. It has ${share}% of the evidence that it needs for a ${llr < 0 ? "no" : "yes"}.`;
}

/** @param {Tournament} tournament */
export function tournamentSummary(tournament) {
  const { status, sprt, organiser, reason, round } = tournament;
  return [
    h(
      "p",
      "row",
      stateTag(tournament),
      kindOf(tournament),
      h("span", "hint", "by ", h("bdi", {}, organiser.name)),
    ),
    ...(status === "registering"
      ? beforeTheStart(tournament)
      : round
        ? progressOf(tournament)
        : []),
    !tournament.paused && timeLeftNote(tournament),
    heldUpNotice(tournament),
    tournament.awaits_entrants &&
      h("p", "notice", "Each match that is to be played again waits for both sides to connect."),
    reason === "too_few_entrants" &&
      hint("It was cancelled, because fewer than two could play when it was to start."),
    sprt && hint(stoppingRule(tournament, sprt)),
  ];
}
