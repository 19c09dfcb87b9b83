/** One WebSocket, from its opening to its end: messages that get answers, and a watch on its health. */

/** @import { Answer, ServerMessage } from "./types.js" */
import { every } from "../ui/time.js";
import { urlOf } from "./http.js";

/** For opening, and for an answer. A slow socket is given up, since HTTP can carry everything too. */
const PATIENCE_MS = 8000;
const PING_MS = 15_000;

export class Socket {
  #wire;
  #lastId = 0;
  /** @type {Map<unknown, (answer: Answer | null) => void>} */
  #askers = new Map();
  #end = new AbortController();
  /** Aborts once the socket is of no more use. */
  ended = this.#end.signal;

  /** @param {string} path @param {(message: ServerMessage) => void} hear @param {AbortSignal} signal */
  constructor(path, hear, signal) {
    this.#wire = new WebSocket(urlOf(path).replace(/^http/, "ws"));
    const whileOpen = { signal: this.ended };
    const close = () => this.#close();
    signal.addEventListener("abort", close, whileOpen);
    addEventListener("offline", close, whileOpen);
    this.#wire.addEventListener("close", close, whileOpen);
    this.#wire.addEventListener(
      "message",
      ({ data }) => {
        const message = JSON.parse(data);
        (this.#askers.get(message.id) ?? hear)(message);
      },
      whileOpen,
    );

    const opening = setTimeout(close, PATIENCE_MS);
    /** Whether it opens. @type {Promise<boolean>} */
    this.opened = new Promise((resolve) => {
      this.#wire.addEventListener("open", () => resolve(true), whileOpen);
      this.ended.addEventListener("abort", () => resolve(false));
    });
    void this.opened.then(() => {
      clearTimeout(opening);
      every(PING_MS, this.ended, () => this.ask({ type: "ping" }));
    });
  }

  /** The answer, or null if the socket ends first. @param {object} message @returns {Promise<Answer | null>} */
  ask(message) {
    if (this.ended.aborted) return Promise.resolve(null);
    const id = ++this.#lastId;
    const timer = setTimeout(() => this.#close(), PATIENCE_MS);
    this.#wire.send(JSON.stringify({ ...message, id }));
    return new Promise((resolve) =>
      this.#askers.set(id, (answer) => {
        clearTimeout(timer);
        this.#askers.delete(id);
        resolve(answer);
      }),
    );
  }

  /** A dead connection can take minutes to close, so nothing waits for that. */
  #close() {
    this.#end.abort();
    this.#wire.close();
    for (const answer of this.#askers.values()) answer(null);
  }
}
