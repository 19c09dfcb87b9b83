/** @import { Visit } from "../router.js" */
import { Feed } from "../live/feed.js";
import { waitingRoom } from "../live/waiting-room.js";
import { loaded, reopen } from "../router.js";

/** @param {Visit} visit */
export async function matchScreen({ id, signal }) {
  if (!id) throw new Error("This link has lost its match. Check that it is whole.");
  const feed = await Feed.open(id, signal);
  // A friend who follows a link can choose a seat while the table is on its way.
  const table = import("../live/arena.js");
  table.catch(() => {});
  const { Arena } = feed.view.status === "waiting" ? {} : await loaded(table, signal);
  feed.onLost = reopen;
  feed.follow();
  return Arena ? new Arena(feed).element : waitingRoom(feed);
}
