/** A finished match on a table, with its caption and controls. The screen and the embed share it. */

/** @import { Match, MatchEvent } from "../api/types.js" */
/** @import { Lineup } from "../game/lineup.js" */
/** @import { EarlierLineup } from "../game/lineup.js" */
/** @import { Position } from "../game/position.js" */
/** @import { Children } from "../ui/dom.js" */
import { get } from "../api/http.js";
import { earlierLineups, lineupAt, lineupOf } from "../game/lineup.js";
import { describe } from "../game/words.js";
import { perform } from "../table/effects.js";
import { Table } from "../table/table.js";
import { fill, h } from "../ui/dom.js";
import { Timeline } from "./timeline.js";
import { Transport } from "./transport.js";

/** @param {Match} match @param {URLSearchParams} query Its `at` and `seat` say where to open. @param {AbortSignal} signal */
export async function openPlayback(match, query, signal) {
  const { events } = await get(`v1/matches/${match.id}/replay`, signal);
  const earlier = await earlierLineups(match.id, events, signal);
  return new Playback(match, events, earlier, query, signal);
}

export class Playback {
  /** Called whenever the table is drawn. @type {(position: Position, lineup: Lineup, stop: number) => void} */
  onDraw = () => {};
  /** Called when the viewer has changed `query`. */
  onChange = () => {};
  /** What to add to an event's caption. @type {(event: MatchEvent) => Children} */
  remark = () => null;
  #earlier;
  #caption = h("p", { class: "caption", "aria-live": "polite" });

  /**
   * @param {Match} match
   * @param {MatchEvent[]} events
   * @param {EarlierLineup[]} earlier
   * @param {URLSearchParams} query
   * @param {AbortSignal} signal
   */
  constructor(match, events, earlier, query, signal) {
    this.#earlier = earlier;
    this.lineup = lineupOf(match);
    this.timeline = new Timeline(match.ruleset, events);
    /** A seat's number, or `all`. */
    this.look = query.get("seat")?.match(/^[0-3]/)?.[0] ?? "all";
    const asked = Number(query.get("at")?.match(/^\d+/)?.[0]);
    this.version = Math.min(asked || this.timeline.stops[0].version, events.length);
    this.table = new Table(match.ruleset, signal);
    this.transport = new Transport(this.timeline, (stepped) => this.#onMove(stepped), signal);
    this.table.element.append(fill(this.table.bar, this.#caption, this.transport.element));
  }

  get title() {
    return `Replay: ${this.lineup.teams.home.name} v ${this.lineup.teams.away.name}`;
  }

  /** The seat nearest the viewer. */
  get south() {
    return this.look === "all" ? (this.lineup.mine[0] ?? 0) : Number(this.look);
  }

  /** The query of a link to what is shown. */
  get query() {
    return `?at=${this.version}&seat=${this.look}`;
  }

  /** @param {string} look */
  lookAs(look) {
    this.look = look;
    this.draw();
    this.onChange();
  }

  draw() {
    const { timeline, version, south } = this;
    const lineup = this.lineupAt(version);
    const position = timeline.positions[version];
    const stop = timeline.stopAt(version);
    const { event } = timeline.stops[stop];
    const hands = position.hands.map((hand, seat) =>
      this.look === "all" || seat === south ? hand : null,
    );
    const text =
      version < event.version
        ? "Before the deal."
        : (describe(event, position, lineup) ?? "The cards are dealt.");
    this.table.show({ ...position, hands }, lineup, south);
    this.transport.point(stop, text);
    fill(this.#caption, text, " ", this.remark(event));
    this.onDraw(position, lineup, stop);
  }

  /** Who sat at the table then. @param {number} version */
  lineupAt(version) {
    return lineupAt(version, this.#earlier, this.lineup);
  }

  /** @param {boolean} stepped One step forward is acted out, event by event. */
  #onMove(stepped) {
    const stop = this.timeline.stops[this.transport.stop];
    for (const event of stepped ? this.timeline.events.slice(this.version, stop.version) : []) {
      this.version = event.version;
      this.draw();
      perform(event, this.table, this.lineupAt(event.version));
    }
    this.version = stop.version;
    this.draw();
    this.onChange();
  }
}
