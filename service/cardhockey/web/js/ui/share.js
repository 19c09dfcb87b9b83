/** Handing a link to someone else. */

import { request, urlOf } from "../api/http.js";
import { session } from "../api/session.js";
import { button, hint } from "./controls.js";
import { h } from "./dom.js";
import { field, textInput } from "./fields.js";
import { complain, toast } from "./notices.js";

const THIS_MACHINE = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

/** The page's address as another device can reach it, if that is known. */
export function publicBase() {
  return THIS_MACHINE.test(location.hostname)
    ? session.server.public_url?.replace(/\/?$/, "/")
    : urlOf(".");
}

export const localOnlyHint = () =>
  !publicBase() &&
  hint(
    "This address works only on this computer. For phones on your network, start the server with ",
    h("code", {}, "--lan"),
    ".",
  );

/** @param {HTMLInputElement} input @param {string} what */
async function copy(input, what) {
  input.select();
  // Plain HTTP pages have no navigator.clipboard.
  const copied = await navigator.clipboard?.writeText(input.value).then(
    () => true,
    () => false,
  );
  toast(
    copied || document.execCommand("copy")
      ? `${what} copied.`
      : "It is selected. Copy it from there.",
  );
}

/** Text to copy, and its button. @param {"Link" | "HTML" | "Player id" | "Token"} what @param {string} text */
export function copyField(what, text) {
  const input = textInput({ value: text, readonly: true, onfocus: () => input.select() });
  const label = `Copy ${what === "HTML" ? what : what.toLowerCase()}`;
  return [field(what, input), button(label, () => copy(input, what), { icon: "link" })];
}

/** A link, as text to copy and as a QR code. @param {string} path */
export function sharePanel(path) {
  const text = (publicBase() ?? urlOf(".")) + path;
  const code = h("img", { class: "qr", alt: "QR code of the link" });
  request("POST", "v1/qr", { body: { text } }).then(
    (reply) => (code.src = `data:image/svg+xml,${encodeURIComponent(reply.text)}`),
    complain,
  );
  return h("div", "share", code, copyField("Link", text), localOnlyHint());
}
