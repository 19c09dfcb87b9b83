/** What this device is called in the account's list of tokens. */

/** @import { Token } from "../api/types.js" */
import { call, caller, getAll } from "../api/http.js";
import { TOKENS } from "../api/session.js";
import { recall, remember } from "../api/storage.js";

export const UNOPENED = "Link not opened yet";
/** The names that nobody chose: the server's, an earlier release's and ours. */
const UNNAMED = ["first", "Another device", UNOPENED];

// Browsers also name those that they descend from, so the first that fits is the one.
const BROWSERS = {
  Edge: /Edg/,
  Opera: /OPR/,
  "Samsung Internet": /SamsungBrowser/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Windows: /Windows/,
  Mac: /Macintosh/,
  Chromebook: /CrOS/,
  Linux: /Linux/,
};

/** @param {Record<string, RegExp>} signs */
const recognise = (signs) =>
  Object.keys(signs).find((name) => signs[name].test(navigator.userAgent));

export const deviceName = () =>
  [recognise(BROWSERS) ?? "Browser", recognise(SYSTEMS)].filter(Boolean).join(" on ");

/** @param {string} id @param {string} name */
export const renameToken = (id, name) => call("PATCH", `${TOKENS}/${id}`, { body: { name } });

/** Name a token that was made elsewhere, the first time that it is used here. @param {AbortSignal} signal */
export async function nameThisDevice(signal) {
  const mark = caller.token?.slice(-8) ?? null;
  if (recall("named") === mark) return;
  /** @type {Token[]} */
  const tokens = await getAll(TOKENS, signal);
  const own = tokens.find(({ current }) => current);
  if (own && UNNAMED.includes(own.name)) {
    let name = deviceName();
    for (let number = 2; tokens.some((token) => token.name === name); number++)
      name = `${deviceName()} (${number})`;
    await renameToken(own.id, name);
  }
  remember("named", mark);
}
