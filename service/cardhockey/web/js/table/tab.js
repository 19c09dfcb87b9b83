/** The pub game's tally of drinks, or of penalty minutes. */

/** @import { Lineup } from "../game/lineup.js" */
/** @import { Position } from "../game/position.js" */
import { session } from "../api/session.js";
import { GAMES } from "../game/games.js";
import { SEATS, skippyOf, teamOf } from "../game/position.js";
import { MINUTES_A_DRINK, MINUTES_A_SHOTGUN } from "../game/words.js";
import { flag } from "../ui/art.js";
import { dataTable, hint } from "../ui/controls.js";
import { h, redraw } from "../ui/dom.js";

export class Tab {
  element = h("section", "panel tab");

  /** @param {Position} position @param {Lineup} lineup */
  show(position, lineup) {
    const { drinks, shotguns, dealer, ruleset } = position;
    this.element.hidden = !GAMES[ruleset].zamboni;
    if (this.element.hidden) return;
    const sober = session.settings.penalty_minutes;
    redraw(this.element, [drinks, shotguns, dealer, lineup, sober], () => {
      const title = sober ? "Penalty box" : "The tab";
      const rows = SEATS.map((seat) => [
        h(
          "span",
          "who",
          flag(lineup.teams[teamOf(seat)].country),
          h("bdi", {}, lineup.seats[seat].name),
        ),
        ...(sober
          ? [drinks[seat] * MINUTES_A_DRINK + shotguns[seat] * MINUTES_A_SHOTGUN]
          : [drinks[seat], shotguns[seat]]),
      ]);
      return [
        h("h2", {}, title),
        dataTable(
          title,
          ["Player", ...(sober ? ["Penalty minutes"] : ["Drinks", "Shotguns"])],
          rows,
        ),
        hint(
          h("bdi", {}, lineup.seats[skippyOf(position)].name),
          sober ? " is Skippy, and minds the box." : " is Skippy, and fetches the drinks.",
        ),
      ];
    });
  }
}
