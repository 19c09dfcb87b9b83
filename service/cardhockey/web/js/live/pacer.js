/** Bots answer in milliseconds. The pacer lets their events out at a pace a person can follow. */

/** @import { MatchEvent } from "../api/types.js" */
/** @import { Position } from "../game/position.js" */
/** @import { Feed } from "./feed.js" */
import { lineupOf } from "../game/lineup.js";
import { CONSEQUENCES, evolve, opening } from "../game/position.js";
import { coalesce, sleep } from "../ui/time.js";
import { beat, stopsForGoals } from "./pace.js";

/** After these a move chosen earlier still stands. */
const ASIDES = [
  ...CONSEQUENCES,
  "ice_cleaned",
  "ice_touched",
  "seat_handed_over",
  "seat_reclaimed",
  "clock_restarted",
];
/** These wait their beat, unless they are the viewer's own doing. */
const PACED = ["card_played", "size_chosen", "ice_cleaned", "period_ended", "match_finished"];

const BEATS_AFTER_A_CALL = 1.7;
const BEATS_A_BANNER = 2.5;
const SHORTEST_BANNER_MS = 400;
/** A bot that deals gives Skippy five seconds from the last card, whenever we show it. */
const SKIPPYS_BEAT_MS = 300;
/** Catching up takes about ten beats at worst, which is then a third of the clock. */
const BEATS_A_CLOCK = 30;

export class Pacer {
  /** The goal or the end of a period on which play is held. @type {MatchEvent | null} */
  heldOn = null;
  /** @type {(event: MatchEvent, live: boolean) => void} */
  onEvent = () => {};
  onChange = () => {};
  #feed;
  #skipTo = 0;
  #shownAt = 0;
  #beatsDue = 0;
  #alarm = new AbortController();

  /** @param {Feed} feed */
  constructor(feed) {
    this.#feed = feed;
    /** @type {Position} */
    this.position = opening(feed.view.ruleset);
    feed.signal.addEventListener("abort", () => this.#wake());
  }

  /** Go straight to the present, or to the deal if the viewer has yet to see a match's first cards. */
  start() {
    const { events, view } = this.#feed;
    const branch = events.findLastIndex(({ type }) => type === "match_branched") + 1;
    const plays = events.slice(branch).filter((event) => event.type === "card_played");
    const fresh =
      view.status === "playing" && plays.length < 4 && !plays.some((play) => this.#isOwn(play));
    this.#skipTo = fresh ? branch : events.length;
    while (this.position.version < this.#skipTo) this.#show(events[this.position.version]);
    this.position = { ...this.position, cleared: [] };
    this.#shownAt = performance.now();
    this.#beatsDue = 1;
    this.advance();
  }

  /** Whether the table shows the position to which the view's legal moves apply. */
  get current() {
    const { events, view } = this.#feed;
    const unsettled = events.slice(Math.min(this.position.version, view.version));
    return (
      !this.heldOn &&
      events.length >= view.version &&
      unsettled.every(({ type }) => ASIDES.includes(type))
    );
  }

  /** How many events wait to be shown. */
  get backlog() {
    return this.#feed.events.length - this.position.version;
  }

  /** Call this whenever the feed has changed. */
  advance() {
    this.#wake();
    void this.#run();
    this.onChange();
  }

  acknowledge() {
    this.heldOn = null;
    this.#wake();
  }

  /** Show everything so far at once. */
  skip() {
    this.#skipTo = this.#feed.events.length;
    this.acknowledge();
  }

  #run = coalesce(async () => {
    const next = () => this.#feed.events[this.position.version];
    while (next() && !this.#feed.signal.aborted) {
      const event = next();
      if (PACED.includes(event.type) && !this.#isOwn(event)) {
        await this.#waitUntil(() =>
          this.#skips(event) ? 0 : this.#shownAt + this.#beatsDue * this.#beat,
        );
      }
      if (this.#feed.signal.aborted) return;
      this.#show(event);
      while (CONSEQUENCES.includes(next()?.type)) this.#show(next());

      const call = event.type === "card_played" && event.call;
      this.#shownAt = performance.now();
      this.#beatsDue = call || event.type === "cards_dealt" ? BEATS_AFTER_A_CALL : 1;
      const intermission = event.type === "period_ended" && next()?.type !== "match_finished";
      if (call === "goal" || intermission) await this.#hold(event);
      if (!this.#skips(event) || !next()) this.onChange();
    }
  });

  /** @param {MatchEvent} event */
  #show(event) {
    this.position = evolve(this.position, event);
    this.onEvent(event, !this.#skips(event));
  }

  /** @param {MatchEvent} event */
  async #hold(event) {
    if (!this.#skips(event)) {
      this.heldOn = event;
      this.onChange();
      await this.#waitUntil(() => {
        if (!this.heldOn) return 0;
        if (event.type === "card_played" && this.#waitsForViewer) return Infinity;
        return this.#shownAt + Math.max(BEATS_A_BANNER * this.#beat, SHORTEST_BANNER_MS);
      });
    }
    this.heldOn = null;
    this.position = { ...this.position, cleared: [] };
    this.#shownAt = performance.now();
    this.#beatsDue = 0.6;
  }

  get #waitsForViewer() {
    const { view } = this.#feed;
    const present = lineupOf(view).mine.some((seat) => !view.seats[seat].stand_in);
    return present && stopsForGoals() && !view.turn_seconds && !this.#mustSweep;
  }

  get #mustSweep() {
    return this.#feed.view.legal_moves.some(({ type }) => type === "clean_ice");
  }

  get #beat() {
    const { turn_seconds, legal_moves } = this.#feed.view;
    const onTheClock =
      turn_seconds && legal_moves.length ? (turn_seconds * 1000) / BEATS_A_CLOCK : Infinity;
    return Math.min(beat(), onTheClock, this.#mustSweep ? SKIPPYS_BEAT_MS : Infinity);
  }

  /** @param {MatchEvent} event */
  #skips(event) {
    return event.version <= this.#skipTo;
  }

  /** @param {MatchEvent} event */
  #isOwn(event) {
    return (
      "substitute" in event &&
      !event.substitute &&
      lineupOf(this.#feed.view).mine.includes(event.seat)
    );
  }

  /** @param {() => number} time Asked again whenever anything changes. */
  async #waitUntil(time) {
    while (!this.#feed.signal.aborted && performance.now() < time()) {
      await sleep(Math.min(time() - performance.now(), 60_000), this.#alarm.signal);
    }
  }

  #wake() {
    this.#alarm.abort();
    this.#alarm = new AbortController();
  }
}
