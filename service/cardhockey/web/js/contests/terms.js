/** The form for a new contest, with the terms that either kind has. */

/** @import { Children, Props } from "../ui/dom.js" */
/** @import { Kind } from "./words.js" */
import { signInAddress } from "../account/addresses.js";
import { ensureSecured } from "../account/securing.js";
import { post } from "../api/http.js";
import { session } from "../api/session.js";
import { GAMES, RULESETS } from "../game/games.js";
import { formWithErrors } from "../ui/asking.js";
import { hint, page, panel } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { choices, field, textInput, toggle } from "../ui/fields.js";

/** The order of the seeding. The server's hosted bots follow, as nothing is known of them. */
export const STRONGEST_FIRST = ["expert", "counter", "greedy", "random"];

/** @param {string} label @param {number | null} value @param {Props} limits */
export function numberField(label, value, limits) {
  const input = h("input", { type: "number", value, required: value !== null, ...limits });
  return {
    element: field(label, input),
    /** A value that the person has typed stays. @param {number} better */
    suggest: (better) => void (input.defaultValue = String(better)),
    read: () => (input.value ? input.valueAsNumber : undefined),
  };
}

function gameFields() {
  let [ruleset] = RULESETS;
  /** @type {Record<string, boolean>} */
  let options = {};
  const switches = h("div", "stack");
  /** @param {string} chosen */
  function choose(chosen) {
    [ruleset, options] = [RULESETS.find((id) => id === chosen) ?? ruleset, {}];
    fill(
      switches,
      GAMES[ruleset].options.map(({ id, name, detail }) =>
        toggle(name, detail, false, (on) => (options[id] = on)),
      ),
    );
  }
  choose(ruleset);
  const games = RULESETS.map((id) => ({ id, name: GAMES[id].name }));
  return {
    element: h("div", "stack", choices("Game", games, ruleset, choose), switches),
    read: () => ({ ruleset, options }),
  };
}

/** @param {HTMLElement} control @param {boolean} on */
function flip(control, on) {
  for (const input of control.getElementsByTagName("input")) input.checked = on;
}

/** A private contest has no page on which a stranger could enter. @param {(open: boolean) => void} [onOpened] */
function accessFields(onOpened) {
  const terms = { registration: "invited", visibility: "unlisted" };
  /** @param {string} visibility */
  function show(visibility) {
    terms.visibility = visibility;
    flip(listing, visibility === "public");
    flip(hiding, visibility === "private");
  }
  /** @param {boolean} open */
  function setOpen(open) {
    terms.registration = open ? "open" : "invited";
    flip(opening, open);
    if (open && terms.visibility === "private") show("unlisted");
  }
  const opening = toggle("Open registration", "Anyone with its link can enter", false, (on) => {
    setOpen(on);
    onOpened?.(on);
  });
  const listing = toggle("List it publicly", "Otherwise only its link leads to it", false, (on) =>
    show(on ? "public" : "unlisted"),
  );
  const hiding = toggle("Private", "Only members and staff see it and its matches", false, (on) => {
    show(on ? "private" : "unlisted");
    if (!on || terms.registration !== "open") return;
    setOpen(false);
    onOpened?.(false);
  });
  return { element: h("div", "stack", opening, listing, hiding), read: () => terms, setOpen };
}

/** @param {string} legend @param {(id: string) => Record<string, boolean> | null} offer A bot's checkbox, or null to leave it out. */
export function botTiles(legend, offer) {
  const place = (/** @type {{id: string}} */ { id }) =>
    STRONGEST_FIRST.includes(id) ? STRONGEST_FIRST.indexOf(id) : STRONGEST_FIRST.length;
  const bots = session.catalog.bots
    .toSorted((one, other) => place(one) - place(other))
    .flatMap((bot) => {
      const props = offer(bot.id);
      return props ? { ...bot, box: h("input", { type: "checkbox", ...props }) } : [];
    });
  const tiles = bots.map(({ box, image, name }) =>
    h("label", "choice", box, h("img", { src: image, alt: "" }), h("span", {}, name)),
  );
  return {
    element: h("fieldset", {}, h("legend", {}, legend), h("div", "tiles", tiles)),
    read: () => bots.filter(({ box }) => box.checked).map(({ id }) => `bot:${id}`),
  };
}

export class ContestForm {
  #game = gameFields();

  /** @param {Kind} kind @param {Props} naming For the name's field. @param {(open: boolean) => void} [onOpened] */
  constructor(kind, naming, onOpened) {
    this.kind = kind;
    this.name = textInput({ ...naming, required: true });
    this.access = accessFields(onOpened);
  }

  /** @param {object} own The terms that only this kind has. @param {AbortSignal} signal @returns {Promise<string>} Its id. */
  async create(own, signal) {
    const common = { name: this.name.value, ...this.#game.read(), ...this.access.read() };
    const why = `An organiser needs a way back in. Without one, clearing this browser would lose you the ${this.kind} and its results.`;
    if (!(await ensureSecured(why)))
      throw new Error(`The ${this.kind} is not created until your account is secured.`);
    return (await post(`v1/${this.kind}s`, { ...common, ...own }, signal)).id;
  }

  /** @param {() => unknown} submit @param {{terms: Children, players: Children, note?: Children}} own This kind's fields. */
  page(submit, { terms, players, note }) {
    const columns = h(
      "div",
      "columns",
      panel("Terms", field("Name", this.name), this.#game.element, terms),
      panel("Who plays", players, this.access.element, note),
    );
    return page(
      `New ${this.kind}`,
      null,
      !session.player &&
        hint("If you have an account, ", h("a", { href: signInAddress() }, "sign in"), " first."),
      formWithErrors(`Create ${this.kind}`, submit, columns),
    );
  }
}
