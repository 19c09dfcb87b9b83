/** The buttons beside the table. */

/** @import { Cast } from "../game/cast.js" */
/** @import { Controls } from "./controls.js" */
/** @import { Feed } from "./feed.js" */
import { serverNow } from "../api/http.js";
import { changeSettings, session } from "../api/session.js";
import { GAMES } from "../game/games.js";
import { openRules } from "../screens/rules.js";
import { button, linkButton } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { sharePanel } from "../ui/share.js";

/** The server has the last word on who is absent. This is its default. */
const ABSENT_MS = 30_000;

export class Bench {
  element = h("div", "row");

  /** @param {Feed} feed @param {Controls} controls */
  constructor(feed, controls) {
    this.feed = feed;
    this.controls = controls;
  }

  /** @param {Cast} cast */
  draw(cast) {
    const { view } = this.feed;
    const playing = view.status === "playing" && cast.mine.length > 0;
    const absentee = this.#absentee(cast);
    const { sound } = session.settings;
    const look = "small";
    redraw(this.element, [playing, absentee, sound], () => [
      button("How to play", () => openRules(view.ruleset), { icon: "help", look }),
      button("Share", () => openDialog("Invite spectators", sharePanel(`#/match/${view.id}`)), {
        icon: "link",
        look,
      }),
      button(sound ? "Mute" : "Unmute", () => changeSettings({ sound: !session.settings.sound }), {
        icon: "sound",
        look,
      }),
      playing && button("Resign", () => this.#resign(cast), { icon: "flag", look }),
      playing &&
        GAMES[view.ruleset].zamboni &&
        button("Touch the ice", () => this.controls.touchIce(), { icon: "drink", look }),
      absentee !== null &&
        button("Send in a bot", () => this.feed.ask("hand-over", { seat: absentee }), {
          icon: "whistle",
          look: "small primary",
        }),
      view.tournament &&
        linkButton("Tournament", `#/tournament/${view.tournament}`, { icon: "trophy", look }),
    ]);
  }

  /** The seat of a person who has kept the creator waiting. @param {Cast} cast */
  #absentee(cast) {
    const { view, events } = this.feed;
    if (view.turn === null || view.tournament || !session.player || view.creator !== session.player)
      return null;
    const { bot, stand_in } = view.seats[view.turn];
    if (bot || stand_in || cast.mine.includes(view.turn)) return null;
    const lastMove = events
      .filter((event) => "substitute" in event)
      .findLast(({ seat }) => seat === view.turn);
    const waited = serverNow() - Date.parse(events.at(-1)?.at ?? "");
    const absent = view.turn_seconds ? lastMove?.substitute === "timeout" : waited > ABSENT_MS;
    return absent ? view.turn : null;
  }

  /** @param {Cast} cast */
  async #resign({ mine }) {
    if (!(await confirmed("Resign?", "The other team wins, whatever the score.", "Resign"))) return;
    await this.feed.move({
      type: "resign",
      seat: mine.find((seat) => seat === this.feed.view.turn) ?? mine[0],
    });
  }
}
