/** Changing the account's settings, and hearing what its other devices have changed. */

/** @import { Settings } from "./types.js" */
import { Listeners } from "../ui/listeners.js";
import { complain } from "../ui/notices.js";
import { coalesce } from "../ui/time.js";
import { passOver } from "./connection.js";
import { call, get } from "./http.js";
import { ensureAccount, session } from "./session.js";
import { recall, remember } from "./storage.js";
import { onChange } from "./stream.js";

/** Told whenever `session.settings` may have changed. @type {Listeners<Settings>} */
export const settingsChanges = new Listeners();

let queue = Promise.resolve();

/** One request at a time, so that no old answer undoes a newer choice. @param {() => Promise<void>} job */
function inTurn(job) {
  const done = queue.then(job).finally(() => settingsChanges.tell(session.settings));
  queue = done.catch(() => {});
  return done;
}

/** @param {Partial<Settings>[]} changes */
function setUnsaved(changes) {
  session.unsaved = changes;
  remember("unsaved", changes.length ? JSON.stringify(changes) : null);
}

/**
 * The change shows at once, and is undone if the server refuses it. Each has a request of its own,
 * so that a refused one takes no other with it.
 * @param {Partial<Settings>} changes
 */
export function changeSettings(changes) {
  setUnsaved([...session.unsaved, changes]);
  settingsChanges.tell(session.settings);
  return inTurn(async () => {
    try {
      await ensureAccount();
      session.saved = await call("PATCH", "v1/me/settings", { body: changes });
    } finally {
      setUnsaved(session.unsaved.slice(1));
    }
  });
}

const refreshSettings = coalesce(() =>
  inTurn(async () => {
    const { player } = session;
    const saved = player && (await get("v1/me/settings").catch(passOver));
    if (saved && session.player === player) session.saved = saved;
  }),
);

/** Draw now, and whenever the settings may have changed. @param {() => unknown} draw @param {AbortSignal} signal */
export function withSettings(draw, signal) {
  settingsChanges.add(draw, signal);
  draw();
}

/** @param {AbortSignal} signal Aborts when the account is left. */
export function syncSettings(signal) {
  // These were chosen just before the page was closed, or while it was cut off.
  const left = session.unsaved.length ? [] : JSON.parse(recall("unsaved") ?? "[]");
  for (const changes of left) changeSettings(changes).catch(complain);
  onChange(null, refreshSettings, signal);
}
