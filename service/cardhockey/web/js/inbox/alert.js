/** The strip that calls a person to their match from any screen, with the tab's title and the badge. */

/** @import { Match, Notice, Summary } from "../api/types.js" */
import { messages, passOver } from "../api/connection.js";
import { get, serverNow } from "../api/http.js";
import { session } from "../api/session.js";
import { onNotice } from "../api/stream.js";
import { lineupOf } from "../game/lineup.js";
import { hasForfeited } from "../game/words.js";
import { iconButton, linkButton } from "../ui/controls.js";
import { cue } from "../ui/cues.js";
import { byId, h, redraw, set } from "../ui/dom.js";
import { announce, setTitle } from "../ui/notices.js";
import { every } from "../ui/time.js";
import { inbox, onScreen } from "./inbox.js";
import { byUrgency, rivalsIn, secondsLeft } from "./rows.js";

const TICK_MS = 1000;
const BETWEEN_CUES_MS = 5000;

/** @typedef {{key: string, text: string, match: Summary | Match}} Call */

export class Alert {
  /** The matches that began while this page was open. @type {Set<string>} */
  #begun = new Set();
  /** The matches that have been on the screen since they began. @type {Set<string | undefined>} */
  #visited = new Set();
  /** What has gone wrong on other screens, by match. @type {Map<string | undefined, Call>} */
  #setbacks = new Map();
  /** @type {Set<string>} */
  #dismissed = new Set();
  #clock = h("span", { class: "alert-clock", "aria-hidden": "true" });
  #announced = { key: "", at: -Infinity };

  /** @param {AbortSignal} signal Aborts when the account is left. */
  constructor(signal) {
    onNotice((notice) => notice && void this.#hear(notice, signal).catch(passOver), signal);
    messages.add((message) => {
      if (message.type === "events" && this.#setbacks.has(message.match_id))
        if (message.events.some(({ type }) => type === "seat_reclaimed"))
          this.#review(message.match_id, signal).catch(passOver);
    }, signal);
    inbox.changes.add(() => this.#draw(), signal);
    every(TICK_MS, signal, () => this.#draw());
    signal.addEventListener("abort", () => {
      this.#setbacks.clear();
      this.#draw();
    });
  }

  /** @param {Notice} notice @param {AbortSignal} signal */
  async #hear({ kind, match_id: id = "" }, signal) {
    if (/invited|offered/.test(kind)) announce("You have an invitation in your inbox.");
    if (kind === "match_started") {
      this.#begun.add(id);
      this.#visited.delete(id);
    }
    // Only a tournament's match can be forfeited.
    const atStake = inbox.contents.matches.some((match) => match.id === id && match.tournament);
    const hasEnded = kind === "match_ended" && (atStake || this.#setbacks.has(id));
    if (id !== onScreen() && (hasEnded || kind === "seat_taken_over"))
      await this.#review(id, signal);
  }

  /** @param {string} id @param {AbortSignal} signal */
  async #review(id, signal) {
    const match = await get(`v1/matches/${id}`, signal);
    const text = setbackIn(match);
    this.#setbacks.delete(id);
    if (text) this.#setbacks.set(id, { key: `${id} ${text} ${match.version}`, text, match });
    if (text) announce(`${text}, against ${rivalsIn(match)}.`);
    this.#draw();
  }

  /** The most urgent comes first. @returns {Call[]} */
  #calls() {
    const { turns, matches } = inbox.contents;
    const unseen = (/** @type {Summary} */ { id, tournament }) =>
      !this.#visited.has(id) && (Boolean(tournament) || this.#begun.has(id));
    const due = byUrgency(turns).filter((turn) => unseen(turn) || keepsSomeoneWaiting(turn));
    const begun = matches.filter(
      (match) =>
        match.status === "playing" &&
        unseen(match) &&
        lineupOf(match).mine.length > 0 &&
        turns.every(({ id }) => id !== match.id),
    );
    return [
      ...due.map((match) => ({ key: `${match.id} ${match.version}`, text: "Your turn", match })),
      ...begun.map((match) => ({ key: match.id, text: "Your match has begun", match })),
    ].filter(({ match }) => !this.#setbacks.has(match.id));
  }

  /** A setback has a strip of its own, or the next match's turn would hide it. */
  #draw() {
    this.#visited.add(onScreen());
    this.#setbacks.delete(onScreen());
    const [calls, setbacks] = [this.#calls(), [...this.#setbacks.values()].reverse()].map((some) =>
      some.filter(({ key }) => !this.#dismissed.has(key)),
    );
    const call = calls.at(0);
    const strips = [calls, setbacks].filter((some) => some.length);
    const facts = strips.map((some) => [some[0].key, some.length]);
    redraw(byId("alert"), facts, () => strips.map((some) => this.#strip(some, some === calls)));
    const seconds = call ? secondsLeft(call.match, serverNow()) : null;
    this.#clock.textContent = seconds === null ? "" : `${seconds} s`;
    setTitle({ alert: strips.at(0)?.[0].text ?? "" });
    drawBadge();
    if (call && call.key !== this.#announced.key) this.#announce(call);
  }

  /** @param {Call[]} calls The first is shown. @param {boolean} timed */
  #strip(calls, timed) {
    const [{ text, match }] = calls;
    const dismiss = () => {
      for (const { key } of calls) this.#dismissed.add(key);
      this.#draw();
      byId("screen").focus({ preventScroll: true });
    };
    const more = calls.length > 1 ? `, and ${calls.length - 1} more` : "";
    return h(
      "div",
      {},
      h("p", {}, h("b", {}, text), h("span", {}, "against ", h("bdi", {}, rivalsIn(match)), more)),
      timed && this.#clock,
      linkButton("Go to match", `#/match/${match.id}`, { look: "small" }),
      iconButton("close", "Dismiss", dismiss),
    );
  }

  /** @param {Call} call */
  #announce({ key, text, match }) {
    this.#announced.key = key;
    if (performance.now() - this.#announced.at < BETWEEN_CUES_MS) return;
    this.#announced.at = performance.now();
    cue("turn");
    announce(`${text} against ${rivalsIn(match)}. Go to match is at the top of the page.`);
  }
}

/** @param {Match} match */
function setbackIn(match) {
  const lineup = lineupOf(match);
  if (hasForfeited(lineup, match)) return "You forfeited";
  const away = lineup.mine.some((seat) => lineup.seats[seat].away);
  return away && match.status === "playing" ? "A bot has your seat" : null;
}

/** A match against bots with no clock can be left for as long as one likes. @param {Match} match */
const keepsSomeoneWaiting = ({ turn_seconds, seats }) =>
  Boolean(turn_seconds) || seats.some(({ player }) => player && player.id !== session.player);

function drawBadge() {
  const { turns, invitations, contests, links } = inbox.contents;
  const waiting = [...turns, ...invitations, ...contests, ...links].filter(
    ({ id }) => id !== onScreen(),
  ).length;
  const link = byId("navigation").querySelector("a[href='#/inbox']");
  if (link instanceof HTMLElement)
    set(link, {
      "data-count": waiting > 0 && Math.min(waiting, 99),
      "aria-description": waiting > 0 && `${waiting} waiting`,
    });
}
