/** The form for a new ladder. */

/** @import { Submission } from "../api/types.js" */
/** @import { Visit } from "../router.js" */
import { get } from "../api/http.js";
import { session } from "../api/session.js";
import { botTiles, ContestForm, STRONGEST_FIRST } from "../contests/terms.js";
import { go } from "../router.js";
import { hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { toggle } from "../ui/fields.js";
import { dateAndTime, timeField } from "../ui/moments.js";

/** The organiser's own uploads, for grades to be measured against. @param {AbortSignal} signal */
async function baselineFields(signal) {
  /** @type {{items: Submission[]}} */
  const { items } = session.player ? await get("v1/me/submissions", signal) : { items: [] };
  /** @type {Set<string>} */
  const chosen = new Set();
  const switches = items
    .filter(({ status }) => status === "accepted")
    .map(({ id, name, created_at }) =>
      toggle(name, dateAndTime(created_at), false, (on) =>
        on ? chosen.add(id) : chosen.delete(id),
      ),
    );
  const about = switches.length
    ? "Grades give a score against each house bot, and against these uploads of yours. Their source stays private."
    : "Grades give a score against each house bot. To add a bot of your own, upload it first.";
  return { element: h("div", "stack", hint(about), switches), read: () => [...chosen] };
}

/** @param {Visit} visit */
export async function newLadderScreen({ signal }) {
  const baselines = await baselineFields(signal);
  const form = new ContestForm("ladder", { placeholder: "Bots 101" });
  const deadline = timeField("Deadline");
  const house = botTiles("House bots to measure against", (id) =>
    STRONGEST_FIRST.includes(id) ? { checked: id !== "expert", disabled: id === "greedy" } : null,
  );

  async function create() {
    const terms = { closes_at: deadline.read(), house_bots: house.read() };
    const uploads = baselines.read();
    if (uploads.length) Object.assign(terms, { baselines: [...terms.house_bots, ...uploads] });
    go(`#/organise-ladder/${await form.create(terms, signal)}`);
  }

  const ending =
    "At the deadline, everyone’s last version plays in a final. You can set or move it later.";
  return form.page(create, {
    terms: [deadline.element, hint(ending)],
    players: [
      house.element,
      hint("Greedy always plays, and is rated zero. Expert’s matches are slow."),
      baselines.element,
    ],
    note: hint("For a class, leave registration closed. You upload the class list next."),
  });
}
