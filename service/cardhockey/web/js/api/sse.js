/**
 * Reading server-sent events. This uses fetch rather than EventSource, which cannot send a token,
 * cannot tell a quiet table from a dead connection, and gives up for good on a proxy's 502.
 */

/** @import { Follower } from "./stream.js" */
import { setCutOff } from "../ui/notices.js";
import { authorization, caller, urlOf, watchdog } from "./http.js";

/** The server sends a heartbeat at least every 10 s. */
const SILENCE_MS = 25_000;

/** Deliver events until the stream ends. Says whether it ever opened. @param {string} path @param {Follower} follower @param {AbortSignal} signal */
export async function followOverHttp(path, follower, signal) {
  const attempt = watchdog(SILENCE_MS, signal);
  addEventListener("offline", attempt.abort);
  let opened = false;
  try {
    const response = await fetch(urlOf(`${path}?after=${follower.version()}`), {
      headers: { Accept: "text/event-stream", ...authorization(caller.token) },
      cache: "no-store",
      signal: attempt.signal,
    });
    opened = response.ok;
    setCutOff(follower, !opened);
    if (opened && response.body) await read(response.body, follower, attempt.fed);
  } catch (error) {
    if (!(error instanceof TypeError || error instanceof DOMException)) throw error;
    setCutOff(follower, !signal.aborted);
  } finally {
    attempt.release();
    removeEventListener("offline", attempt.abort);
  }
  return opened;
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
