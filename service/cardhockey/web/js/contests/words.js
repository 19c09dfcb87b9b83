/** Who is who in a contest, which is a ladder or a tournament, and how they are named. */

/** @import { AnyOf, Api, Entrant, Estimate } from "../api/types.js" */
import { session } from "../api/session.js";
import { count } from "../game/words.js";
import { avatar } from "../ui/art.js";
import { hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { duration } from "../ui/moments.js";

/** @typedef {"ladder" | "tournament"} Kind */
/** @typedef {AnyOf<Api["Ladder" | "LadderSummary" | "Tournament" | "TournamentSummary"]>} Contest */

/** @param {Contest} contest */
export const isOrganiser = ({ organiser }) =>
  (typeof organiser === "string" ? organiser : organiser.id) === session.player;

/** @param {Contest} contest */
export const isStaff = (contest) =>
  isOrganiser(contest) || Boolean(contest.assistants?.includes(`player:${session.player}`));

/** Whom the viewer acts for: their team, or else themselves. @param {Contest} contest */
export const ownEntrant = ({ own_team }) => own_team ?? `player:${session.player}`;

/** @param {Contest} contest @returns {(row: {entrant: string}) => boolean} */
export const isViewerIn = (contest) => (row) => row.entrant === ownEntrant(contest);

/** @typedef {Pick<Entrant, "name" | "avatar"> & Partial<Pick<Entrant, "label" | "real_name">>} Person */

/** @param {Person} person */
export function fullName({ name, label, real_name }) {
  const known = [...new Set([label, real_name])].filter((each) => each && each !== name);
  return known.length ? `${name} (${known.join(", ")})` : name;
}

/** @param {Person} person */
export const nameplate = (person) =>
  h("span", "who", avatar(person.avatar), h("bdi", {}, fullName(person)));

/** A name that leads to how the entrant has played there. @param {string} page The contest's. @param {Person & {entrant: string}} person */
export const entrantLink = (page, person) =>
  h("a", { class: "entrant", href: `${page}?entrant=${person.entrant}` }, nameplate(person));

/** One who has left a ladder is no longer in its standings. @param {Contest} contest @param {string} id @returns {Person & {entrant: string}} */
export function entrantOf({ entrants, standings = [] }, id) {
  const known = [...(entrants ?? standings)].find(({ entrant }) => entrant === id);
  return known ?? { entrant: id, name: "Former member", avatar: "robot" };
}

/** @param {Contest} contest */
export const heldUpNotice = ({ held_up }) =>
  held_up && h("p", "notice", `Bots cannot play just now. ${held_up}`);

/** Such as "1,200 matches, about 5 minutes". @param {Estimate} estimate */
export function workOf({ matches_left, seconds_left }) {
  const matches = count(matches_left, "match", "matches");
  if (seconds_left === null) return matches;
  const minutes = Math.round(seconds_left / 60);
  return `${matches}, ${minutes ? "about " : ""}${duration(minutes)}`;
}

/** @param {{estimate: Estimate}} contest */
export const timeLeftNote = ({ estimate }) =>
  Boolean(estimate.seconds_left) && hint(`Left to play: ${workOf(estimate)}.`);
