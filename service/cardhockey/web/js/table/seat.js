/** One player's place at the rink. */

/** @import { Lineup } from "../game/lineup.js" */
/** @import { Position } from "../game/position.js" */
import { GAMES } from "../game/games.js";
import { skippyOf, teamOf } from "../game/position.js";
import { count } from "../game/words.js";
import { tag } from "../ui/controls.js";
import { avatar, flag } from "../ui/art.js";
import { cardChip } from "../ui/card.js";
import { h, redraw, set } from "../ui/dom.js";

const SHOUT_MS = 1900;

export class Seat {
  #portrait = h("div", "portrait");
  #plate = h("div", "plate");
  #cards = h("div", "held");
  #clock = h("span", { class: "clock", role: "timer", hidden: true });
  #bubble = h("div", { class: "bubble-spot", "aria-hidden": "true" });

  /** @param {string} place Where it is on the screen: south, west, north or east. */
  constructor(place) {
    this.place = place;
    this.element = h(
      "div",
      { class: "seat", role: "group", "data-place": place },
      h("div", "player", this.#portrait, this.#clock, this.#plate),
      this.#cards,
      this.#bubble,
    );
  }

  /** @param {number} seat @param {Position} position @param {Lineup} lineup */
  show(seat, position, lineup) {
    const occupant = lineup.seats[seat];
    const team = lineup.teams[teamOf(seat)];
    const role = roleOf(seat, position);
    set(this.element, {
      "aria-label": occupant.name,
      "data-seat": seat,
      "data-team": teamOf(seat),
      "data-turn": position.turn === seat,
    });
    redraw(this.#portrait, [occupant.avatar, team], () => [
      avatar(occupant.avatar),
      flag(team.country, team.name),
    ]);
    redraw(this.#plate, [occupant, role], () => [
      h("bdi", "name", occupant.name),
      h(
        "span",
        "tags",
        role && h("span", `tag ${role.toLowerCase()}`, role),
        occupant.away && tag("Away"),
      ),
    ]);

    // The south seat's open cards are the hand below the rink.
    const hand = position.hands[seat];
    const held = position.counts[seat];
    redraw(this.#cards, [hand, held], () => {
      if (hand) return this.place !== "south" && h("div", "open-hand", hand.map(cardChip));
      const backs = Array.from({ length: held }, (_, index) =>
        h("i", { "--lean": index - (held - 1) / 2 }),
      );
      return h("div", { class: "fan", role: "img", "aria-label": count(held, "card") }, backs);
    });
  }

  /** @param {{seconds: number, share: number} | null} left What remains of this seat's turn. */
  showClock(left) {
    set(this.#clock, {
      hidden: !left,
      "data-urgent": left !== null && left.seconds <= 5,
      "--left": left?.share ?? 0,
    });
    redraw(this.#clock, left?.seconds ?? null, () => left && h("b", {}, shortTime(left.seconds)));
  }

  /** @param {string} text @param {string} kind */
  shout(text, kind) {
    const bubble = h("span", { class: "bubble", "data-kind": kind }, text);
    this.#bubble.replaceChildren(bubble);
    setTimeout(() => bubble.remove(), SHOUT_MS);
  }
}

/** @param {number} seat @param {Position} position */
function roleOf(seat, position) {
  if (!GAMES[position.ruleset].zamboni) return null;
  if (seat === position.dealer) return "Dealer";
  return seat === skippyOf(position) ? "Skippy" : null;
}

/** @param {number} seconds */
function shortTime(seconds) {
  if (seconds < 100) return `${seconds}`;
  return seconds < 6000 ? `${Math.round(seconds / 60)}m` : `${Math.round(seconds / 3600)}h`;
}
