/** Keeping a screen up to date with what has no events to follow. */

import { complain } from "../ui/notices.js";
import { coalesce, sleep } from "../ui/time.js";
import { isGone } from "./http.js";

/** The pauses between two looks: while something is awaited, and while nothing is. */
export const EAGER_MS = 1500;
export const IDLE_MS = 10_000;

/**
 * Run `update` now, and again after each pause that it returns, while the page is in view.
 * @param {() => Promise<number>} update
 * @param {AbortSignal} signal
 * @returns {Promise<() => Promise<void>>} Runs it again at once.
 */
export async function keepFresh(update, signal) {
  let pause = await update();
  let waiting = new AbortController();
  const refresh = coalesce(async () => {
    waiting.abort();
    try {
      pause = await update();
    } catch (error) {
      complain(error);
      pause = isGone(error) ? Infinity : IDLE_MS;
    }
    void wait();
  });

  async function wait() {
    waiting.abort();
    const { signal: superseded } = (waiting = new AbortController());
    if (pause === Infinity) return;
    await sleep(pause, superseded);
    if (!superseded.aborted) look();
  }

  const look = () => void (signal.aborted || document.hidden || refresh());
  document.addEventListener("visibilitychange", look, { signal });
  void wait();
  return refresh;
}
