/** A match as it is played or watched. */

/** @import { MatchEvent } from "../api/types.js" */
/** @import { Feed } from "./feed.js" */
import { serverNow } from "../api/http.js";
import { settingsChanges } from "../api/settings.js";
import { lineupAt, lineupOf } from "../game/lineup.js";
import { SEATS } from "../game/position.js";
import { describe, forfeit } from "../game/words.js";
import { Commentary } from "../table/commentary.js";
import { perform } from "../table/effects.js";
import { Tab } from "../table/tab.js";
import { Table } from "../table/table.js";
import { hint, linkButton } from "../ui/controls.js";
import { cue } from "../ui/cues.js";
import { h, offerFocus, redraw } from "../ui/dom.js";
import { announce, setTitle } from "../ui/notices.js";
import { every } from "../ui/time.js";
import { AbsenceStrip } from "./absence.js";
import { goalBanner, intermissionBanner, resultBanner } from "./banners.js";
import { TableButtons } from "./buttons.js";
import { Controls } from "./controls.js";
import { Pacer } from "./pacer.js";
import { rematchButton } from "./rematch.js";

const TICK_MS = 250;
const COUNTDOWN_SECONDS = 3;

export class Arena {
  #feed;
  #pacer;
  #table;
  #controls;
  #buttons;
  #absence;
  #lineup;
  #south;
  #title;
  #tab = new Tab();
  #commentary = new Commentary();
  #secondsLeft = 0;

  /** @param {Feed} feed */
  constructor(feed) {
    this.#feed = feed;
    this.#lineup = lineupOf(feed.view);
    this.#south = this.#lineup.mine[0] ?? 0;
    this.#pacer = new Pacer(feed);
    this.#table = new Table(feed.view.ruleset, feed.signal);
    this.#controls = new Controls(this.#table, feed, this.#pacer);
    this.#buttons = new TableButtons(feed, this.#controls);
    this.#absence = new AbsenceStrip(feed);
    const notes = h("div", "table-notes", this.#absence.element);
    this.#table.bar.replaceWith(notes);
    notes.append(this.#table.bar);
    this.#title = `${this.#lineup.teams.home.name} v ${this.#lineup.teams.away.name}`;
    this.element = h(
      "div",
      { class: "arena live", onshown: () => this.#start() },
      h("h1", "unseen", this.#title),
      this.#table.element,
      h(
        "div",
        "sidebar stack",
        !this.#lineup.mine.length && hint("You are watching."),
        this.#buttons.element,
        this.#tab.element,
        this.#commentary.element,
      ),
    );
  }

  #start() {
    const pacer = this.#pacer;
    pacer.onEvent = (event, live) => this.#present(event, live);
    pacer.onChange = () => this.#draw();
    this.#feed.onChange = () => {
      this.#lineup = lineupOf(this.#feed.view);
      const resigned = this.#feed.events.at(-2)?.type === "team_resigned";
      if (resigned && pacer.backlog > 2) pacer.skip();
      else if (resigned && pacer.backlog) pacer.acknowledge();
      pacer.advance();
    };
    for (const part of [this.#table.overlay, this.#table.hand.element])
      part.addEventListener("click", () => pacer.heldOn && pacer.acknowledge());
    pacer.start();
    settingsChanges.add(pacer.onChange, this.#feed.signal);
    every(TICK_MS, this.#feed.signal, () => this.#tick());
  }

  /** @param {MatchEvent} event @param {boolean} live False while catching up in silence. */
  #present(event, live) {
    const { position } = this.#pacer;
    const text = describe(
      event,
      position,
      lineupAt(event.version, this.#feed.earlier, this.#lineup),
    );
    if (text) this.#commentary.add(event, text);
    if (text && (live || position.result)) announce(text);
    if (!live) return;
    this.#table.show(position, this.#lineup, this.#south);
    perform(event, this.#table, this.#lineup);
  }

  #draw() {
    const { position, current } = this.#pacer;
    // Someone who holds several seats sits in whichever is to play.
    if (current && position.turn !== null && this.#lineup.mine.includes(position.turn))
      this.#south = position.turn;
    this.#table.show(position, this.#lineup, this.#south);
    this.#tab.show(position, this.#lineup);
    this.#drawBanner();
    this.#tick();
  }

  #drawBanner() {
    const { position, heldOn } = this.#pacer;
    const { overlay } = this.#table;

    let fresh = false;
    redraw(overlay, [heldOn?.version, position.result], () => {
      fresh = true;
      if (heldOn?.type === "card_played") {
        const last = this.#feed.events[position.version - 1];
        return goalBanner(
          heldOn.seat,
          this.#lineup,
          last.type === "drinks_ordered" ? forfeit(last) : null,
        );
      }
      if (heldOn) return intermissionBanner(position, this.#lineup);
      return position.result && resultBanner(position, this.#lineup, this.#afterwards());
    });
    if (fresh && this.#lineup.mine.length) offerFocus(overlay.querySelector("[tabindex], button"));
  }

  #afterwards() {
    const { view, signal } = this.#feed;
    return [
      rematchButton(view, signal),
      view.tournament &&
        linkButton("Standings", `#/tournament/${view.tournament}`, {
          icon: "trophy",
          look: "primary",
        }),
      this.#pacer.position.period > 0 &&
        linkButton("Replay", `#/replay/${view.id}`, { icon: "history" }),
      !view.tournament && linkButton("New game", `#/new/${view.ruleset}`),
    ];
  }

  /** Whatever changes with time alone. */
  #tick() {
    if (this.#feed.signal.aborted) return;
    this.#controls.draw();
    this.#buttons.draw(this.#lineup);
    this.#absence.draw(this.#lineup);
    const { awaited } = this.#controls;
    setTitle({ screen: awaited ? "Your turn" : this.#title });

    // The viewer's own clock shows even while the table is behind, since it is running.
    const { deadline, turn, turn_seconds } = this.#feed.view;
    const running = deadline && turn_seconds && (awaited || this.#pacer.current);
    const left = running
      ? Math.min(Math.max(0, (Date.parse(deadline) - serverNow()) / 1000), turn_seconds)
      : 0;
    const seconds = Math.ceil(left);
    for (const seat of SEATS) {
      this.#table
        .seat(seat)
        .showClock(running && seat === turn ? { seconds, share: left / turn_seconds } : null);
    }
    if (awaited && seconds !== this.#secondsLeft && seconds > 0 && seconds <= COUNTDOWN_SECONDS) {
      cue("tick");
      if (seconds === COUNTDOWN_SECONDS) announce(`${seconds} seconds left.`);
    }
    this.#secondsLeft = seconds;
  }
}
