/** The catalog, and the account. A visitor gets one on first doing something that needs it. */

/** @import { Api, Catalog, Me, Settings } from "./types.js" */
import { Listeners } from "../ui/listeners.js";
import { coalesce } from "../ui/time.js";
import { call, caller, get, post, Problem } from "./http.js";
import { onChangeElsewhere, recall, remember } from "./storage.js";

export const TOKENS = "v1/me/tokens";

/** @type {Settings["avatar"][]} */
const MASCOTS = ["moose", "bear", "wolf", "fox", "walrus"];

export const rookieName = () => `Rookie ${2 + Math.floor(Math.random() * 97)}`;

/** @returns {Settings} */
const newcomer = () => ({
  name: rookieName(),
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
  server: /** @type {Api["Server"]} */ ({}),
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
  session.saved = newcomer();
}

/** @typedef {{player: string, token: string, saved: Settings}} Account */

/** @param {Account} account */
function keepAccount({ player, token, saved }) {
  Object.assign(session, { player, saved });
  remember("player", player);
  remember("token", token);
  holdToken(token);
}

function forgetAccount() {
  for (const key of ["token", "player", "unsaved", "link-uses"]) remember(key, null);
}

/** @param {string} token @returns {Promise<Account>} */
async function accountOf(token) {
  const read = (/** @type {string} */ path) => call("GET", path, { token });
  const [{ id }, saved] = await Promise.all([read("v1/me"), read("v1/me/settings")]);
  return { player: id, token, saved };
}

/** It takes the place of any other token. `switchAccount` asks first. @param {string} token */
export async function signIn(token) {
  const account = await accountOf(token);
  if (account.player !== recall("player")) forgetAccount();
  keepAccount(account);
}

/** @typedef {{why: "revoked", name: string} | {why: "suspended" | "unknown"}} Lockout Why the server refuses a token. */

/** @type {Listeners<Lockout>} */
export const lockouts = new Listeners();

/** The token is forgotten only if it can never work again. @param {string} token @param {Problem} problem @returns {Promise<Lockout>} */
async function lockOut(token, problem) {
  const player = session.player ?? recall("player");
  becomeVisitor();
  if (problem.code === "account_suspended") return { why: "suspended" };
  const profile = player && (await get(`v1/players/${player}`).catch(() => null));
  if (!profile) return { why: "unknown" };
  if (recall("token") === token) forgetAccount();
  return { why: "revoked", name: profile.name };
}

caller.onRejected = async (token, problem) => lockouts.tell(await lockOut(token, problem));

/** Take up the token that the browser keeps, which another tab may have changed. @returns {Promise<Lockout | null>} */
export async function resume() {
  const token = recall("token");
  if (!token || token === caller.token) return null;
  if (caller.token) becomeVisitor();
  try {
    const account = await accountOf(token);
    if (recall("token") === token && caller.token !== token) keepAccount(account);
    return null;
  } catch (error) {
    if (error instanceof Problem && error.rejectsToken) return lockOut(token, error);
    throw error;
  }
}

export async function openSession() {
  let lockout;
  [session.catalog, session.server, lockout] = await Promise.all([
    get("v1/catalog"),
    get("v1/server"),
    resume(),
  ]);
  if (lockout) lockouts.tell(lockout);
}

/** All of a browser's tabs have the same account. @param {() => void} onLeft Called if this tab had another. */
export function followOtherTabs(onLeft) {
  onChangeElsewhere("token", async () => {
    const { player } = session;
    if (recall("token")) await resume();
    else if (player) becomeVisitor();
    if (player && player !== session.player) onLeft();
  });
}

export const ensureAccount = coalesce(async () => {
  const lockout = await resume();
  if (lockout) {
    // A new account would take the place of the key, so the person decides first.
    lockouts.tell(lockout);
    throw AbortSignal.abort().reason;
  }
  if (session.player) return;
  const { name, avatar } = session.settings;
  const { id, token } = await post("v1/players", { name });
  const saved = await call("PATCH", "v1/me/settings", { body: { avatar }, token });
  keepAccount({ player: id, token, saved });
});

/** Even a visitor may, if the server has refused it. */
export const holdsKey = () => Boolean(caller.token ?? recall("token"));

/** Null for a visitor. @returns {Promise<Me | null>} */
export const readMe = async () => (session.player ? get("v1/me") : null);

/** Become a visitor for good. @param {string | null} doomed What to delete on the server: the token, or the account. */
export async function leaveAccount(doomed) {
  const { token } = caller;
  becomeVisitor(); // first, or the closing of its socket would look like a lockout
  try {
    if (doomed) await call("DELETE", doomed, { token });
  } catch (error) {
    await resume();
    throw error;
  }
  forgetAccount();
}
