/** Sending the browser to the server's OpenID provider, and remembering what for. */

import { call } from "../api/http.js";
import { ensureAccount, session } from "../api/session.js";

const KEY = "cardhockey.attempt";

/**
 * @typedef {object} Errand
 * @property {"sign in" | "link"} purpose
 * @property {string | null} to The screen to go on to. Null in a tab that was opened for this.
 * @property {string} [contest] The one in whose roster to look for the person.
 */
/** @typedef {Errand & {attempt: string, player: string | null}} Attempt `player` began it. */

/** @param {Errand} errand @param {Window} [tab] */
export async function visitProvider(errand, tab = window) {
  if (errand.purpose === "link") await ensureAccount();
  const { url, attempt } = await call("POST", "v1/provider/attempts", { body: {}, token: null });
  try {
    tab.sessionStorage.setItem(KEY, JSON.stringify({ ...errand, attempt, player: session.player }));
  } catch {
    throw new Error("This browser lets the page store nothing. Allow that, or use a password.");
  }
  tab.location.assign(url);
}

/** So that a form on this screen stays as it is. */
export async function linkInNewTab() {
  const tab = open();
  if (!tab) throw new Error("The browser blocked the new tab. Allow it, or set a password.");
  tab.opener = null;
  await visitProvider({ purpose: "link", to: null }, tab).catch((error) => {
    tab.close();
    throw error;
  });
}

/** The attempt that this tab began, which is given only once. @returns {Attempt | null} */
export function takeAttempt() {
  const kept = sessionStorage.getItem(KEY);
  sessionStorage.removeItem(KEY);
  return JSON.parse(kept ?? "null");
}
