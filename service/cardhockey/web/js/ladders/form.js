/** The form for a new ladder. */

/** @import { Visit } from "../router.js" */
import { botTiles, ContestForm, STRONGEST_FIRST } from "../contests/terms.js";
import { go } from "../router.js";
import { hint } from "../ui/controls.js";
import { timeField } from "../ui/moments.js";

/** @param {Visit} visit */
export function newLadderScreen({ signal }) {
  const form = new ContestForm("ladder", { placeholder: "Bots 101" });
  const deadline = timeField("Deadline");
  const house = botTiles("House bots to measure against", (id) =>
    STRONGEST_FIRST.includes(id) ? { checked: id !== "expert", disabled: id === "greedy" } : null,
  );

  async function create() {
    const terms = { closes_at: deadline.read(), house_bots: house.read() };
    go(`#/organise-ladder/${await form.create(terms, signal)}`);
  }

  const ending =
    "At the deadline, everyone’s last version plays in a final. You can set or move it later.";
  return form.page(create, {
    terms: [deadline.element, hint(ending)],
    players: [
      house.element,
      hint("Greedy always plays, and is rated zero. Expert’s matches are slow."),
    ],
    note: hint("For a class, leave both off. You upload the class list next."),
  });
}
