/** Finding another player by what they have passed on: a handle, or a player id. */

/** @import { Profile } from "../api/types.js" */
import { get, getOrNull, withQuery } from "../api/http.js";

/** @param {string} text @returns {Promise<Profile>} */
export async function findPlayer(text) {
  const handle = text.trim();
  const id = handle.toLowerCase().match(/\b([a-z2-7]{20})\W*$/)?.[1];
  const [owner] = handle ? (await get(withQuery("v1/players", { handle }))).items : [];
  const found = owner ?? (id && (await getOrNull(`v1/players/${id}`)));
  if (!found) throw new Error("Nobody has that handle or player id. Check how it is spelled.");
  return found;
}
