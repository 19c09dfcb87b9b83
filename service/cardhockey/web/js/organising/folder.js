/** Handing in a whole class's bots, after a look at whose each file is. */

/** @import { Entry } from "../bots/types.js" */
import { post } from "../api/http.js";
import { count } from "../game/words.js";
import { nameplate } from "../tournaments/words.js";
import { ask } from "../ui/asking.js";
import { dataTable, hint } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { dropZone } from "../ui/dropzone.js";
import { toast } from "../ui/notices.js";

/** @typedef {{items: (Entry & {file: string | null})[], skipped: {file: string, reason: string}[]}} Sorting */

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
  const rows = items.map((member) => [nameplate(member), h("bdi", {}, member.file ?? "No file")]);
  const remarks = skipped.map(({ file, reason }) =>
    h("li", {}, `“${file}” is skipped: ${reason}.`),
  );
  return [
    h("div", "preview-table", dataTable("Whose each file is", ["Student", "File"], rows)),
    remarks.length > 0 && h("ul", "notes", remarks),
    remarks.length > 0 &&
      hint(
        "If the files are named after students, put your class list in the folder as roster.csv.",
      ),
  ];
}

/** @param {string} path The tournament's. @param {() => unknown} refresh */
export function folderDropZone(path, refresh) {
  return dropZone(FOLDER, async (file) => {
    /** @type {Sorting} */
    const planned = await post(`${path}/folder?preview=true`, file);

    async function handIn() {
      const done = await post(`${path}/folder`, file);
      const handedIn = `${count(matched(done), "bot")} handed in`;
      if (matched(done) < matched(planned)) openDialog(`Only ${handedIn}`, sortingView(done));
      else toast(`${handedIn}. Their verdicts follow in the list of entrants.`);
      await refresh();
    }

    const verb = `Hand in ${count(matched(planned), "bot")}`;
    if (matched(planned)) ask("Check the folder", verb, handIn, sortingView(planned));
    else openDialog("No file fits a student", sortingView(planned));
  });
}
