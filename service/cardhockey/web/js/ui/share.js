/** Handing a link to someone else. */

import { request, urlOf } from "../api/http.js";
import { session } from "../api/session.js";
import { button, hint } from "./controls.js";
import { h } from "./dom.js";
import { field, textInput } from "./fields.js";
import { complain, toast } from "./notices.js";

const THIS_MACHINE = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

/** The page's address as another device can reach it, if that is known. */
function publicBase() {
  return THIS_MACHINE.test(location.hostname)
    ? session.server.public_url?.replace(/\/?$/, "/")
    : urlOf(".");
}

/** @param {HTMLInputElement} input */
async function copy(input) {
  input.select();
  // Plain HTTP pages have no navigator.clipboard.
  const copied = await navigator.clipboard?.writeText(input.value).then(
    () => true,
    () => false,
  );
  toast(
    copied || document.execCommand("copy")
      ? "Link copied."
      : "The link is selected. Copy it from there.",
  );
}

/** A link, as text to copy and as a QR code. @param {string} hash */
export function sharePanel(hash) {
  const base = publicBase();
  const text = (base ?? urlOf(".")) + hash;
  const input = textInput({ value: text, readonly: true, onfocus: () => input.select() });
  const code = h("img", { class: "qr", alt: "QR code of the link" });
  request("POST", "v1/qr", { body: { text } }).then(
    (reply) => (code.src = `data:image/svg+xml,${encodeURIComponent(reply.text)}`),
    complain,
  );
  return h(
    "div",
    "share",
    code,
    field("Link", input),
    button("Copy link", () => copy(input), { icon: "link" }),
    !base &&
      hint(
        "This address works only on this computer. For phones on your network, start the server with ",
        h("code", {}, "--lan"),
        ".",
      ),
  );
}
