/** The people in a ladder or a tournament, with how each stands and what can be done for them. */

/** @import { Entrant } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */
import { post } from "../api/http.js";
import { fullName, nameplate } from "../tournaments/words.js";
import { ask } from "../ui/asking.js";
import { button, hint } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { h, redraw, set } from "../ui/dom.js";
import { field, textInput } from "../ui/fields.js";
import { openSignInLink } from "./tokens.js";

/** @typedef {{tags: Child[], notes?: Child[], actions?: Child[]}} Details */

const SEARCHABLE_FROM = 12;

/** Without case or accents. @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** Each row has the same buttons, so their names say whose they are. @param {string} label @param {Entrant} member @param {() => unknown} action */
export const memberButton = (label, { name }, action) =>
  set(button(label, action, { look: "small" }), { "aria-label": `${label}: ${name}` });

/** @param {string} path @param {Entrant} member */
export const signInLinkButton = (path, member) =>
  member.label && memberButton("Link", member, () => openSignInLink(path, member.entrant));

/** @param {string} path @param {Entrant} member @param {string} consequence @param {() => unknown} refresh */
export function withdrawButton(path, member, consequence, refresh) {
  return memberButton("Withdraw", member, async () => {
    if (!(await confirmed(`Withdraw ${member.name}?`, consequence, "Withdraw"))) return;
    await post(`${path}/withdraw`, { entrant: member.entrant });
    await refresh();
  });
}

/** @param {string} path @param {Entrant} member @param {() => unknown} refresh */
export function recordButtons(path, member, refresh) {
  const { entrant, name, label } = member;
  function rename() {
    const input = textInput({ value: name, required: true });
    const save = async () => {
      await post(`${path}/rename`, { entrant, name: input.value });
      await refresh();
    };
    ask(`Rename ${name}`, "Save", save, field("Public name", input), hint("Everyone sees it."));
  }
  async function erase() {
    const consequence = label
      ? "Their label and real name go for good. So do their account and bots, unless another ladder or tournament has them. Results stay."
      : "They leave, and their source is no longer kept for you. Results stay.";
    if (!(await confirmed(`Erase ${fullName(member)}?`, consequence, "Erase"))) return;
    await post(`${path}/erase`, { entrant });
    await refresh();
  }
  return entrant.startsWith("player:")
    ? [memberButton("Rename", member, rename), memberButton("Erase", member, erase)]
    : [];
}

/** @template {Entrant} Member */
export class MemberList {
  #wanted = textInput({ type: "search", oninput: () => this.#draw() });
  #search = field("Find by name or label", this.#wanted);
  #list = h("div");
  element = h("div", "stack", this.#search, this.#list);
  /** @type {Member[]} */
  #members = [];
  /** @type {unknown} */
  #facts;

  /** @param {(member: Member) => Details} details @param {string} empty */
  constructor(details, empty) {
    this.details = details;
    this.empty = empty;
  }

  /** @param {Member[]} members @param {unknown} [facts] Whatever else their details depend on. */
  show(members, facts) {
    [this.#members, this.#facts] = [members, facts];
    this.#search.hidden = members.length < SEARCHABLE_FROM && !this.#wanted.value;
    this.#draw();
  }

  #draw() {
    const wanted = folded(this.#wanted.value);
    const shown = this.#members.filter((member) => folded(fullName(member)).includes(wanted));
    redraw(this.#list, [shown, this.#facts, Boolean(wanted)], () =>
      shown.length
        ? h(
            "ul",
            "members",
            shown.map((member) => this.#row(member)),
          )
        : hint(wanted ? "Nobody has that name or label." : this.empty),
    );
  }

  /** @param {Member} member */
  #row(member) {
    const { tags, notes = [], actions = [] } = this.details(member);
    return h(
      "li",
      "entry",
      h(
        "div",
        "entry-main",
        h("div", "row", nameplate(member), tags),
        notes.map((note) => note && h("small", {}, note)),
      ),
      h("div", "row", actions),
    );
  }
}
