/**
 * Following server-sent events. This uses fetch rather than EventSource, which can neither send
 * a token nor tell a quiet table from a dead connection.
 */

import { setCutOff } from "../ui/notices.js";
import { sleep } from "../ui/time.js";
import { authorization, backoff, caller, urlOf, watchdog } from "./http.js";

/** The server sends a heartbeat at least every 10 s. */
const SILENCE_MS = 25_000;

/**
 * @typedef {object} Follower
 * @property {() => number} version The last one that it has.
 * @property {() => boolean} done
 * @property {(events: any[]) => void} receive
 * @property {() => void} recheck Called when the stream was broken or refused.
 */

/** Deliver events until the follower is done, reconnecting as needed. @param {string} path @param {Follower} follower @param {AbortSignal} signal */
export async function follow(path, follower, signal) {
  let failures = 0;
  while (!signal.aborted && !follower.done()) {
    const attempt = watchdog(SILENCE_MS, signal);
    addEventListener("offline", attempt.abort);
    let broken = false;
    try {
      const response = await fetch(urlOf(`${path}?after=${follower.version()}`), {
        headers: { Accept: "text/event-stream", ...authorization(caller.token) },
        cache: "no-store",
        signal: attempt.signal,
      });
      broken = !response.ok;
      if (response.ok) {
        failures = 0;
        setCutOff(follower, false);
        if (response.body) await read(response.body, follower, attempt.fed);
      }
    } catch (error) {
      if (!(error instanceof TypeError || error instanceof DOMException)) throw error;
      broken = true;
    } finally {
      attempt.release();
      removeEventListener("offline", attempt.abort);
    }
    if (signal.aborted || follower.done()) break;
    if (broken) setCutOff(follower, true);
    await sleep(backoff(failures++), signal);
    follower.recheck();
  }
  setCutOff(follower, false);
}

/** @param {ReadableStream<Uint8Array<ArrayBuffer>>} body @param {Follower} follower @param {() => void} onSignOfLife */
async function read(body, follower, onSignOfLife) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    onSignOfLife();
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    const events = lines
      .filter((line) => line.startsWith("data:"))
      .map((line) => JSON.parse(line.slice(5)));
    if (events.length) follower.receive(events);
  }
}
