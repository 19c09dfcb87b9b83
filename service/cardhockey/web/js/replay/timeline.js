/** A finished match, position by position. */

/** @import { MatchEvent, Ruleset } from "../api/types.js" */
import { CONSEQUENCES, evolve, opening } from "../game/position.js";

/** Stepping passes over these, as they show nothing by themselves. */
const UNEVENTFUL = [
  "match_created",
  "seat_filled",
  "seat_opened",
  "period_started",
  "size_chosen",
  "clock_restarted",
];
const PLAYED_OUT = ["full_time", "sudden_death", "overtime_limit"];

export class Timeline {
  /** The versions at which stepping stops, each with the event that it is about. @type {{version: number, event: MatchEvent}[]} */
  stops = [];

  /** @param {Ruleset} ruleset @param {MatchEvent[]} events */
  constructor(ruleset, events) {
    this.ruleset = ruleset;
    this.events = events;
    /** By version. */
    this.positions = [opening(ruleset)];
    for (const event of events) {
      this.positions.push(evolve(this.positions[event.version - 1], event));
      const last = this.stops.at(-1);
      if (last && CONSEQUENCES.includes(event.type)) last.version = event.version;
      else if (!UNEVENTFUL.includes(event.type)) this.stops.push({ version: event.version, event });
    }
    /** Whether the cards ended the match. */
    this.playedOut = PLAYED_OUT.includes(this.positions.at(-1)?.result?.reason ?? "");
    /** The indexes of the stops that are goals. */
    this.goals = this.stops.flatMap(({ event }, index) =>
      event.type === "card_played" && event.call === "goal" ? [index] : [],
    );
  }

  /** The index of the stop to which a version belongs. @param {number} version */
  stopAt(version) {
    return Math.max(
      0,
      this.stops.findLastIndex(({ event }) => event.version <= version),
    );
  }
}
