/** What is heard and felt, as far as the settings allow. */

/** @import { Sound } from "./sound.js" */
import { session } from "../api/session.js";
import { playSound, wakeAudio } from "./sound.js";

/** Milliseconds on, off, on. @type {Partial<Record<Sound, number[]>>} */
const VIBRATIONS = {
  turn: [18],
  tick: [10],
  goal: [90, 50, 90, 50, 220],
  conceded: [140],
  block: [35],
  steal: [25, 40, 25],
  check: [110],
  rumble: [90, 40, 90, 40, 90, 40, 160],
  whistle: [60, 40, 60],
  win: [70, 60, 70, 60, 300],
};

// Browsers refuse both sound and vibration until the page has been touched.
let touched = false;
for (const gesture of ["click", "keyup"]) {
  addEventListener(
    gesture,
    () => {
      touched = navigator.userActivation?.hasBeenActive ?? true;
      if (touched && session.settings.sound) wakeAudio();
    },
    { capture: true },
  );
}

/** @param {Sound} name */
export function cue(name) {
  if (!touched) return;
  if (session.settings.sound) playSound(name);
  const pattern = VIBRATIONS[name];
  if (session.settings.haptics && pattern) navigator.vibrate?.(pattern);
}
