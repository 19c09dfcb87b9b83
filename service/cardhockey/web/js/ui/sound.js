/** Every sound is synthesised: there are no recordings to load. */

/** @type {AudioContext | undefined} */
let context;

/**
 * A source, through a filter, fading in and out.
 * @param {AudioContext} audio
 * @param {AudioScheduledSourceNode} source
 * @param {BiquadFilterOptions} filter
 * @param {{at: number, length: number, volume: number, hold: number}} shape In seconds.
 */
function voice(audio, source, filter, { at, length, volume, hold }) {
  const start = audio.currentTime + at;
  const level = new GainNode(audio, { gain: 0 });
  level.gain.setValueAtTime(0, start);
  level.gain.linearRampToValueAtTime(volume, start + (hold ? 0.03 : 0.003));
  if (hold) level.gain.setValueAtTime(volume, start + Math.max(0.03, length * hold));
  level.gain.exponentialRampToValueAtTime(0.0001, start + length);
  source.connect(new BiquadFilterNode(audio, filter)).connect(level).connect(audio.destination);
  source.start(start);
  source.stop(start + length);
}

/**
 * @param {AudioContext} audio
 * @param {number} pitch In hertz.
 * @param {number} length In seconds.
 * @param {{at?: number, volume?: number, hold?: number, bend?: number, type?: OscillatorType}} [how]
 */
function tone(
  audio,
  pitch,
  length,
  { at = 0, volume = 0.15, hold = 0, bend = 1, type = "sine" } = {},
) {
  const source = new OscillatorNode(audio, { type, frequency: pitch });
  source.frequency.setValueAtTime(pitch, audio.currentTime + at);
  source.frequency.exponentialRampToValueAtTime(pitch * bend, audio.currentTime + at + length);
  voice(
    audio,
    source,
    { type: "lowpass", frequency: Math.min(pitch * 7, 8000) },
    { at, length, volume, hold },
  );
}

/** @type {AudioBuffer | undefined} */
let hiss;

/** Noise round a pitch. @param {AudioContext} audio @param {number} pitch @param {number} length */
function noise(audio, pitch, length, { at = 0, volume = 0.3, hold = 0 } = {}) {
  if (!hiss) {
    hiss = new AudioBuffer({ length: audio.sampleRate, sampleRate: audio.sampleRate });
    hiss.copyToChannel(
      Float32Array.from({ length: hiss.length }, () => Math.random() * 2 - 1),
      0,
    );
  }
  const source = new AudioBufferSourceNode(audio, { buffer: hiss, loop: true });
  voice(
    audio,
    source,
    { type: "bandpass", frequency: pitch, Q: 0.8 },
    { at, length, volume, hold },
  );
}

/** The rink's organ. @param {AudioContext} audio @param {number[][]} notes Semitones above middle C, and beats. */
function organ(audio, notes) {
  let at = 0;
  for (const [semitones, beats] of notes) {
    const pitch = 261.6 * 2 ** (semitones / 12);
    for (const stop of [0.5, 1, 2, 3])
      tone(audio, pitch * stop, beats * 0.15, { at, volume: 0.05, hold: 0.7 });
    at += beats * 0.14;
  }
}

/** @param {AudioContext} audio @param {number} [at] */
function boards(audio, at = 0) {
  tone(audio, 120, 0.3, { at, volume: 0.5, bend: 0.4 });
  noise(audio, 500, 0.3, { at, volume: 0.5 });
}

/** @satisfies {Record<string, (audio: AudioContext) => void>} */
const SOUNDS = {
  card(audio) {
    noise(audio, 2200 + Math.random() * 900, 0.09);
    tone(audio, 190, 0.06, { bend: 0.6 });
  },
  deal(audio) {
    for (let card = 0; card < 9; card++)
      noise(audio, 3200, 0.05, { at: card * 0.045, volume: 0.18 });
  },
  turn: (audio) => tone(audio, 880, 0.25, { at: 0.15, volume: 0.06 }),
  tick: (audio) => tone(audio, 1320, 0.06, { volume: 0.1 }),
  goal(audio) {
    for (const pitch of [155.6, 156.8, 185, 233])
      tone(audio, pitch, 1.2, { type: "sawtooth", volume: 0.06, hold: 0.6 });
    noise(audio, 1100, 1.9, { at: 0.1, volume: 0.1, hold: 0.35 });
  },
  conceded(audio) {
    for (const pitch of [110, 130.8])
      tone(audio, pitch, 0.7, { type: "sawtooth", volume: 0.07, hold: 0.5, bend: 0.85 });
  },
  block(audio) {
    tone(audio, 140, 0.15, { volume: 0.35, bend: 0.5 });
    for (const pitch of [1480, 2210]) tone(audio, pitch, 0.5, { volume: 0.05 });
  },
  pass(audio) {
    for (const at of [0, 0.16])
      tone(audio, 620, 0.07, { at, type: "triangle", volume: 0.3, bend: 0.6 });
  },
  steal(audio) {
    noise(audio, 5200, 0.25, { volume: 0.14, hold: 0.3 });
    tone(audio, 420, 0.2, { at: 0.08, type: "triangle", bend: 2.2 });
  },
  check: (audio) => boards(audio),
  rumble(audio) {
    for (const at of [0, 0.17, 0.3, 0.52]) boards(audio, at);
    noise(audio, 800, 1.6, { volume: 0.12, hold: 0.4 });
  },
  sweep(audio) {
    noise(audio, 3800, 0.8, { volume: 0.07, hold: 0.5 });
    tone(audio, 62, 0.8, { type: "sawtooth", volume: 0.1, hold: 0.6, bend: 1.2 });
  },
  whistle(audio) {
    for (const pitch of [2750, 2790]) tone(audio, pitch, 0.45, { volume: 0.035, hold: 0.75 });
  },
  win: (audio) =>
    organ(audio, [
      [7, 1],
      [12, 1],
      [16, 1],
      [19, 2],
      [16, 1],
      [19, 5],
    ]),
  loss: (audio) =>
    organ(audio, [
      [7, 2],
      [3, 2],
      [0, 5],
    ]),
};

/** @typedef {keyof typeof SOUNDS} Sound */

/** @param {Sound} name */
export function playSound(name) {
  context ??= new AudioContext();
  SOUNDS[name](context);
}

/** Safari starts audio only inside a tap, so call this in one. */
export function wakeAudio() {
  context ??= new AudioContext();
  if (context.state !== "running") void context.resume();
}
