/** What the viewer can do at the table now: the hand, the bar under the rink, and the ice. */

/** @import { Move } from "../api/types.js" */
/** @import { Cast } from "../game/cast.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Director } from "./director.js" */
/** @import { Feed } from "./feed.js" */
import { rankName } from "../game/cards.js";
import { castOf } from "../game/cast.js";
import { GAMES } from "../game/games.js";
import { betweenHands, matchRank, skippyOf } from "../game/position.js";
import { button } from "../ui/controls.js";
import { cue } from "../ui/cues.js";
import { h, offerFocus, redraw, set } from "../ui/dom.js";
import { announce, toast } from "../ui/notices.js";
import { Broom } from "./broom.js";

const SKIPPYS_GRACE_SECONDS = 5;
const LONG_BACKLOG = 16;

/** @param {string} text */
const order = (text) => h("p", "prompt yours", text);
/** @param {string} name @param {string} doing */
const news = (name, doing) => h("p", "prompt", h("bdi", {}, name), doing);

export class Controls {
  #table;
  #feed;
  #director;
  #broom;
  /** @type {Move | null} */
  #sending = null;
  /** What the viewer was last asked to do, and when. */
  #asked = { what: "", at: 0 };

  /** @param {Table} table @param {Feed} feed @param {Director} director */
  constructor(table, feed, director) {
    this.#table = table;
    this.#feed = feed;
    this.#director = director;
    table.hand.onPlay = (card) =>
      this.#make(this.#offered("play").find((move) => move.card === card));
    this.#broom = new Broom(table, (cards) =>
      feed.move({ ...this.#offered("clean_ice")[0], cards, version: feed.view.version }),
    );
    table.pile.element.addEventListener(
      "click",
      ({ target }) => target !== table.pile.element && this.touchIce(),
    );
  }

  /** Whether play waits for the viewer. */
  get wanted() {
    return this.#director.current && this.#feed.view.legal_moves.length > 0;
  }

  draw() {
    const table = this.#table;
    const cast = castOf(this.#feed.view);
    const [plays, deals, sweeps] = [
      this.#offered("play"),
      this.#offered("deal"),
      this.#offered("clean_ice"),
    ];
    const task = [plays, deals, sweeps].flat().at(0)?.type;
    const { period, hand, counts, turn, result } = this.#director.position;
    const what = task ? [task, period, hand, counts].join() : "";
    const fresh = task && what !== this.#asked.what;
    if (fresh) this.#asked = { what, at: performance.now() };

    table.hand.allow(
      plays.map((move) => move.card ?? ""),
      this.#sending?.card,
    );
    this.#broom.allow(sweeps.length > 0);
    const grace = deals.length && !sweeps.length ? this.#graceLeft() : 0;
    const behind = this.#director.backlog > LONG_BACKLOG;
    redraw(
      table.bar,
      [
        task,
        deals,
        sweeps,
        grace,
        turn,
        result,
        behind,
        cast,
        Boolean(this.#director.heldOn),
        betweenHands(this.#director.position),
      ],
      () => {
        if (cast.mine.some((seat) => cast.seats[seat].away) && !result) return this.#awayBar();
        if (plays.length) return order("Your turn");
        if (task) return this.#choreBar(deals, sweeps[0], grace);
        return [
          this.#waitingFor(cast),
          behind && button("Skip to now", () => this.#director.skip(), { look: "small" }),
        ];
      },
    );
    if (fresh) this.#alert(task);
  }

  async touchIce() {
    const { view } = this.#feed;
    const { position } = this.#director;
    const { mine } = castOf(view);
    if (!GAMES[view.ruleset].zamboni || !mine.length || view.status !== "playing") return;
    if (mine.includes(skippyOf(position))) {
      if (!betweenHands(position)) toast("You are Skippy. Sweep when this hand is over.");
    } else if (!position.pile.length) toast("There is nothing on the ice.");
    else if (view.seats[mine[0]].touched_ice) toast("You have been caught once already this hand.");
    else await this.#make({ type: "clean_ice", seat: mine[0] }, null);
  }

  /** @param {Move["type"]} type */
  #offered(type) {
    if (this.#sending || !this.#director.current) return [];
    return this.#feed.view.legal_moves.filter((move) => move.type === type);
  }

  /** @param {Move | undefined} move @param {number | null} [version] Null for a move that is good at any time. */
  async #make(move, version = this.#feed.view.version) {
    if (!move || this.#sending) return;
    this.#sending = move;
    this.draw();
    await this.#feed.move(version ? { ...move, version } : move);
    this.#sending = null;
    this.draw();
  }

  /** The seconds for which the dealer still waits for Skippy. Never so long as to lose on the clock. */
  #graceLeft() {
    if (this.#director.position.pile.length <= 1) return 0;
    const grace = Math.min(SKIPPYS_GRACE_SECONDS, (this.#feed.view.turn_seconds ?? Infinity) / 3);
    return Math.max(0, Math.ceil(grace - (performance.now() - this.#asked.at) / 1000));
  }

  /** @param {Move[]} deals @param {Move | undefined} sweep @param {number} grace */
  #choreBar(deals, sweep, grace) {
    const dealButton = (/** @type {Move} */ deal) =>
      set(
        button(`Deal ${deal.size}`, () => this.#make(deal), { look: "primary" }),
        { "aria-disabled": String(grace > 0) },
      );
    return [
      sweep
        ? order("Skippy, clean the ice!")
        : grace
          ? h("p", "prompt", `Skippy has ${grace} s`)
          : order("Your deal"),
      sweep && h("p", "hint tip", "Or rub the cards out by hand, and miss none."),
      sweep && button("Sweep", () => this.#make(sweep), { look: "primary" }),
      ...deals.map(dealButton),
    ];
  }

  #awayBar() {
    return [
      h("p", "prompt", "A bot is playing for you."),
      button("I’m back", () => this.#feed.ask("reclaim"), { look: "primary" }),
    ];
  }

  /** @param {Cast} cast */
  #waitingFor(cast) {
    const { position, heldOn } = this.#director;
    if (position.turn === null || heldOn || cast.mine.includes(position.turn)) return null;
    return news(
      cast.seats[position.turn].name,
      betweenHands(position) ? " deals next" : " to play",
    );
  }

  /** @param {Move["type"]} task */
  #alert(task) {
    cue("turn");
    if (task === "play") {
      const rank = matchRank(this.#director.position);
      announce(
        `Your turn. ${rank ? `The match rank is ${rankName(rank)}.` : "There is no rank to match."}`,
      );
      this.#table.hand.focus();
    } else {
      announce(task === "deal" ? "Your deal." : "You are Skippy. Clean the ice.");
      offerFocus(this.#table.bar.querySelector("button"));
    }
  }
}
