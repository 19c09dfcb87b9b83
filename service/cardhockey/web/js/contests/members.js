/** The people in a contest, with how each stands and what can be done for them. */

/** @import { Entrant, Entry } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { ContestActions } from "./actions.js" */
/** @import { Contest } from "./words.js" */
import { ask } from "../ui/asking.js";
import { button, entryRow, hint, list } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { h, redraw, set } from "../ui/dom.js";
import { field, textInput } from "../ui/fields.js";
import { openSignInLink } from "./links.js";
import { fullName, isOrganiser, nameplate } from "./words.js";

/** @typedef {Entrant & Pick<Entry, "students" | "is_team"> & {status: string}} Member */
/** @typedef {{tags: Child[], notes?: Child[], actions?: Child[], below?: Child}} Details */

const SEARCHABLE_FROM = 12;

/** Without case or accents. @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** Each row has the same buttons, so their names say whose they are. @param {string} label @param {{name: string}} member @param {() => unknown} action */
export const memberButton = (label, { name }, action) =>
  set(button(label, action, { look: "small" }), { "aria-label": `${label}: ${name}` });

/**
 * The buttons in a member's row that either kind of contest has.
 * @param {Contest} contest
 * @param {Member} member
 * @param {ContestActions} actions
 * @param {string | false} withdrawal What follows from one, if it is still possible.
 */
export function staffButtons(contest, member, actions, withdrawal) {
  const { entrant, name, label, status } = member;
  async function withdraw() {
    if (await confirmed(`Withdraw ${name}?`, String(withdrawal), "Withdraw"))
      await actions.post("withdraw", { entrant });
  }
  function rename() {
    const input = textInput({ value: name, required: true });
    const save = () => actions.post("rename", { entrant, name: input.value });
    ask(`Rename ${name}`, "Save", save, field("Public name", input), hint("Everyone sees it."));
  }
  async function erase() {
    const consequence = label
      ? `${member.is_team ? "The team’s students are erased too. " : ""}Their label and real name go for good. So do their account and bots, unless another contest has them. Results stay.`
      : "They leave, and their source is no longer kept for you. Results stay.";
    if (await confirmed(`Erase ${fullName(member)}?`, consequence, "Erase"))
      await actions.post("erase", { entrant });
  }
  const isIn = status !== "withdrawn";
  const isPlayer = entrant.startsWith("player:");
  return [
    isIn &&
      label &&
      !member.is_team &&
      memberButton("Link", member, () => openSignInLink(actions.path, entrant)),
    isIn && isOrganiser(contest) && withdrawal && memberButton("Withdraw", member, withdraw),
    isPlayer && memberButton("Rename", member, rename),
    isPlayer && memberButton("Erase", member, erase),
  ];
}

/** @param {ContestActions} actions */
export const hideNamesButton = (actions) =>
  actions.button("Hide all names", "hide-names", {
    warning:
      "Everyone from the class list gets a name like Entrant 7, and so do late students. You still see who they are.",
  });

/** @template {Member} M */
export class MemberList {
  #wanted = textInput({ type: "search", oninput: () => this.#draw() });
  #search = field("Find by name or label", this.#wanted);
  #list = h("div");
  element = h("div", "stack", this.#search, this.#list);
  /** @type {M[]} */
  #members = [];
  /** @type {unknown} */
  #facts;

  /** @param {(member: M) => Details} details @param {string} empty */
  constructor(details, empty) {
    this.details = details;
    this.empty = empty;
  }

  /** @param {M[]} members @param {unknown} [facts] Whatever else their details depend on. */
  show(members, facts) {
    [this.#members, this.#facts] = [members, facts];
    this.#search.hidden = members.length < SEARCHABLE_FROM && !this.#wanted.value;
    this.#draw();
  }

  #draw() {
    const wanted = folded(this.#wanted.value);
    const shown = this.#members.filter((member) =>
      folded([fullName(member), ...member.students.map(({ label }) => label)].join(" ")).includes(
        wanted,
      ),
    );
    const none = hint(wanted ? "Nobody has that name or label." : this.empty);
    const rows = () => shown.map((member) => this.#row(member));
    redraw(
      this.#list,
      [shown, this.#facts, Boolean(wanted)],
      () => list("members", rows()) || none,
    );
  }

  /** @param {M} member */
  #row(member) {
    const { tags, notes = [], actions = [], below } = this.details(member);
    const heading = h("span", "row", nameplate(member), tags);
    const remarks = notes.map((note) => note && h("small", {}, note));
    return entryRow(null, [heading, ...remarks], h("div", "row", actions), below);
  }
}
