/** Keeping an empty seat for someone whom the host has played with, or names by handle. */

/** @import { Summary } from "../api/types.js" */
/** @import { Feed } from "./feed.js" */
import { findPlayer } from "../account/finding.js";
import { get } from "../api/http.js";
import { isOpen, lineupOf, occupantOf, othersAt } from "../game/lineup.js";
import { avatar } from "../ui/art.js";
import { ask } from "../ui/asking.js";
import { hint } from "../ui/controls.js";
import { choices, field, handleInput, select } from "../ui/fields.js";

const MOST_OFFERED = 12;

/** @param {Feed} feed @param {number | null} freed The seat that was last declined. */
export async function openInviteDialog(feed, freed) {
  /** @type {{items: Summary[]}} */
  const { items } = await get("v1/me/matches?limit=100", feed.signal);
  const known = new Map(items.flatMap(othersAt).map((player) => [player.id, player]));
  for (const { player, invited } of feed.view.seats) known.delete((player ?? invited)?.id ?? "");
  const friends = [...known.values()]
    .slice(0, MOST_OFFERED)
    .map((player) => ({ ...player, picture: avatar(player.avatar) }));

  const { teams } = lineupOf(feed.view);
  const empty = feed.view.seats.filter((seat) => !occupantOf(seat));
  const open = empty.filter(isOpen);
  const seats = select(
    empty.map(({ seat, team, invited }) => ({
      id: String(seat),
      name: `Seat ${seat + 1}, ${teams[team].name}${invited ? `, in place of ${invited.name}` : ""}`,
    })),
    String((open.find(({ seat }) => seat === freed) ?? open.at(0))?.seat),
  );
  let friend = "";
  const handle = handleInput({ required: !friends.length, oninput: forgetFriend });
  const whom = choices("Whom?", friends, friend, (id) => ([friend, handle.value] = [id, ""]));
  function forgetFriend() {
    friend = "";
    for (const radio of whom.getElementsByTagName("input")) radio.checked = false;
  }
  async function invite() {
    if (!friend && !handle.value) throw new Error("Choose a player, or type a handle.");
    const player = friend || (await findPlayer(handle.value)).id;
    await feed.ask("invite", { player, seat: Number(seats.value) });
  }
  ask(
    "Invite a player",
    "Invite",
    invite,
    friends.length > 0 && whom,
    field(friends.length ? "Or anyone’s handle" : "Their handle", handle),
    field("Seat", seats),
    hint("For someone who has no handle, share the table’s link."),
  );
}
