/** @import { Submission } from "../api/types.js" */
import { post, withQuery } from "../api/http.js";
import { ensureAccount } from "../api/session.js";
import { linkButton } from "../ui/controls.js";
import { set } from "../ui/dom.js";
import { dropZone } from "../ui/dropzone.js";

const BOT_FILE = {
  prompt: "Drop your bot here",
  detail: "A Python file, a folder or zip with a bot.py in it, or a WASI module",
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
    await onUploaded(await post(withQuery("v1/me/submissions", terms()), file));
  });
}

export function starterButton() {
  const link = linkButton("Starter bot", "starter_bot.py", { icon: "download", look: "small" });
  return set(link, { download: "bot.py" });
}
