/** @import { Entrant, Tournament } from "../api/types.js" */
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

/** @param {Entrant} entrant */
export function nameplate({ name, label, avatar: picture }) {
  return h(
    "span",
    "who",
    avatar(picture),
    h("bdi", {}, label && label !== name ? `${name} (${label})` : name),
  );
}
