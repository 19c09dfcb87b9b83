/** The ways in which an organiser brings people into a ladder or a tournament. */

/** @import { Entrant } from "../api/types.js" */
import { post } from "../api/http.js";
import { ensureAccount, session } from "../api/session.js";
import { ask } from "../ui/asking.js";
import { button, hint, panel } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, textInput } from "../ui/fields.js";
import { actionsOn } from "./actions.js";
import { rosterDropZone } from "./roster.js";
import { tokensButton } from "./tokens.js";

/** @param {string} title @param {string} verb @param {string} effect @param {(entrant: string) => unknown} action */
export function askForPlayer(title, verb, effect, action) {
  const input = textInput({ required: true, spellcheck: "false", autocapitalize: "off" });
  const entrant = () => `player:${input.value.match(/([\w-]+)\W*$/)?.[1].toLowerCase() ?? "-"}`;
  ask(
    title,
    verb,
    () => action(entrant()),
    field("Their player id", input),
    hint(`They find it under Ladders, with “My player id”. ${effect}`),
  );
}

export function playerIdButton() {
  async function show() {
    await ensureAccount();
    const input = textInput({
      value: session.player,
      readonly: true,
      onfocus: () => input.select(),
    });
    openDialog(
      "My player id",
      field("Player id", input),
      hint(
        "Send this to an organiser who wants to invite you, or to make you an assistant. It is no secret.",
      ),
    );
  }
  return button("My player id", show, { look: "small" });
}

/** An organiser who has never opened Settings cannot know what clearing the browser would cost. */
export const keyWarning = () =>
  hint(
    "There is no password: your browser holds the key to this page. So that you cannot lose it, ",
    h("a", { href: "#/settings" }, "put your account on a second device"),
    ".",
  );

export class ClassPanel {
  #tokens;
  #entering;

  /** @param {string} path The event's. @param {() => unknown} refresh @param {AbortSignal} signal */
  constructor(path, refresh, signal) {
    const invite = () =>
      askForPlayer(
        "Invite a player",
        "Invite",
        "They take part once they accept.",
        async (entrant) => {
          await post(`${path}/entrants`, { entrants: [entrant] });
          await refresh();
        },
      );
    this.#entering = h(
      "div",
      "stack",
      rosterDropZone(path, refresh, signal),
      h(
        "div",
        "beside",
        button("Invite a player", invite, { look: "small" }),
        hint("For someone who has an account already."),
      ),
    );
    const advice = hint("Send each student the link in their row of this file. It signs them in.");
    const warning =
      "Everyone from the class list gets a name like Entrant 7, and so do late students. You still see who they are.";
    this.#tokens = h(
      "div",
      "stack",
      h("div", "beside", tokensButton(path), advice),
      h("div", "row", actionsOn(path, refresh)("Hide all names", "hide-names", { warning })),
    );
    this.element = panel("The class", this.#entering, this.#tokens);
  }

  /** @param {Entrant[]} members @param {boolean} open Whether anyone more can enter. */
  show(members, open) {
    this.#entering.hidden = !open;
    this.#tokens.hidden = !members.some(({ label }) => label);
    this.element.hidden = this.#entering.hidden && this.#tokens.hidden;
  }
}
