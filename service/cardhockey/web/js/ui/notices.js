/** Telling the person something: aloud, in passing, in the tab's title, or while the connection is down. */

import { byId, h } from "./dom.js";

const SPOKEN_LINES_KEPT = 12;
const TOAST_MS = 5000;
const READING_MS_A_CHARACTER = 60;

/** Say something to a screen reader. @param {string} text */
export function announce(text) {
  const announcer = byId("announcer");
  announcer.append(h("p", {}, text));
  if (announcer.childElementCount > SPOKEN_LINES_KEPT) announcer.firstElementChild?.remove();
}

/** @param {string} text @param {"news" | "trouble"} [kind] */
export function toast(text, kind = "news") {
  const note = h("p", `toast ${kind}`, text);
  byId("toasts").replaceChildren(note);
  const least = kind === "news" ? TOAST_MS / 2 : TOAST_MS;
  setTimeout(() => note.remove(), Math.max(least, text.length * READING_MS_A_CHARACTER));
}

/** @param {unknown} error */
export const wasAborted = (error) => error instanceof DOMException && error.name === "AbortError";

/** Why something failed, in words to show. @param {unknown} error */
export function reasonFor(error) {
  // The page's own errors are plain. These are the browser's, in the words of a programmer.
  if (error instanceof Error && error.name === "Error") return error.message;
  if (!wasAborted(error)) reportError(error);
  return "Something went wrong on this page. Reload it, and try again.";
}

/** Show why something failed. Leaving a screen in mid-request is no failure. @param {unknown} error */
export function complain(error) {
  if (!wasAborted(error)) toast(reasonFor(error), "trouble");
}

/** @type {Set<object>} */
const waiting = new Set();

/** Show "Reconnecting" for as long as anything waits for the server. @param {object} who @param {boolean} cutOff */
export function setCutOff(who, cutOff) {
  if (cutOff) waiting.add(who);
  else waiting.delete(who);
  const text = waiting.size ? "Connection lost. Reconnecting…" : "";
  if (byId("connection").textContent !== text) byId("connection").textContent = text;
}

const titleParts = { alert: "", screen: "" };

/** The title is all that shows of a page in the background. @param {Partial<typeof titleParts>} changes What needs attention, and the name of the screen. */
export function setTitle(changes) {
  const { alert, screen } = Object.assign(titleParts, changes);
  const title = [...new Set([alert, screen, "Card Hockey"])].filter(Boolean).join(" · ");
  if (document.title !== title) document.title = title;
}
