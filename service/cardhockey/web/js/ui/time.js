/** Waiting and motion. */

/**
 * Resolves after a time, or at once when the signal aborts.
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export function sleep(milliseconds, signal) {
  return new Promise((resolve) => {
    if (milliseconds <= 0 || signal?.aborted) return resolve();
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, milliseconds);
    signal?.addEventListener("abort", wake);
  });
}

/** @param {AbortSignal} signal @returns {Promise<unknown>} */
export const aborted = (signal) =>
  new Promise((resolve) =>
    signal.aborted ? resolve(null) : signal.addEventListener("abort", resolve),
  );

/** @param {number} milliseconds @param {AbortSignal} signal @param {() => void} action */
export function every(milliseconds, signal, action) {
  if (signal.aborted) return;
  const timer = setInterval(action, milliseconds);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** As `every`, but only while the page is in view, and on coming back to it. @param {number} milliseconds @param {AbortSignal} signal @param {() => void} action */
export function everyWhileShown(milliseconds, signal, action) {
  const act = () => void (document.hidden || action());
  document.addEventListener("visibilitychange", act, { signal });
  every(milliseconds, signal, act);
}

/**
 * Wrap a job so that it never overlaps itself: calls made while it runs become one more run.
 * @param {() => Promise<void>} job
 */
export function coalesce(job) {
  let wanted = false;
  /** @type {Promise<void> | null} */
  let running = null;
  async function drain() {
    try {
      while (wanted) {
        wanted = false;
        await job();
      }
    } finally {
      running = null;
    }
  }
  return () => {
    wanted = true;
    return (running ??= drain());
  };
}

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Animate, unless the person has asked for less motion.
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} timing
 */
export async function animate(element, frames, timing) {
  if (reducedMotion.matches) return;
  const easing = "cubic-bezier(.2, .8, .25, 1)";
  await element.animate(frames, { easing, fill: "backwards", ...timing }).finished.catch(() => {});
}
