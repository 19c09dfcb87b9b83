/** What the viewer can do at the table now: the hand, the bar under the rink, and the ice. */

/** @import { MatchEvent, Move } from "../api/types.js" */
/** @import { Lineup } from "../game/lineup.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Pacer } from "./pacer.js" */
/** @import { Feed } from "./feed.js" */
import { rankName } from "../game/cards.js";
import { lineupOf } from "../game/lineup.js";
import { GAMES } from "../game/games.js";
import { betweenHands, matchRank, skippyOf } from "../game/position.js";
import { button } from "../ui/controls.js";
import { cue } from "../ui/cues.js";
import { h, offerFocus, redraw, set } from "../ui/dom.js";
import { announce, toast } from "../ui/notices.js";
import { Broom } from "./broom.js";
import { dealersGrace, skippysSeconds } from "./grace.js";

const LONG_BACKLOG = 16;
/** After these, who Skippy is, what lies on the ice and who has touched it may all differ. */
const NEW_ICE = ["cards_dealt", "period_ended"];
const TOO_LATE = "Play had moved on, so that touch did not count.";

/** @param {string} text */
const order = (text) => h("p", "prompt yours", text);
/** @param {string} name @param {string} doing */
const news = (name, doing) => h("p", "prompt", h("bdi", {}, name), doing);

export class Controls {
  #table;
  #feed;
  #pacer;
  #broom;
  /** @type {Move | null} */
  #sending = null;
  /** What the viewer was last asked to do, and when. */
  #asked = { what: "", at: 0 };
  /** The goal or intermission behind which the viewer's turn waits. @type {MatchEvent | null} */
  #heldUpBy = null;
  #countdown = h("p", { class: "countdown", role: "timer" });

  /** @param {Table} table @param {Feed} feed @param {Pacer} pacer */
  constructor(table, feed, pacer) {
    this.#table = table;
    this.#feed = feed;
    this.#pacer = pacer;
    table.hand.onPlay = (card) =>
      this.#make(this.#offered("play").find((move) => move.card === card));
    this.#broom = new Broom(table, (cards) => this.#sweep(cards));
    table.pile.element.addEventListener(
      "click",
      ({ target }) => target !== table.pile.element && this.touchIce(),
    );
  }

  /** Whether play waits for the viewer, even if the table has yet to show that. */
  get awaited() {
    return this.#feed.view.legal_moves.length > 0;
  }

  draw() {
    const table = this.#table;
    const lineup = lineupOf(this.#feed.view);
    const [plays, deals, sweeps] = [
      this.#offered("play"),
      this.#offered("deal"),
      this.#offered("clean_ice"),
    ];
    const task = [plays, deals, sweeps].flat().at(0)?.type;
    const { period, hand, counts, turn } = this.#pacer.position;
    const what = task ? [task, period, hand, counts].join() : "";
    const fresh = task && what !== this.#asked.what;
    if (fresh) this.#asked = { what, at: performance.now() };

    table.hand.allow(
      plays.map((move) => move.card ?? ""),
      this.#sending?.card,
    );
    this.#broom.allow(sweeps.length > 0);
    const grace = deals.length && !sweeps.length ? this.#graceLeft() : 0;
    const { heldOn } = this.#pacer;
    const heldUp = heldOn && this.awaited ? heldOn : null;
    const behind = this.#pacer.backlog > LONG_BACKLOG;
    // The table may be behind, so this is by the server's word.
    const { status, seats } = this.#feed.view;
    const away = status === "playing" && lineup.mine.some((seat) => seats[seat].stand_in);
    const deserted = this.awaited && seats.every(({ bot, stand_in }) => bot || stand_in);
    redraw(
      table.bar,
      [
        task,
        deals,
        sweeps,
        grace,
        turn,
        away && [deserted],
        behind,
        lineup,
        Boolean(heldOn),
        Boolean(heldUp),
        betweenHands(this.#pacer.position),
      ],
      () => {
        if (away) return this.#awayBar(deserted);
        if (plays.length) return order("Your turn");
        if (heldUp)
          return order(heldUp.type === "card_played" ? "Your turn: play on" : "Your turn next");
        if (task) return this.#choreBar(deals, sweeps[0], grace);
        return [
          this.#waitingFor(lineup),
          behind && button("Skip to now", () => this.#pacer.skip(), { look: "small" }),
        ];
      },
    );
    if (sweeps.length) this.#drawCountdown();
    if (fresh) this.#alert(task);
    if (heldUp && heldUp !== this.#heldUpBy) {
      cue("turn");
      announce("It is your turn when play goes on.");
    }
    this.#heldUpBy = heldUp;
  }

  /** It counts only in the hand that is on the screen, which may be behind the server. */
  async touchIce() {
    const { view, events } = this.#feed;
    const { position } = this.#pacer;
    const { mine } = lineupOf(view);
    if (!GAMES[view.ruleset].zamboni || !mine.length || view.status !== "playing") return;
    if (mine.includes(skippyOf(position))) {
      if (!betweenHands(position)) toast("You are Skippy. Sweep when this hand is over.");
    } else if (!position.pile.length) toast("There is nothing on the ice.");
    else if (events.slice(position.version).some(({ type }) => NEW_ICE.includes(type)))
      toast(TOO_LATE);
    else if (view.seats[mine[0]].touched_ice) toast("You have been caught once already this hand.");
    else if ((await this.#make({ type: "clean_ice", seat: mine[0] }, events.length))?.overtaken)
      toast(TOO_LATE);
  }

  /** @param {string[]} cards */
  async #sweep(cards) {
    const { legal_moves, version } = this.#feed.view;
    const sweep = legal_moves.find((move) => move.type === "clean_ice");
    if (sweep) await this.#feed.move({ ...sweep, cards, version });
  }

  #drawCountdown() {
    const seconds = skippysSeconds(this.#feed);
    const text = seconds ? `${seconds} s` : "Hurry";
    if (this.#countdown.textContent !== text) this.#countdown.textContent = text;
  }

  /** @param {Move["type"]} type */
  #offered(type) {
    if (this.#sending || !this.#pacer.current) return [];
    return this.#feed.view.legal_moves.filter((move) => move.type === type);
  }

  /** @param {Move | undefined} move @param {number} [version] */
  async #make(move, version = this.#feed.view.version) {
    if (!move || this.#sending) return null;
    this.#sending = move;
    this.draw();
    const outcome = await this.#feed.move({ ...move, version });
    this.#sending = null;
    this.draw();
    return outcome;
  }

  /** The seconds for which the dealer still waits for Skippy. */
  #graceLeft() {
    if (this.#pacer.position.pile.length <= 1) return 0;
    const grace = dealersGrace(this.#feed.view);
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
      sweep && this.#countdown,
      sweep && h("p", "hint tip", "Or rub the cards out by hand, and miss none."),
      sweep && button("Sweep", () => this.#make(sweep), { look: "primary" }),
      ...deals.map(dealButton),
    ];
  }

  /** @param {boolean} deserted Whether nobody else is playing either. */
  #awayBar(deserted) {
    return [
      h("p", "prompt", deserted ? "The match waits for you." : "A bot is playing for you."),
      button("I’m back", () => this.#feed.ask("reclaim"), { look: "primary" }),
    ];
  }

  /** @param {Lineup} lineup */
  #waitingFor(lineup) {
    const { position, heldOn } = this.#pacer;
    if (position.turn === null || heldOn || lineup.mine.includes(position.turn)) return null;
    return news(
      lineup.seats[position.turn].name,
      betweenHands(position) ? " deals next" : " to play",
    );
  }

  /** @param {Move["type"]} task */
  #alert(task) {
    cue("turn");
    if (task === "play") {
      const rank = matchRank(this.#pacer.position);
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
