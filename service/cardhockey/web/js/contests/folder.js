/** Handing in a whole class's bots, after a look at whose each file is. */

/** @import { Api } from "../api/types.js" */
/** @import { ContestActions } from "./actions.js" */
import { post } from "../api/http.js";
import { count } from "../game/words.js";
import { ask } from "../ui/asking.js";
import { button, dataTable, hint, notes, panel } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { dropZone } from "../ui/dropzone.js";
import { toast } from "../ui/notices.js";
import { nameplate } from "./words.js";

/** @typedef {Api["FolderReport" | "LadderFolderReport"]} Sorting */

const FOLDER = {
  prompt: "Drop a folder of bots here",
  detail: "Or your platform’s zip. Each file’s name must hold its student’s label",
  megabytes: 64,
  folders: true,
};

/** @param {Sorting} sorting */
const matched = ({ items }) => items.filter(({ file }) => file).length;

/** @param {Sorting} sorting */
function sortingView({ items, skipped }) {
  const rows = items.map((member) => [
    nameplate(member),
    h("bdi", {}, member.file ?? (member.kept_own ? "Keeps their own" : "No file")),
  ]);
  return [
    h("div", "preview-table", dataTable("Whose each file is", ["Student", "File"], rows)),
    notes(skipped.map(({ file, reason }) => `“${file}” is skipped: ${reason}.`)),
    skipped.length > 0 &&
      items.some(({ file, kept_own }) => !file && !kept_own) &&
      hint(
        "If the files are named after students, put your class list in the folder as roster.csv.",
      ),
  ];
}

/** @param {ContestActions} actions */
export function folderPanel({ path, refresh }) {
  /** @param {Blob} file @param {boolean} replace Whether students' own bots give way too. */
  async function offer(file, replace) {
    const address = `${path}/folder?replace=${replace}`;
    /** @type {Sorting} */
    const planned = await post(`${address}&preview=true`, file);

    async function handIn() {
      const done = await post(address, file);
      const handedIn = `${count(matched(done), "bot")} handed in`;
      if (matched(done) < matched(planned)) openDialog(`Only ${handedIn}`, sortingView(done));
      else toast(`${handedIn}. Their verdicts follow in the list below.`);
      await refresh();
    }

    const view = [
      ...sortingView(planned),
      planned.items.some(({ kept_own }) => kept_own) &&
        button("Replace their own bots too", () => (dialog.close(), offer(file, true)), {
          look: "small",
        }),
    ];
    /** @type {HTMLDialogElement} */
    const dialog = matched(planned)
      ? ask("Check the folder", `Hand in ${count(matched(planned), "bot")}`, handIn, view)
      : openDialog("Nothing to hand in", view);
  }
  return panel(
    "The class’s bots",
    hint("Students can hand in their own. If you have collected the files, hand them all in here."),
    dropZone(FOLDER, (file) => offer(file, false)),
  );
}
