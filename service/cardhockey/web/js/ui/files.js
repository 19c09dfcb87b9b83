/** Files to and from the person's device. */

import { request } from "../api/http.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { complain } from "./notices.js";

/** @param {{content: Blob, filename: string}} file */
export function save({ content, filename }) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A plain link could not carry the token. @param {string} label @param {string} path @param {string} [filename] The default is the server's. */
export function downloadButton(label, path, filename) {
  const download = async () => {
    const reply = await request("GET", path);
    save({ ...reply, filename: filename ?? reply.filename });
  };
  return button(label, download, { icon: "download", look: "small" });
}

/** @param {string} label @param {(file: Blob) => Promise<void>} onFile Gets the bytes as they are: the server knows the encodings. */
export function uploadButton(label, onFile) {
  const input = h("input", { type: "file", hidden: true });
  input.addEventListener("change", async () => {
    try {
      // A copy, so that a resend does not depend on the file staying as it is.
      const bytes = await input.files?.[0]?.arrayBuffer();
      if (bytes) await onFile(new Blob([bytes]));
    } catch (error) {
      complain(error);
    }
    input.value = "";
  });
  return h(
    "span",
    {},
    button(label, () => input.click(), { icon: "upload", look: "small" }),
    input,
  );
}
