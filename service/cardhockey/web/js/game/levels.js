/** Choosing how well the bots play. The choice is remembered on this device. */

import { session } from "../api/session.js";
import { recall, remember } from "../api/storage.js";
import { hint } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { choices } from "../ui/fields.js";

const FIRST_LEVEL = "greedy";

/** @type {Map<string, string>} */
const REPUTATIONS = new Map([
  ["random", "Beginner: plays any card at all."],
  ["greedy", "Easy: scores when it can, and never defends."],
  ["counter", "Hard: counts the cards and gives little away."],
  ["expert", "Hardest: works out what you hold."],
]);

export function botLevel() {
  return session.catalog.bots.find(({ id }) => id === recall("level"))?.id ?? FIRST_LEVEL;
}

export function levelChooser() {
  const reputation = () => REPUTATIONS.get(botLevel()) ?? "A guest bot on this server.";
  const note = hint(reputation());
  const levels = session.catalog.bots.map(({ id, name }) => ({ id, name }));
  const chooser = choices("Bots’ level", levels, botLevel(), (id) => {
    remember("level", id);
    fill(note, reputation());
  });
  return h("div", "field", chooser, note);
}
