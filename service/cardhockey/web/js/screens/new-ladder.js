/** The form for a new ladder. */

/** @import { Visit } from "../router.js" */
import { post } from "../api/http.js";
import { ensureAccount } from "../api/session.js";
import { accessFields, botTiles, gameFields, STRONGEST_FIRST } from "../organising/terms.js";
import { go } from "../router.js";
import { patientForm } from "../ui/asking.js";
import { hint, page, panel } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { field, textInput } from "../ui/fields.js";
import { timeField } from "../ui/moments.js";

/** @param {Visit} visit */
export function newLadderScreen({ signal }) {
  const name = textInput({ placeholder: "Bots 101", required: true });
  const [game, access, deadline] = [gameFields(), accessFields(), timeField("Deadline")];
  const house = botTiles("House bots to measure against", (id) =>
    STRONGEST_FIRST.includes(id) ? { checked: id !== "expert", disabled: id === "greedy" } : null,
  );

  async function create() {
    const terms = {
      name: name.value,
      closes_at: deadline.read(),
      house_bots: house.read(),
      ...game.read(),
      ...access.read(),
    };
    await ensureAccount();
    go(`#/organise-ladder/${(await post("v1/ladders", terms, signal)).id}`);
  }

  return page(
    "New ladder",
    null,
    patientForm(
      "Create ladder",
      create,
      h(
        "div",
        "columns",
        panel(
          "Terms",
          field("Name", name),
          game.element,
          deadline.element,
          hint(
            "At the deadline, everyone’s last version plays in a final. You can set or move it later.",
          ),
        ),
        panel(
          "Members",
          house.element,
          hint("Greedy always plays, and is rated zero. Expert’s matches are slow."),
          access.element,
          hint("For a class, leave both off. You upload the class list next."),
        ),
      ),
    ),
  );
}
