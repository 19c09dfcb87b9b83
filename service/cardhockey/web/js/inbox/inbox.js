/** What waits for the account. The feed and the socket say when to look, and the lists say what is there. */

/** @import { Match, MatchEvent, Notice, ServerMessage, Summary } from "../api/types.js" */
/** @import { ContestInvitation } from "./invitations.js" */
/** @import { LinkUse } from "./link-uses.js" */
import { messages, openSocket, passOver, POLL_MS } from "../api/connection.js";
import { getAll } from "../api/http.js";
import { onNotice } from "../api/stream.js";
import { Listeners } from "../ui/listeners.js";
import { coalesce, every, sleep } from "../ui/time.js";
import { contestInvitations } from "./invitations.js";
import { isLinkUse, linkUses } from "./link-uses.js";

/** News comes in bursts, and a bot on the same account has many turns a second. */
const SETTLE_MS = 300;
const RETRY_MS = 5000;

/** @type {{[List in keyof Contents]: (signal: AbortSignal) => Promise<Contents[List]>}} */
const READERS = {
  turns: (signal) => getAll("v1/me/turns?ready=false", signal),
  matches: (signal) => getAll("v1/me/matches?status=playing,waiting", signal),
  invitations: (signal) => getAll("v1/me/invitations", signal),
  contests: contestInvitations,
  links: linkUses,
};
const LISTS = /** @type {(keyof Contents)[]} */ (Object.keys(READERS));

/**
 * @typedef {object} Contents
 * @property {Match[]} turns
 * @property {Summary[]} matches All that are not over.
 * @property {Summary[]} invitations
 * @property {ContestInvitation[]} contests
 * @property {LinkUse[]} links
 */

/** @returns {Contents} */
const nothing = () => ({ turns: [], matches: [], invitations: [], contests: [], links: [] });

/** The id of the match, tournament or ladder that is on the screen. */
export const onScreen = () =>
  location.hash.match(/^#\/?(?:match|tournament|ladder)\/([\w-]+)/)?.[1];

class Inbox {
  contents = nothing();
  /** @type {Listeners<void>} */
  changes = new Listeners();
  /** @type {Set<keyof Contents>} */
  #stale = new Set();
  #signal = AbortSignal.abort();

  /** @param {AbortSignal} signal Aborts when the account is left. */
  open(signal) {
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#update(nothing()));
    onNotice((notice) => this.#doubt(...listsChangedBy(notice)), signal);
    messages.add((message) => this.#hear(message), signal);
    every(POLL_MS, signal, () => openSocket() || this.#doubtOthers());
    addEventListener("hashchange", () => this.#afterMoving(), { signal });
  }

  /** Read these lists now, or by default all. @param {(keyof Contents)[]} lists */
  refresh(lists = LISTS) {
    for (const list of lists) this.#stale.add(list);
    return this.#read();
  }

  /** @param {ServerMessage} message */
  #hear(message) {
    const id = message.type === "turn" ? message.match.id : Reflect.get(message, "match_id");
    const listed = this.contents.turns.some((turn) => turn.id === id);
    if (id !== onScreen() && (listed || message.type === "turn")) this.#doubt("turns");
    const reseats = message.type === "events" && message.events.some(changesSeats);
    if (reseats || (message.type === "changed" && id)) this.#doubt("matches", "invitations");
  }

  #afterMoving() {
    const { invitations, contests } = this.contents;
    this.#update({});
    this.#doubtOthers();
    // Accepting an invitation causes no notice.
    if (invitations.length) this.#doubt("invitations", "matches");
    if (contests.length) this.#doubt("contests");
  }

  /** The matches that are not on the screen. */
  #doubtOthers() {
    const elsewhere = this.contents.matches.filter(({ id }) => id !== onScreen());
    if (elsewhere.some(({ status }) => status === "playing")) this.#doubt("turns");
    if (elsewhere.some(({ status }) => status === "waiting")) this.#doubt("matches");
  }

  /** @param {(keyof Contents)[]} lists */
  #doubt(...lists) {
    for (const list of lists) this.#stale.add(list);
    void this.#readSoon();
  }

  #readSoon = coalesce(async () => {
    await sleep(SETTLE_MS);
    await this.#read().catch((error) => {
      passOver(error);
      void sleep(RETRY_MS).then(() => this.#doubt(...LISTS));
    });
  });

  #read = coalesce(async () => {
    const [signal, lists] = [this.#signal, [...this.#stale]];
    this.#stale.clear();
    if (signal.aborted || !lists.length) return;
    const read = lists.map(async (list) => [list, await READERS[list](signal)]);
    const found = Object.fromEntries(await Promise.all(read));
    if (!signal.aborted) this.#update(found);
  });

  /** The match on the screen shows its own turns, so they are not followed. @param {Partial<Contents>} changes */
  #update(changes) {
    const contents = { ...this.contents, ...changes };
    this.contents = { ...contents, turns: contents.turns.filter(({ id }) => id !== onScreen()) };
    this.changes.tell();
  }
}

/** @param {MatchEvent} event */
const changesSeats = ({ type }) => type === "match_created" || type.startsWith("seat_");

/** @param {Notice | null} notice @returns {(keyof Contents)[]} */
function listsChangedBy(notice) {
  if (!notice) return LISTS;
  if (isLinkUse(notice)) return ["links"];
  if (notice.match_id) return ["turns", "matches", "invitations"];
  return notice.submission_id ? [] : ["contests"];
}

export const inbox = new Inbox();
