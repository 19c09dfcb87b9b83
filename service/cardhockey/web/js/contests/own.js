/** The contests that the viewer runs, assists on or is in. */

/** @import { Contest } from "./words.js" */
import { get, getAll } from "../api/http.js";
import { isOrganiser, isStaff } from "./words.js";

/** @param {AbortSignal} [signal] @returns {Promise<(Contest & {path: string})[]>} */
export async function ownContests(signal) {
  const lists = ["ladders", "tournaments"].map(async (kind) =>
    (await getAll(`v1/me/${kind}`, signal)).map((it) => ({ ...it, path: `v1/${kind}/${it.id}` })),
  );
  return (await Promise.all(lists)).flat();
}

/** A list of contests does not name their assistants, so each may have to be read. */
export async function isOnAnyStaff() {
  const contests = await ownContests();
  if (contests.some(isOrganiser)) return true;
  for (const { path } of contests) if (isStaff(await get(path))) return true;
  return false;
}
