/** Hearing of a contest's changes, so that its screens need not keep asking. */

/** @import { Contest } from "./words.js" */
import { follow } from "../api/stream.js";
import { complain } from "../ui/notices.js";
import { coalesce, sleep } from "../ui/time.js";

/** Play has news twice a second. */
const AT_MOST_EVERY_MS = 1000;

/** Whether its stream has ended. @param {Contest} contest */
export const isAtRest = ({ status, settled }) =>
  status === "finished" || status === "cancelled" || (status === "closed" && Boolean(settled));

/**
 * Gives a function to call with each view that is read. A tournament that has ended can run again.
 * @param {string} path
 * @param {() => unknown} refresh Reads the contest again.
 * @param {AbortSignal} signal
 */
export function contestFollower(path, refresh, signal) {
  /** @type {Contest} */
  let latest;
  /** @type {AbortController | null} */
  let listening = null;
  const tell = coalesce(async () => {
    if (!signal.aborted) await refresh();
    await sleep(AT_MOST_EVERY_MS, signal);
  });
  signal.addEventListener("abort", () => listening?.abort());
  // A stream holds one of the six connections that a browser's tabs share.
  const onShowOrHide = () => (document.hidden ? listening?.abort() : void tell());
  document.addEventListener("visibilitychange", onShowOrHide, { signal });
  return (/** @type {Contest} */ contest) => {
    latest = contest;
    if (listening || signal.aborted || document.hidden || isAtRest(latest)) return;
    listening = new AbortController();
    let ended = false;
    const follower = {
      version: () => latest.version ?? 0,
      done: () => ended || isAtRest(latest),
      /** @param {{type: string}[]} events */
      receive(events) {
        ended = events.at(-1)?.type === "tournament_finished";
        void tell();
      },
      recheck: tell,
    };
    void follow(`${path}/events`, follower, listening.signal)
      .catch(complain)
      .finally(() => (listening = null));
  };
}
