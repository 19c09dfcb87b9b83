/** Going on without someone who has gone. The server says who has, and asking shows that we have not. */

/** @import { Absence } from "../api/types.js" */
/** @import { Lineup } from "../game/lineup.js" */
/** @import { Feed } from "./feed.js" */
import { passOver } from "../api/connection.js";
import { get, serverNow } from "../api/http.js";
import { session } from "../api/session.js";
import { lineupOf, othersAt } from "../game/lineup.js";
import { duration } from "../refusals/sentences.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { coalesce, everyWhileShown } from "../ui/time.js";

const LOOK_EVERY_MS = 3000;
/** The wait is stated once this much of it has passed. */
const NOTICEABLE = 1 / 3;

export class AbsenceWatch {
  #feed;
  /** @type {{absence: Absence, version: number} | null} */
  #found = null;

  /** @param {Feed} feed @param {() => void} [onChange] */
  constructor(feed, onChange) {
    this.#feed = feed;
    const look = coalesce(() => this.#look().then(onChange, passOver));
    everyWhileShown(LOOK_EVERY_MS, feed.signal, look);
    void look();
  }

  /** The other player for whom the table waits, as far as that is known. */
  get absence() {
    const { absence, version } = this.#found ?? {};
    const { view } = this.#feed;
    const current = view.status === "waiting" || version === view.version;
    return current && absence?.player && absence.player !== session.player ? absence : null;
  }

  async #look() {
    const { view, path, signal } = this.#feed;
    const involved =
      session.player && (view.creator === session.player || lineupOf(view).mine.length);
    const open = view.status === "waiting" || (view.status === "playing" && othersAt(view).length);
    this.#found =
      involved && open && !view.tournament
        ? { absence: await get(`${path}/absence`, signal), version: view.version }
        : null;
  }
}

/** What lies under the rink while play waits for someone else. */
export class AbsenceStrip {
  element = h("div", { class: "absence", role: "status" });
  #feed;
  #watch;

  /** @param {Feed} feed */
  constructor(feed) {
    this.#feed = feed;
    this.#watch = new AbsenceWatch(feed);
  }

  /** @param {Lineup} lineup */
  draw(lineup) {
    const { absence } = this.#watch;
    const name = absence && this.#isWorthSaying(absence) && lineup.seats[absence.seat ?? 0].name;
    redraw(this.element, [name, name && absence], () => name && this.#parts(absence, name));
  }

  /** @param {Absence} absence */
  #isWorthSaying({ may_send_bot, bot_seconds }) {
    const { view, events } = this.#feed;
    const waited = (serverNow() - Date.parse(events.at(-1)?.at ?? "")) / 1000;
    return may_send_bot || (!view.turn_seconds && waited > bot_seconds * NOTICEABLE);
  }

  /** @param {Absence} absence @param {string} name */
  #parts({ seat, may_send_bot, may_end, bot_seconds, end_seconds }, name) {
    const [soon, later] = [duration(bot_seconds), duration(end_seconds)];
    const terms = may_send_bot
      ? !may_end && !this.#feed.view.turn_seconds && `Once they are gone ${later}, you can end it.`
      : `Once they are gone ${soon} you can send in a bot, and after ${later} end the match.`;
    const sendBot = () => this.#feed.ask("hand-over", { seat });
    return [
      h("p", {}, "Waiting for ", h("bdi", {}, name), ". ", terms),
      may_send_bot && button("Send in a bot", sendBot, { look: "small primary" }),
      may_end && button("End match", () => this.#end(), { look: "small" }),
    ];
  }

  async #end() {
    if (await confirmed("End the match?", "Nobody wins, and it counts in no record.", "End it"))
      await this.#feed.ask("abandon");
  }
}
