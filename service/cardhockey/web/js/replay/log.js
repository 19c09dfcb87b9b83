/** What the viewer's own bots printed in a match, turn by turn, in step with the replay. */

/** @import { LoggedTurn, SeatLog, Summary } from "../api/types.js" */
/** @import { Lineup } from "../game/lineup.js" */
/** @import { Timeline } from "./timeline.js" */
import { get, Problem } from "../api/http.js";
import { session } from "../api/session.js";
import { printout } from "../bots/report.js";
import { periodName } from "../game/games.js";
import { hint, panel, tag } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { reasonFor, wasAborted } from "../ui/notices.js";

const UPLOADED = "upload.";

export class BotLog {
  #body = h("div", "stack");
  element = set(panel("Your bot’s log", this.#body), { hidden: true });
  #list = h("ol", "log");
  /** @type {{version: number, line: HTMLElement}[]} */
  #lines = [];
  #version = 0;

  /**
   * @param {Summary} match
   * @param {Timeline} timeline
   * @param {Lineup} lineup
   * @param {(version: number) => void} onChoose Gets the position that the bot was shown.
   * @param {AbortSignal} signal
   */
  constructor(match, timeline, lineup, onChoose, signal) {
    /** @param {number} seat @param {LoggedTurn} turn */
    const line = (seat, { version, output, fault }) =>
      h(
        "li",
        {},
        h(
          "button",
          { type: "button", onclick: () => onChoose(version) },
          h("bdi", {}, lineup.seats[seat].name),
          h("small", {}, periodName(match.ruleset, timeline.positions[version].period)),
          fault && tag("Fault", "bad"),
        ),
        output && printout(output),
        fault && printout(fault.detail),
      );
    if (!session.player || !match.seats.some(({ bot }) => bot?.id.startsWith(UPLOADED))) return;
    get(`v1/matches/${match.id}/logs`, signal).then(
      ({ items }) => this.#draw(items, line),
      (error) => wasAborted(error) || this.#explain(error),
    );
  }

  /** @param {SeatLog[]} logs @param {(seat: number, turn: LoggedTurn) => HTMLElement} line */
  #draw(logs, line) {
    this.#lines = logs
      .flatMap(({ seat, turns }) =>
        turns.map((turn) => ({ version: turn.version, line: line(seat, turn) })),
      )
      .sort((one, other) => one.version - other.version);
    fill(
      this.#body,
      fill(
        this.#list,
        this.#lines.map((each) => each.line),
      ),
      logs.some(({ truncated }) => truncated) && hint("It printed more than a log can keep."),
    );
    this.element.hidden = !logs.length;
    this.point(this.#version);
  }

  /** @param {unknown} error */
  #explain(error) {
    const early = error instanceof Problem && error.code === "match_not_over";
    const wait = "This deal is played again from the other side. Logs can be read after that.";
    fill(this.#body, hint(early ? wait : reasonFor(error)));
    this.element.hidden = false;
  }

  /** Mark the last thing that was printed by this point of the match. @param {number} version */
  point(version) {
    this.#version = version;
    const current = this.#lines.findLast((each) => each.version <= version)?.line;
    if (current?.ariaCurrent) return;
    for (const { line } of this.#lines) set(line, { "aria-current": line === current && "step" });
    this.#list.scrollTop = current ? current.offsetTop - this.#list.clientHeight / 4 : 0;
  }
}
