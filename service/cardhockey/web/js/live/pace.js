/** How fast the others' cards are shown. The choice is remembered on this device. */

import { recall, remember } from "../api/storage.js";
import { choices, toggle } from "../ui/fields.js";

const NORMAL = { id: "normal", name: "Normal", beat: 800 };
const PACES = [
  { id: "relaxed", name: "Relaxed", beat: 1400 },
  NORMAL,
  { id: "brisk", name: "Brisk", beat: 400 },
  { id: "instant", name: "Instant", beat: 0 },
];

const pace = () => PACES.find(({ id }) => id === recall("pace")) ?? NORMAL;

/** The milliseconds between two cards. */
export const beat = () => pace().beat;

export const paceChooser = () =>
  choices("Pace of play", PACES, pace().id, (id) => remember("pace", id));

export const stopsForGoals = () => recall("stop_for_goals") !== "false";

export const goalStopToggle = () =>
  toggle("Stop for goals", "Wait for my tap, unless a clock is running", stopsForGoals(), (on) =>
    remember("stop_for_goals", String(on)),
  );
