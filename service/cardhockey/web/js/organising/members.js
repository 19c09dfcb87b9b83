/** The people in a ladder or a tournament, with how each stands and what can be done for them. */

/** @import { Entrant } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */
import { post } from "../api/http.js";
import { nameplate } from "../tournaments/words.js";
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
    const shown = this.#members.filter(({ name, label }) =>
      folded(`${name} ${label ?? ""}`).includes(wanted),
    );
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
