/** My bots: every version that the viewer has uploaded, and the place to drop the next. */

/** @import { Submission } from "../api/types.js" */
/** @import { Visit } from "../router.js" */
import { EAGER_MS, IDLE_MS, keepFresh } from "../api/polling.js";
import { session } from "../api/session.js";
import { botDropZone, NAME_LABEL, NOTE_LABEL, starterButton } from "../bots/uploading.js";
import { fingerprint, verdictTag } from "../bots/words.js";
import { go } from "../router.js";
import { entryRow, hint, list, page, panel } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { field, textInput } from "../ui/fields.js";
import { Listing } from "../ui/listing.js";
import { dateAndTime } from "../ui/moments.js";

const NONE_YET = "Each file that you upload is kept here as a version, with its report.";
const FIRST_STEPS = [
  "Download the starter bot. It is one short file, and it already plays.",
  "Open it in any editor, and change how it chooses a card. Its comments say what it can see.",
  "Drop it here. The server checks it, and shows you any error with its line.",
  "Play against it, or enter it in a contest. It plays while you are away.",
];

/** @param {Submission} bot */
function botRow(bot) {
  const name = h("span", "who", h("bdi", {}, bot.name));
  const file = h("small", {}, `${dateAndTime(bot.created_at)} · File ${fingerprint(bot)}`);
  const note = bot.note ? [h("small", {}, h("bdi", {}, bot.note))] : [];
  return entryRow(`#/bot/${bot.id}`, [name, ...note, file], verdictTag(bot.status));
}

/** @param {Visit} visit */
export async function botsScreen({ signal }) {
  const name = textInput({ placeholder: "The name of its file" });
  const note = textInput({ placeholder: "What has changed" });
  const zone = botDropZone(
    () => ({ name: name.value.trim(), note: note.value.trim() }),
    ({ id }) => signal.aborted || go(`#/bot/${id}`),
  );
  const versions = new Listing("v1/me/submissions", botRow, NONE_YET, signal);
  if (session.player) {
    await keepFresh(async () => {
      await versions.refresh();
      return versions.items.some(({ status }) => status === "checking") ? EAGER_MS : IDLE_MS;
    }, signal);
  }
  return page(
    "My bots",
    null,
    h(
      "div",
      "columns",
      panel("Upload a bot", field(NAME_LABEL, name), field(NOTE_LABEL, note), zone),
      panel(
        "Write one",
        list("steps", FIRST_STEPS, "ol"),
        h(
          "div",
          "row",
          starterButton(),
          starterButton("In JavaScript", "js"),
          starterButton("In TypeScript", "ts"),
        ),
      ),
    ),
    panel("Versions, newest first", session.player ? versions.element : hint(NONE_YET)),
  );
}
