/** The form for a new tournament. */

/** @import { Visit } from "../router.js" */
import { post } from "../api/http.js";
import { ensureAccount, session } from "../api/session.js";
import { GAMES, RULESETS } from "../game/games.js";
import { go } from "../router.js";
import { FORMATS } from "../tournaments/words.js";
import { form, hint, page, panel } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { choices, field, named, textInput, toggle } from "../ui/fields.js";

/** @param {Visit} visit */
export function organiseScreen({ signal }) {
  const { bots } = session.catalog;
  const terms = {
    ruleset: String(RULESETS[0]),
    format: "round_robin",
    registration: "invited",
    visibility: "unlisted",
  };
  const name = textInput({ value: "House Cup", required: true });
  const matches = h("input", { type: "number", value: 20, min: 2, step: 2, required: true });
  const seed = textInput({ placeholder: "Random" });
  const boxes = bots.map(({ id }) =>
    h("input", { type: "checkbox", value: `bot:${id}`, checked: true }),
  );
  const tiles = bots.map((bot, index) =>
    h(
      "label",
      "choice",
      boxes[index],
      h("img", { src: bot.image, alt: "" }),
      h("span", {}, bot.name),
    ),
  );

  async function create() {
    await ensureAccount();
    const entrants = boxes.filter((box) => box.checked).map((box) => box.value);
    const body = {
      ...terms,
      name: name.value,
      entrants,
      matches_per_pairing: matches.valueAsNumber,
      seed: seed.value.trim() || undefined,
    };
    go(`#/tournament/${(await post("v1/tournaments", body, signal)).id}`);
  }

  const games = RULESETS.map((id) => ({ id, name: GAMES[id].name }));
  return page(
    "New tournament",
    null,
    form(
      "Create tournament",
      create,
      h(
        "div",
        "columns",
        panel(
          "Terms",
          field("Name", name),
          choices("Game", games, terms.ruleset, (id) => (terms.ruleset = id)),
          choices("Format", named(FORMATS), terms.format, (id) => (terms.format = id)),
          h("div", "fields", field("Matches a pairing", matches), field("Seed", seed)),
        ),
        panel(
          "Entrants",
          h("fieldset", {}, h("legend", {}, "This server’s bots"), h("div", "tiles", tiles)),
          toggle(
            "Open registration",
            "Others’ bots can enter until you start it",
            false,
            (on) => (terms.registration = on ? "open" : "invited"),
          ),
          toggle(
            "List it publicly",
            "Otherwise only its link leads to it",
            false,
            (on) => (terms.visibility = on ? "public" : "unlisted"),
          ),
          hint(
            "Without open registration it starts at once. Head to head takes exactly two entrants.",
          ),
        ),
      ),
    ),
  );
}
