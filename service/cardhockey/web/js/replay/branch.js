/** @import { Lineup } from "../game/lineup.js" */
import { post } from "../api/http.js";
import { ensureAccount } from "../api/session.js";
import { cardName } from "../game/cards.js";
import { botLevel, levelChooser } from "../game/levels.js";
import { SEATS } from "../game/position.js";
import { go } from "../router.js";
import { avatar } from "../ui/art.js";
import { ask } from "../ui/asking.js";
import { hint } from "../ui/controls.js";
import { choices, toggle } from "../ui/fields.js";

/**
 * Offer to start a new match from a position.
 * @param {string} match
 * @param {number} at
 * @param {Lineup} lineup
 * @param {number} seat
 * @param {string} [undone] The card on the screen, if play goes on from before it.
 */
export function openBranchDialog(match, at, lineup, seat, undone) {
  let friends = false;
  async function branch() {
    await ensureAccount();
    const seats = SEATS.map((each) =>
      each === seat ? "me" : friends ? "open" : `bot:${botLevel()}`,
    );
    go(`#/match/${(await post(`v1/matches/${match}/forks`, { at, seats })).id}`);
  }
  const places = lineup.seats.map((occupant, each) => ({
    id: String(each),
    name: occupant.name,
    picture: avatar(occupant.avatar),
  }));
  ask(
    "Play on from here",
    "Take the seat",
    branch,
    undone && hint(`Play goes on from just before the ${cardName(undone)}, which was a mistake.`),
    choices("Whose cards do you take?", places, String(seat), (id) => (seat = Number(id))),
    levelChooser(),
    toggle("Invite friends", "Leave the other seats open", friends, (on) => (friends = on)),
    hint("The cards are known, so this match stays out of your statistics."),
  );
}
