/** The strip that calls a person to their match from any screen, with the tab's title and the badge. */

/** @import { Match, Summary } from "../api/types.js" */
import { serverNow } from "../api/http.js";
import { session } from "../api/session.js";
import { onNotice } from "../api/stream.js";
import { lineupOf } from "../game/lineup.js";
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
  /** The matches that have been on the screen. @type {Set<string | undefined>} */
  #visited = new Set();
  /** @type {Set<string>} */
  #dismissed = new Set();
  #clock = h("span", { class: "alert-clock", "aria-hidden": "true" });
  #announced = { key: "", at: -Infinity };

  /** @param {AbortSignal} signal Aborts when the account is left. */
  constructor(signal) {
    onNotice((notice) => {
      if (notice?.kind === "match_started") this.#begun.add(notice.match_id ?? "");
      else if (notice && /invited|offered/.test(notice.kind))
        announce("You have an invitation in your inbox.");
    }, signal);
    inbox.changes.add(() => this.#draw(), signal);
    every(TICK_MS, signal, () => this.#draw());
    signal.addEventListener("abort", () => this.#draw());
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
    ].filter(({ key }) => !this.#dismissed.has(key));
  }

  #draw() {
    this.#visited.add(onScreen());
    const calls = this.#calls();
    const call = calls.at(0);
    redraw(byId("alert"), [call?.key, calls.length], () => call && this.#strip(call, calls));
    const seconds = call ? secondsLeft(call.match, serverNow()) : null;
    this.#clock.textContent = seconds === null ? "" : `${seconds} s`;
    setTitle({ alert: call?.text ?? "" });
    drawBadge();
    if (call && call.key !== this.#announced.key) this.#announce(call);
  }

  /** @param {Call} call @param {Call[]} calls */
  #strip({ text, match }, calls) {
    const dismiss = () => {
      for (const { key } of calls) this.#dismissed.add(key);
      this.#draw();
      byId("screen").focus({ preventScroll: true });
    };
    const more = calls.length > 1 ? `, and ${calls.length - 1} more` : "";
    return [
      h("p", {}, h("b", {}, text), h("span", {}, "against ", h("bdi", {}, rivalsIn(match)), more)),
      this.#clock,
      linkButton("Go to match", `#/match/${match.id}`, { look: "small" }),
      iconButton("close", "Dismiss", dismiss),
    ];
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
