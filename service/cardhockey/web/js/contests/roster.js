/** Entering a class from its list, after a look at how it is read. */

/** @import { Api } from "../api/types.js" */
/** @import { ContestActions } from "./actions.js" */
import { post, withQuery } from "../api/http.js";
import { count } from "../game/words.js";
import { ErrorLine } from "../ui/asking.js";
import { button, dataTable, hint, notes } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h, set } from "../ui/dom.js";
import { dropZone } from "../ui/dropzone.js";
import { field, named, select, textInput, toggle } from "../ui/fields.js";
import { toast } from "../ui/notices.js";
import { coalesce } from "../ui/time.js";
import { ownContests } from "./own.js";
import { isOrganiser } from "./words.js";

const ROSTER_FILE = {
  prompt: "Drop your class list here",
  detail:
    "A CSV file or a workbook with a row for each student, and a column of ids, e-mail addresses or names. You see a preview first",
  megabytes: 2,
};
const ACCOUNTS = {
  new: "New",
  carried: "Kept from before",
  returning: "Comes back",
  entered: "Entered already",
  withdrawn: "Stays withdrawn",
};
const ENCODINGS = named({
  "": "Unicode or Western European",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  "shift-jis": "Japanese",
  gb18030: "Chinese",
});

/** @param {Api["RosterPreview"]} preview */
const newcomers = ({ items }) =>
  items.filter(({ account }) => account !== "entered" && account !== "withdrawn").length;

/** @param {Api["RosterPreview"]} preview */
function previewView({ items, label_column, name_column, team_column, skipped, notes: others }) {
  const names = name_column
    ? `Public names come from “${name_column}”.`
    : "Public names are made up.";
  const rows = items.map(({ label, real_name, name, account, team }) => [
    h("bdi", {}, real_name && real_name !== label ? `${label}, ${real_name}` : label),
    ...(team_column ? [h("bdi", {}, team ?? "On their own")] : []),
    h("bdi", {}, name),
    ACCOUNTS[account],
  ]);
  const remarks = [
    ...skipped.map(({ line, text, reason }) => `Line ${line}, “${text}”, is skipped: ${reason}.`),
    ...others,
  ];
  return [
    h(
      "p",
      {},
      `Labels come from “${label_column}”. Only the staff and that student see a label or a real name. ${names}`,
    ),
    h(
      "div",
      "preview-table",
      dataTable(
        "Preview",
        ["Label", ...(team_column ? ["Team"] : []), "Public name", "Account"],
        rows,
      ),
    ),
    notes(remarks),
  ];
}

/** The viewer's other contests, whose students can keep their accounts. @param {string} path @param {AbortSignal} signal */
async function earlierContests(path, signal) {
  return (await ownContests(signal))
    .filter((contest) => isOrganiser(contest) && !path.endsWith(contest.id))
    .map(({ id, name }) => ({ id, name }));
}

/** @param {ContestActions} actions @param {Blob} file @param {AbortSignal} signal */
async function openPreview({ path, refresh }, file, signal) {
  const reading = { label: "", name: "", team: "", anonymous: "", encoding: "", accounts_from: "" };
  const [shown, trouble] = [h("div", "stack"), new ErrorLine()];
  const actions = h("div", "row");

  async function enter() {
    const { items } = await post(withQuery(`${path}/roster`, reading), file);
    dialog.close();
    toast(`The list is in, with ${count(items.length, "student")}. Now send them their links.`);
    await refresh();
  }

  const preview = coalesce(() =>
    trouble.attempt(async () => {
      fill(actions);
      try {
        /** @type {Api["RosterPreview"]} */
        const read = await post(withQuery(`${path}/roster`, { ...reading, preview: "true" }), file);
        const more = newcomers(read);
        const likely = read.likely_team_column;
        const verb = more ? `Enter ${count(more, "student")}` : "Update the class";
        fill(shown, previewView(read));
        fill(
          actions,
          likely &&
            button(`Make teams from “${likely}”`, () => choose("team")((teams.value = likely))),
          !more && hint("There is nobody new in this list."),
          button(verb, () => trouble.attempt(enter), { look: "primary" }),
        );
      } catch (error) {
        fill(shown);
        options.open = true;
        throw error;
      }
    }),
  );

  /** @param {keyof typeof reading} option */
  const choose = (option) => (/** @type {string} */ value) => {
    reading[option] = value.trim();
    void preview();
  };
  /** @param {"label" | "name" | "team"} option */
  function column(option) {
    const input = textInput({ placeholder: "Its heading or number" });
    return set(input, { onchange: () => choose(option)(input.value) });
  }
  const teams = column("team");
  const options = h(
    "details",
    {},
    h("summary", {}, "Read it another way"),
    h(
      "div",
      "fields",
      field("Column of labels", column("label")),
      field("Column of public names", column("name")),
      field("Column of teams", teams),
      field("Alphabet", select(ENCODINGS, "", choose("encoding"))),
    ),
  );
  const [earlier] = await Promise.all([earlierContests(path, signal), preview()]);
  const accounts = [{ id: "", name: "Open new accounts" }, ...earlier];
  const dialog = openDialog(
    "Check the class list",
    shown,
    trouble.element,
    toggle(
      "Make up every public name",
      "They appear as Entrant 1, Entrant 2 and so on",
      false,
      (on) => choose("anonymous")(on ? "true" : ""),
    ),
    earlier.length > 0 &&
      field("Keep the accounts of", select(accounts, "", choose("accounts_from"))),
    options,
    actions,
  );
}

/** @param {ContestActions} actions @param {AbortSignal} signal */
export const rosterDropZone = (actions, signal) =>
  dropZone(ROSTER_FILE, (file) => openPreview(actions, file, signal));
