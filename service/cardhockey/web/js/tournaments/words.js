/** @import { Entrant, Tournament } from "../api/types.js" */
import { session } from "../api/session.js";
import { GAMES } from "../game/games.js";
import { avatar } from "../ui/art.js";
import { h } from "../ui/dom.js";

/** @type {Record<string, string>} */
export const FORMATS = {
  round_robin: "Round robin",
  swiss: "Swiss",
  knockout: "Knockout",
  head_to_head: "Head to head",
};

const STATES = {
  registering: "Registering",
  running: "Running",
  finished: "Finished",
  cancelled: "Cancelled",
};

/** @param {Tournament} tournament */
export function stateTag({ status, paused }) {
  const state = paused && status === "running" ? "Paused" : STATES[status];
  return h("span", { class: "tag", "data-state": state.toLowerCase() }, state);
}

/** @param {Tournament} tournament */
export const kindOf = ({ format, ruleset }) =>
  `${FORMATS[format] ?? format} · ${GAMES[ruleset].name}`;

/** @param {Tournament} tournament @param {string} id @returns {Entrant} */
export function entrantOf(tournament, id) {
  return (
    tournament.entrants.find(({ entrant }) => entrant === id) ?? {
      entrant: id,
      name: id,
      avatar: "robot",
      label: null,
    }
  );
}

/** @param {Tournament} tournament @param {string} id */
export const statusOf = ({ entrants }, id) =>
  entrants.find(({ entrant }) => entrant === id)?.status;

/** @param {Tournament} tournament */
export const isOver = ({ status }) => status === "finished" || status === "cancelled";

/** @param {Entrant} entrant */
export const isViewer = ({ entrant }) => entrant === `player:${session.player}`;

/** @param {Entrant} entrant */
export function fullName({ name, label, real_name }) {
  const known = [...new Set([label, real_name])].filter((each) => each && each !== name);
  return known.length ? `${name} (${known.join(", ")})` : name;
}

/** @param {{held_up?: string | null}} contest */
export const heldUpNotice = ({ held_up }) =>
  held_up && h("p", "notice", `Bots cannot play just now. ${held_up}`);

/** @param {Entrant} entrant */
export const nameplate = (entrant) =>
  h("span", "who", avatar(entrant.avatar), h("bdi", {}, fullName(entrant)));
