/** The buttons beside the table. */

/** @import { Lineup } from "../game/lineup.js" */
/** @import { Controls } from "./controls.js" */
/** @import { Feed } from "./feed.js" */
import { session } from "../api/session.js";
import { changeSettings } from "../api/settings.js";
import { GAMES } from "../game/games.js";
import { openRules } from "../screens/rules.js";
import { button, linkButton } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { sharePanel } from "../ui/share.js";

export class TableButtons {
  element = h("div", "row");

  /** @param {Feed} feed @param {Controls} controls */
  constructor(feed, controls) {
    this.feed = feed;
    this.controls = controls;
  }

  /** @param {Lineup} lineup */
  draw(lineup) {
    const { view } = this.feed;
    const playing = view.status === "playing" && lineup.mine.length > 0;
    const { sound } = session.settings;
    const look = "small";
    redraw(this.element, [playing, sound], () => [
      button("How to play", () => openRules(view.ruleset), { icon: "help", look }),
      button("Share", () => openDialog("Invite spectators", sharePanel(`#/match/${view.id}`)), {
        icon: "link",
        look,
      }),
      button(sound ? "Mute" : "Unmute", () => changeSettings({ sound: !session.settings.sound }), {
        icon: "sound",
        look,
      }),
      playing && button("Resign", () => this.#resign(lineup), { icon: "flag", look }),
      playing &&
        GAMES[view.ruleset].zamboni &&
        button("Touch the ice", () => this.controls.touchIce(), { icon: "drink", look }),
      view.tournament &&
        linkButton("Tournament", `#/tournament/${view.tournament}`, { icon: "trophy", look }),
    ]);
  }

  /** @param {Lineup} lineup */
  async #resign({ mine }) {
    if (!(await confirmed("Resign?", "The other team wins, whatever the score.", "Resign"))) return;
    await this.feed.move({
      type: "resign",
      seat: mine.find((seat) => seat === this.feed.view.turn) ?? mine[0],
    });
  }
}
