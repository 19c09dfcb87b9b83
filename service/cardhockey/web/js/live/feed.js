/** What the server has said about a match: all its events, and its latest view. */

/** @import { Match, MatchEvent, Move } from "../api/types.js" */
/** @import { EarlierLineup } from "../game/lineup.js" */
import { get, isGone, post, Problem } from "../api/http.js";
import { follow, onChange, sendMove } from "../api/stream.js";
import { earlierLineups } from "../game/lineup.js";
import { complain } from "../ui/notices.js";
import { coalesce, sleep } from "../ui/time.js";

const RETRY_MS = 3000;
const LAST_EVENTS = ["match_finished", "match_abandoned"];
/** Refusals that only mean that someone else was quicker. */
const OVERTAKEN = ["stale_version", "match_over"];

export class Feed {
  /** Event `n` is at index `n - 1`. @type {MatchEvent[]} */
  events = [];
  /** Who played the moves that a branch begins with. @type {EarlierLineup[]} */
  earlier = [];
  onChange = () => {};
  /** The match is not the one that we knew: it is gone, or was restored to an earlier point. */
  onLost = () => {};

  /** @param {Match} view @param {AbortSignal} signal */
  constructor(view, signal) {
    this.view = view;
    this.signal = signal;
    this.path = `v1/matches/${view.id}`;
  }

  /** @param {string} id @param {AbortSignal} signal */
  static async open(id, signal) {
    const feed = new Feed(await get(`v1/matches/${id}`, signal), signal);
    let more = true;
    while (more && feed.events.length < feed.view.version) {
      const { events } = await get(`${feed.path}/events?after=${feed.events.length}`, signal);
      feed.#receive(events);
      more = events.length > 0;
    }
    feed.earlier = await earlierLineups(id, feed.events, signal);
    return feed;
  }

  follow() {
    const follower = {
      version: () => this.events.length,
      done: () => LAST_EVENTS.includes(this.events.at(-1)?.type ?? ""),
      receive: (/** @type {MatchEvent[]} */ events) => this.#receive(events),
      recheck: this.refresh,
    };
    follow(`${this.path}/events`, follower, this.signal).catch(complain);
    onChange(this.view.id, () => follower.done() || this.refresh(), this.signal);
  }

  refresh = coalesce(async () => {
    const known = this.events.length;
    try {
      /** @type {Match} */
      const view = await get(this.path, this.signal);
      if (view.version < known) this.onLost();
      else this.#accept(view);
    } catch (error) {
      if (this.signal.aborted) return;
      if (isGone(error)) return this.onLost();
      // No further event may come to prompt another look: play may be waiting for us.
      complain(error);
      void sleep(RETRY_MS, this.signal).then(this.refresh);
    }
  });

  /** Ends once the view is from after the move. Says whether someone else was quicker. @param {Move} move */
  async move(move) {
    let overtaken = false;
    try {
      const outcome = await sendMove(this.view.id, move, this.signal);
      if (outcome) {
        if (outcome.match.version >= this.view.version) this.view = outcome.match;
        this.#receive(outcome.events);
        return { overtaken };
      }
    } catch (error) {
      overtaken = error instanceof Problem && OVERTAKEN.includes(error.code ?? "");
      if (!overtaken) complain(error);
    }
    await this.refresh();
    return { overtaken };
  }

  /** Ask for something other than a move, such as `join`. @param {string} action @param {object} [body] */
  async ask(action, body) {
    this.#accept(await post(`${this.path}/${action}`, body, this.signal));
  }

  /** @param {Match} view */
  #accept(view) {
    if (view.version >= this.view.version) this.view = view;
    this.#changed();
  }

  /** An event comes twice when it answers our own move, and either copy may be first. @param {MatchEvent[]} events */
  #receive(events) {
    for (const event of events)
      if (event.version === this.events.length + 1) this.events.push(event);
    if (this.view.version < this.events.length) void this.refresh();
    this.#changed();
  }

  #changed() {
    if (!this.signal.aborted) this.onChange();
  }
}
