/** @import { Submission } from "../api/types.js" */
import { call, post, withQuery } from "../api/http.js";
import { ensureAccount } from "../api/session.js";
import { ask } from "../ui/asking.js";
import { button, linkButton } from "../ui/controls.js";
import { set } from "../ui/dom.js";
import { dropZone } from "../ui/dropzone.js";
import { field, textInput } from "../ui/fields.js";

const BOT_FILE = {
  prompt: "Drop your bot here",
  detail:
    "Python, JavaScript, TypeScript, a notebook or a WASI module, alone or in a folder, zip or tar",
  megabytes: 8,
  folders: true,
};

/**
 * @param {() => Record<string, string | number | null>} terms What to call it and check it for.
 * @param {(submission: Submission) => unknown} onUploaded
 */
export function botDropZone(terms, onUploaded) {
  return dropZone(BOT_FILE, async (file) => {
    await ensureAccount();
    const path = withQuery("v1/me/submissions", { filename: file.name, ...terms() });
    await onUploaded(await post(path, file));
  });
}

export const NAME_LABEL = "Its name, which others can see";
export const NOTE_LABEL = "A note, which only you can see";

export function starterButton(label = "Starter bot", suffix = "py") {
  const link = linkButton(label, `starter_bot.${suffix}`, { icon: "download", look: "small" });
  return set(link, { download: `bot.${suffix}` });
}

/** @param {Submission} bot @param {() => unknown} onChanged */
export function editButton(bot, onChanged) {
  function open() {
    const name = textInput({ value: bot.name, required: true });
    const note = textInput({ value: bot.note ?? "" });
    async function save() {
      const body = { name: name.value, note: note.value };
      await call("PATCH", `v1/submissions/${bot.id}`, { body });
      await onChanged();
    }
    ask("Name and note", "Save", save, field(NAME_LABEL, name), field(NOTE_LABEL, note));
  }
  return button("Name and note", open, { look: "small" });
}
