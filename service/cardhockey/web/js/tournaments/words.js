/** @import { Tournament } from "../api/types.js" */
import { GAMES } from "../game/games.js";
import { tag } from "../ui/controls.js";

/** @type {Record<string, string>} */
export const FORMATS = {
  round_robin: "Round robin",
  swiss: "Swiss",
  knockout: "Knockout",
  head_to_head: "Head to head",
};

/** @type {Record<Tournament["status"], Parameters<typeof tag>>} */
const STATES = {
  registering: ["Registering", "waiting"],
  running: ["Running", "good"],
  finished: ["Finished"],
  cancelled: ["Cancelled"],
};

/** @param {Tournament} tournament */
export const stateTag = ({ status, paused }) =>
  paused && status === "running" ? tag("Paused", "waiting") : tag(...STATES[status]);

/** @param {Tournament} tournament */
export const kindOf = ({ format, ruleset }) =>
  `${format === "panel" ? "Against a panel" : FORMATS[format]} · ${GAMES[ruleset].name}`;

/** @param {Tournament} tournament @param {string} id */
export const statusOf = ({ entrants }, id) =>
  entrants.find(({ entrant }) => entrant === id)?.status;

/** @param {Tournament} tournament */
export const isOver = ({ status }) => status === "finished" || status === "cancelled";

/** An invitation keeps a place. @param {Tournament} tournament */
export const isFull = ({ entrants, max_entrants }) => entrants.length >= max_entrants;
