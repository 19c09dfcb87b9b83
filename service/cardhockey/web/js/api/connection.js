/**
 * The page's one connection, which an account has for as long as it is signed in. Whenever there is
 * no socket, because it is blocked or the server is restarting, the feed is polled instead.
 */

/** @import { Notice, ServerMessage } from "./types.js" */
import { wasAborted } from "../ui/notices.js";
import { Listeners } from "../ui/listeners.js";
import { aborted, sleep } from "../ui/time.js";
import { get, post, Problem, withQuery } from "./http.js";
import { Socket } from "./socket.js";

/** Polling holds no connection open, of the six that all of a browser's tabs share. */
export const POLL_MS = 2000;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 120_000;
/** Rather than open a stream and drop it at once, a screen waits so long for the first socket. */
const HEAD_START_MS = 2000;

/** Null means that notices may have been missed. @type {Listeners<Notice | null>} */
export const notices = new Listeners();
/** @type {Listeners<ServerMessage>} */
export const messages = new Listeners();
/** Told when a socket opens. @type {Listeners<Socket>} */
export const openings = new Listeners();

/** @type {Socket | null} */
let latest = null;
let headStart = Promise.resolve();

export const openSocket = () => (latest?.ended.aborted ? null : latest);

/** As `openSocket`, but one that is just being opened is waited for. */
export const expectedSocket = () => headStart.then(openSocket);

/** @param {AbortSignal} signal Aborts when the account is left. */
export async function stayConnected(signal) {
  const feed = new AccountFeed(signal);
  const tried = new AbortController();
  headStart = sleep(HEAD_START_MS, tried.signal);
  for (let pause = FIRST_PAUSE_MS; !signal.aborted; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    const socket = await connect(feed, signal).catch(passOver);
    if (socket) {
      latest = socket;
      openings.tell(socket);
    }
    tried.abort();
    if (socket) {
      await aborted(socket.ended);
      pause = FIRST_PAUSE_MS;
    }
    await feed.pollFor(pause * (1 + Math.random() / 2));
  }
}

/** @param {AccountFeed} feed @param {AbortSignal} signal */
async function connect(feed, signal) {
  const [after, { ticket }] = await Promise.all([feed.place(), post("v1/me/tickets", {}, signal)]);
  const hear = (/** @type {ServerMessage} */ message) =>
    message.type === "notice" ? feed.receive(message) : messages.tell(message);
  const socket = new Socket(
    withQuery("v1/me/socket", { ticket, after, changes: "true" }),
    hear,
    signal,
  );
  return (await socket.opened) ? socket : null;
}

/** Nobody asked for these requests, and they are soon made again. @param {unknown} error */
export function passOver(error) {
  if (!(error instanceof Problem || wasAborted(error))) throw error;
}

/** The account's place in its feed, whichever way the notices come. */
class AccountFeed {
  /** @type {string | null} */
  #cursor = null;
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
  }

  async place() {
    if (this.#cursor === null) {
      this.#cursor = (await get("v1/me/events?after=now", this.#signal)).cursor;
      notices.tell(null);
    }
    return this.#cursor;
  }

  /** @param {Notice} notice */
  receive(notice) {
    this.#cursor = notice.cursor;
    notices.tell(notice);
  }

  /** @param {number} milliseconds */
  async pollFor(milliseconds) {
    for (let left = milliseconds; left > 0 && !this.#signal.aborted; left -= POLL_MS) {
      await sleep(Math.min(left, POLL_MS), this.#signal);
      await this.#read().catch(passOver);
    }
  }

  async #read() {
    try {
      const query = { after: await this.place(), limit: 200 };
      const { items } = await get(withQuery("v1/me/events", query), this.#signal);
      for (const notice of items) this.receive(notice);
    } catch (error) {
      if (!(error instanceof Problem && error.code === "cursor_expired")) throw error;
      this.#cursor = null;
      await this.place();
    }
  }
}
