/** The catalog, and the account. A visitor gets one on first doing something that needs it. */

/** @import { Catalog, Settings } from "./types.js" */
import { Listeners } from "../ui/listeners.js";
import { toast } from "../ui/notices.js";
import { coalesce } from "../ui/time.js";
import { call, caller, get, post, Problem } from "./http.js";
import { recall, remember } from "./storage.js";

const MASCOTS = ["moose", "bear", "wolf", "fox", "walrus"];

/** @returns {Settings} */
const newcomer = () => ({
  name: `Rookie ${2 + Math.floor(Math.random() * 97)}`,
  avatar: MASCOTS[Math.floor(Math.random() * MASCOTS.length)],
  table_background: "ice",
  card_back: "red",
  card_face: "classic",
  sound: true,
  haptics: true,
  penalty_minutes: false,
  home_country: "CA",
  away_country: "US",
});

export const session = {
  /** @type {string | null} */
  player: null,
  settings: newcomer(),
  server: { public_url: /** @type {string | null} */ (null), skippy_seconds: 0 },
  catalog: /** @type {Catalog} */ ({}),
};

/** Told of each sign-in, with a signal that aborts when it ends. @type {Listeners<AbortSignal>} */
export const signIns = new Listeners();
let signedIn = new AbortController();

/** @param {string | null} token */
function holdToken(token) {
  signedIn.abort();
  signedIn = new AbortController();
  caller.token = token;
  if (token) signIns.tell(signedIn.signal);
}

function becomeVisitor() {
  holdToken(null);
  session.player = null;
  session.settings = newcomer();
}

// The stored token stays until a new account replaces it: the server may be on the wrong data folder.
caller.onRejected = () => {
  becomeVisitor();
  toast("This server no longer knows your account. Playing starts a new one.", "trouble");
};

/** @param {string} token */
export async function signIn(token) {
  const me = await call("GET", "v1/me", { token });
  session.settings = await call("GET", "v1/me/settings", { token });
  session.player = me.id;
  holdToken(token);
  remember("token", token);
}

/** @type {string | null} */
let triedToken = null;

async function resume() {
  const token = recall("token");
  if (!token || token === triedToken) return;
  triedToken = token;
  try {
    await signIn(token);
  } catch (error) {
    if (!(error instanceof Problem && error.status === 401)) throw error;
    caller.onRejected();
  }
}

export async function openSession() {
  [session.catalog, session.server] = await Promise.all([
    get("v1/catalog"),
    get("v1/server"),
    resume(),
  ]);
}

export const ensureAccount = coalesce(async () => {
  // Another tab may have opened one meanwhile.
  if (!session.player) await resume();
  if (session.player) return;
  const { id, token } = await post("v1/players", { name: session.settings.name });
  session.player = id;
  holdToken(token);
  remember("token", token);
  await call("PATCH", "v1/me/settings", { body: { avatar: session.settings.avatar } });
});

export async function deleteAccount() {
  await call("DELETE", "v1/me");
  remember("token", null);
  becomeVisitor();
}

/** @type {Partial<Settings>} */
let unsent = {};

// One request at a time, so that quick changes reach the server in order.
const sendSettings = coalesce(async () => {
  try {
    await ensureAccount();
    if (Object.keys(unsent).length) {
      const saving = call("PATCH", "v1/me/settings", { body: unsent });
      unsent = {};
      session.settings = { ...(await saving), ...unsent };
    }
  } catch (error) {
    unsent = {};
    if (session.player) session.settings = await get("v1/me/settings");
    throw error;
  }
});

/** The change shows at once, and is undone if the server refuses it. @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  unsent = { ...unsent, ...changes };
  // The name waits for the server, which tidies it and may refuse it.
  session.settings = { ...session.settings, ...changes, name: session.settings.name };
  return sendSettings();
}
