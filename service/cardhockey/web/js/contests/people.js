/** Bringing people into a contest by their handles or player ids: as members, or as assistants. */

/** @import { ContestActions } from "./actions.js" */
import { findPlayer } from "../account/finding.js";
import { getOrNull } from "../api/http.js";
import { ensureAccount, readMe, session } from "../api/session.js";
import { ask } from "../ui/asking.js";
import { button, hint, panel } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { field, handleInput } from "../ui/fields.js";
import { copyField } from "../ui/share.js";
import { memberButton } from "./members.js";
import { nameplate } from "./words.js";

/** @param {string} title @param {string} verb @param {string} effect @param {(entrant: string) => unknown} action */
function askForPlayer(title, verb, effect, action) {
  const input = handleInput();
  ask(
    title,
    verb,
    async () => action(`player:${(await findPlayer(input.value)).id}`),
    field("Their handle or player id", input),
    hint(`They find both under Ladders or Tournaments, with “My player id”. ${effect}`),
  );
}

export function playerIdButton() {
  async function show() {
    await ensureAccount();
    const handle = (await readMe())?.handle;
    openDialog(
      "My player id",
      h("div", "share", copyField("Player id", session.player ?? "")),
      hint(
        "Send this to an organiser who wants to invite you, or to make you an assistant. It is no secret. ",
        handle
          ? `Your handle, ${handle}, will do as well.`
          : "A handle will do as well, and you can choose one in Settings.",
      ),
    );
  }
  return button("My player id", show, { look: "small" });
}

/** @param {ContestActions} actions */
export function inviteButton(actions) {
  const invite = () =>
    askForPlayer("Invite a player", "Invite", "They take part once they accept.", (entrant) =>
      actions.post("entrants", { entrants: [entrant] }),
    );
  return button("Invite a player", invite, { look: "small" });
}

export class AssistantsPanel {
  #list = h("ul", "members");
  /** @type {string[]} */
  #named = [];
  #asked = "";

  /** @param {ContestActions} actions @param {string} powers */
  constructor(actions, powers) {
    this.name = (/** @type {string[]} */ assistants) => actions.post("assistants", { assistants });
    const add = () =>
      askForPlayer("Add an assistant", "Add", powers, (entrant) =>
        this.name([...this.#named, entrant]),
      );
    const adding = button("Add an assistant", add, { icon: "plus", look: "small" });
    this.element = panel("Assistants", this.#list, h("div", "beside", adding, hint(powers)));
  }

  /** @param {{assistants?: string[]}} contest @param {AbortSignal} signal */
  async show({ assistants = [] }, signal) {
    if (String(assistants) === this.#asked) return;
    const found = await Promise.all(
      assistants.map((entrant) => getOrNull(`v1/players/${entrant.split(":")[1]}`, signal)),
    );
    // A deleted account could not be named again with the rest.
    const profiles = found.filter(Boolean).map((it) => ({ ...it, entrant: `player:${it.id}` }));
    [this.#asked, this.#named] = [String(assistants), profiles.map(({ entrant }) => entrant)];
    redraw(this.#list, profiles, () =>
      profiles.map((profile) => {
        const remove = () => this.name(this.#named.filter((each) => each !== profile.entrant));
        return h("li", "entry", nameplate(profile), memberButton("Remove", profile, remove));
      }),
    );
  }
}
