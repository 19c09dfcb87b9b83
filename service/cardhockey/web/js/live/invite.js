/** Keeping an empty seat for someone whom the host has played with. */

/** @import { Summary } from "../api/types.js" */
/** @import { Feed } from "./feed.js" */
import { get } from "../api/http.js";
import { isOpen, lineupOf, occupantOf, othersAt } from "../game/lineup.js";
import { avatar } from "../ui/art.js";
import { ask } from "../ui/asking.js";
import { hint } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { choices, field, select } from "../ui/fields.js";

const TITLE = "Invite a player";
const MOST_OFFERED = 12;

/** @param {Feed} feed @param {number | null} freed The seat that was last declined. */
export async function openInviteDialog(feed, freed) {
  /** @type {{items: Summary[]}} */
  const { items } = await get("v1/me/matches?limit=100", feed.signal);
  const known = new Map(items.flatMap(othersAt).map((player) => [player.id, player]));
  for (const { player, invited } of feed.view.seats) known.delete((player ?? invited)?.id ?? "");
  const friends = [...known.values()]
    .slice(0, MOST_OFFERED)
    .map((friend) => ({ ...friend, picture: avatar(friend.avatar) }));
  if (!friends.length)
    return void openDialog(
      TITLE,
      hint("Those you have played with are listed here. For anyone new, share the table’s link."),
    );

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
  let player = friends[0].id;
  const invite = () => feed.ask("invite", { player, seat: Number(seats.value) });
  const whom = choices("Whom?", friends, player, (id) => (player = id));
  ask(TITLE, "Invite", invite, whom, field("Seat", seats));
}
