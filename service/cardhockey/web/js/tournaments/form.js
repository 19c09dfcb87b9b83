/** The form for a new tournament. */

/** @import { Visit } from "../router.js" */
import { post } from "../api/http.js";
import { botTiles, ContestForm, numberField } from "../contests/terms.js";
import { go } from "../router.js";
import { hint } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { choices, field, textInput } from "../ui/fields.js";
import { timeField } from "../ui/moments.js";
import { formatFields } from "./format-fields.js";
import { paceFields, PEOPLES_PACE, PROGRAMS_PACE } from "./pace.js";

/** Who takes part beside the server's bots, and the terms that suit them. */
const CROWDS = [
  {
    id: "nobody",
    name: "Nobody",
    matches: 20,
    note: "The server’s bots play each other. It starts at once, unless you set a time.",
  },
  {
    id: "people",
    name: "People",
    matches: 2,
    pace: PEOPLES_PACE,
    uploads_only: false,
    note: "People play by hand in the browser, and are alerted when a match begins. Three missed turns forfeit it.",
  },
  {
    id: "uploads",
    name: "Uploaded bots",
    matches: 20,
    uploads_only: true,
    note: "Members hand in bots, and the server plays them. Choose this for a class: you upload its list next.",
  },
  {
    id: "programs",
    name: "Programs",
    matches: 10,
    pace: PROGRAMS_PACE,
    note: "Members’ programs connect from their own machines. Members can hand in a bot instead.",
  },
];

/** @param {Visit} visit */
export function newTournamentScreen({ signal }) {
  let [crowd] = CROWDS;
  const onOpened = (/** @type {boolean} */ open) => open && crowd.id === "nobody" && suit("people");
  const form = new ContestForm("tournament", { value: "House Cup" }, onOpened);
  const matches = numberField("Matches a pairing", crowd.matches, { min: 2, step: 2 });
  const seed = textInput({ placeholder: "Random" });
  const [format, start] = [formatFields(), timeField("Start by itself at")];
  const bots = botTiles("This server’s bots, in the order of their seeding", () => ({
    checked: true,
  }));
  const pace = paceFields(PEOPLES_PACE);
  const [seedField, note] = [field("Seed", seed), hint()];
  const crowds = choices("Who else takes part", CROWDS, crowd.id, (id) => {
    suit(id);
    form.access.setOpen(id === "people" || id === "programs");
  });

  /** @param {string} id */
  function suit(id) {
    crowd = CROWDS.find((each) => each.id === id) ?? crowd;
    for (const radio of crowds.getElementsByTagName("input")) radio.checked = radio.value === id;
    matches.suggest(crowd.matches);
    if (crowd.pace) pace.suggest(crowd.pace);
    set(pace.element, { hidden: !crowd.pace, disabled: !crowd.pace });
    seedField.hidden = Boolean(crowd.pace); // whoever plays remotely gets fresh deals
    fill(note, crowd.note);
  }

  async function create() {
    const entrants = bots.read();
    const terms = {
      matches_per_pairing: matches.read(),
      starts_at: start.read(),
      uploads_only: crowd.uploads_only,
      ...(crowd.pace ? pace.read() : { seed: seed.value.trim() || null }),
      ...format.read(),
    };
    if (terms.format === "head_to_head" && entrants.length > 2)
      throw new Error("Head to head takes two entrants. Choose no more than two bots.");
    const open = form.access.read().registration === "open";
    // With only bots in it the server would start it, before anyone had been invited.
    const botsLater = crowd.pace && !open && entrants.length > 0;
    const id = await form.create({ ...terms, entrants: botsLater ? [] : entrants }, signal);
    if (botsLater) await post(`v1/tournaments/${id}/entrants`, { entrants }, signal);
    go(`#/${open || crowd.id === "nobody" ? "tournament" : "organise"}/${id}`);
  }

  suit(crowd.id);
  return form.page(create, {
    terms: [format.element, h("div", "fields", matches.element, seedField), start.element],
    players: [bots.element, h("div", "field in-pairs", crowds, note), pace.element],
  });
}
