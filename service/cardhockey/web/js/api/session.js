/** The catalog, and the account. A visitor gets one on first doing something that needs it. */

/** @import { Catalog, Profile, Settings } from "./types.js" */
import { Listeners } from "../ui/listeners.js";
import { coalesce } from "../ui/time.js";
import { call, caller, get, post, Problem } from "./http.js";
import { recall, remember } from "./storage.js";

/** @type {Settings["avatar"][]} */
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
  saved: newcomer(),
  /** The changes that are on their way to the server. @type {Partial<Settings>[]} */
  unsaved: [],
  /** A change shows at once, except for a name, which the server tidies and may refuse. @returns {Settings} */
  get settings() {
    return Object.assign({}, this.saved, ...this.unsaved, { name: this.saved.name });
  },
  server: { public_url: /** @type {string | null} */ (null), skippy_seconds: 0 },
  catalog: /** @type {Catalog} */ ({}),
};

/** Told of each sign-in, with a signal that aborts when it ends. @type {Listeners<AbortSignal>} */
export const signIns = new Listeners();
let signedIn = new AbortController();
/** @type {string | null} */
let triedToken = null;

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
  session.saved = newcomer();
}

/** Told when the server refuses this device's token, of the account if it still exists. @type {Listeners<Profile | null>} */
export const signOuts = new Listeners();

caller.onRejected = async () => {
  becomeVisitor();
  const player = recall("player");
  const account = player && (await get(`v1/players/${player}`).catch(() => null));
  // Otherwise the token stays until a new one replaces it: the server may be on the wrong data folder.
  if (account && recall("token") === triedToken) forgetAccount();
  signOuts.tell(account);
};

/** @param {string} player @param {string} token */
function keepAccount(player, token) {
  session.player = player;
  triedToken = token;
  remember("player", player);
  remember("token", token);
  holdToken(token);
}

function forgetAccount() {
  for (const key of ["token", "player", "unsaved"]) remember(key, null);
}

/** @param {string} token */
export async function signIn(token) {
  const me = await call("GET", "v1/me", { token });
  session.saved = await call("GET", "v1/me/settings", { token });
  if (me.id !== recall("player")) forgetAccount();
  keepAccount(me.id, token);
}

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
  const { avatar } = session.saved;
  session.saved = await call("PATCH", "v1/me/settings", { body: { avatar }, token });
  keepAccount(id, token);
});

export async function deleteAccount() {
  await call("DELETE", "v1/me");
  forgetAccount();
  becomeVisitor();
}
