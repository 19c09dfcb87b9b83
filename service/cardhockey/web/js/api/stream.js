/** Events, notices and moves, for screens. They go over the socket if there is one, or else over HTTP. */

/** @import { Match, MatchEvent, Move, Notice } from "./types.js" */
/** @import { Socket } from "./socket.js" */
import { setCutOff } from "../ui/notices.js";
import { aborted, every, sleep } from "../ui/time.js";
import { expectedSocket, messages, notices, openings, openSocket } from "./connection.js";
import { backoff, call, newKey, Problem } from "./http.js";
import { followOverHttp } from "./sse.js";

/** What the socket calls the id in each path. @type {Record<string, string>} */
const SUBJECTS = { matches: "match_id", tournaments: "tournament_id", ladders: "ladder_id" };

const UNHEARD_MS = 4000;

/** @typedef {{events: MatchEvent[], match: Match}} Outcome Of a move. */

/**
 * @typedef {object} Follower
 * @property {() => number} version The last one that it has.
 * @property {() => boolean} done
 * @property {(events: any[]) => void} receive
 * @property {() => void} recheck Called when the stream was broken or refused.
 */

/** Hear each new notice of the account's feed. Null means that some may have been missed. @param {(notice: Notice | null) => void} listener @param {AbortSignal} [signal] */
export const onNotice = (listener, signal) => notices.add(listener, signal);

/**
 * Hear when to read again what has no events: the names at a match, or else the account's settings,
 * tokens and rematches. The socket says when. Without one, it is every few seconds.
 * Call this before the first reading, or a change that overtakes its answer is missed.
 * @param {string | null} match
 * @param {() => unknown} listener
 * @param {AbortSignal} signal
 */
export function onChange(match, listener, signal) {
  messages.add((it) => it.type === "changed" && it.match_id === match && listener(), signal);
  const look = () => document.hidden || listener();
  every(UNHEARD_MS, signal, () => openSocket() || look());
  // A phone's socket dies in its sleep, and takes a while to find out.
  document.addEventListener("visibilitychange", look, { signal });
}

/** Deliver events until the follower is done, reconnecting as needed. @param {string} path Such as `v1/matches/ID/events`. @param {Follower} follower @param {AbortSignal} signal */
export async function follow(path, follower, signal) {
  const [, kind, id] = path.split("/");
  const wanted = () => !signal.aborted && !follower.done();
  for (let failures = 0; wanted();) {
    const socket = await expectedSocket();
    if (!wanted()) break;
    const attempt = new AbortController();
    const stop = () => attempt.abort();
    signal.addEventListener("abort", stop, { signal: attempt.signal });
    openings.add(stop, attempt.signal);
    const worked = await (socket
      ? followOverSocket(socket, SUBJECTS[kind], id, follower, attempt)
      : followOverHttp(path, follower, attempt.signal));
    stop();
    if (worked) failures = 0;
    if (wanted()) await sleep(backoff(failures++), signal);
    if (wanted()) follower.recheck();
  }
  setCutOff(follower, false);
}

/**
 * Deliver events until the attempt is aborted, which this does if no more can come. Says whether
 * the server agreed to send them.
 * @param {Socket} socket
 * @param {string} subject
 * @param {string} id
 * @param {Follower} follower
 * @param {AbortController} attempt
 */
async function followOverSocket(socket, subject, id, follower, attempt) {
  const { signal } = attempt;
  socket.ended.addEventListener("abort", () => attempt.abort(), { signal });
  // Sent at the very moment of leaving, it cannot undo the next screen's `follow`.
  signal.addEventListener("abort", () => void socket.ask({ type: "unfollow", [subject]: id }));
  const answer = await socket.ask({ type: "follow", [subject]: id, after: follower.version() });
  setCutOff(follower, answer?.type === "refused");
  if (answer?.type !== "accepted") return false;
  messages.add((message) => {
    if (Reflect.get(message, subject) !== id) return;
    if ("events" in message) follower.receive(message.events);
    if (message.type === "refused" || follower.done()) attempt.abort();
  }, signal);
  await aborted(signal);
  return true;
}

/**
 * Make a move, once however often it has to be sent. Only an answer over HTTP shows what came of it.
 * @param {string} match
 * @param {Move} move
 * @param {AbortSignal} signal
 * @returns {Promise<Outcome | null>}
 */
export async function sendMove(match, move, signal) {
  const path = `v1/matches/${match}/moves`;
  const key = newKey();
  const answer = await openSocket()?.ask({ type: "move", match_id: match, move, key });
  if (answer?.type === "accepted") return null;
  if (answer && answer.problem.code !== "unavailable")
    throw new Problem({ ...answer.problem, wait: answer.retry_after, path });
  return call("POST", path, { body: move, key, signal });
}
