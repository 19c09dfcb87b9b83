/** @import { Visit } from "../router.js" */
import { Arena } from "../live/arena.js";
import { Feed } from "../live/feed.js";
import { waitingRoom } from "../live/waiting-room.js";
import { reopen } from "../router.js";

/** @param {Visit} visit */
export async function matchScreen({ id, signal }) {
  if (!id) throw new Error("This link has lost its match. Check that it is whole.");
  const feed = await Feed.open(id, signal);
  feed.onLost = reopen;
  feed.follow();
  return feed.view.status === "waiting" ? waitingRoom(feed) : new Arena(feed).element;
}
