/** The tournaments and ladders that keep a place for the account. */

import { get, getAll, Problem } from "../api/http.js";
import { session } from "../api/session.js";

/** @typedef {{kind: "tournament" | "ladder", id: string, name: string}} EventInvitation */
/** @typedef {{entrant: string, status: string}} Entry */

/** @param {AbortSignal} signal @returns {Promise<EventInvitation[]>} */
export async function eventInvitations(signal) {
  const found = await Promise.all([
    invitationsTo("tournament", "registering", signal, async (id) => {
      return (await get(`v1/tournaments/${id}`, signal)).entrants;
    }),
    invitationsTo("ladder", "open", signal, (id) => getAll(`v1/ladders/${id}/entries`, signal)),
  ]);
  return found.flat();
}

/**
 * @param {EventInvitation["kind"]} kind
 * @param {string} status Of those that can still be joined.
 * @param {AbortSignal} signal
 * @param {(id: string) => Promise<Entry[]>} entriesOf
 */
async function invitationsTo(kind, status, signal, entriesOf) {
  const invitations = [];
  for (const { id, name, organiser } of await getAll(`v1/me/${kind}s?status=${status}`, signal)) {
    if ((organiser.id ?? organiser) === session.player) continue;
    const entries = await entriesOf(id).catch(noneIfDeleted);
    const own = entries.find(({ entrant }) => entrant === `player:${session.player}`);
    if (own?.status === "invited") invitations.push({ kind, id, name });
  }
  return invitations;
}

/** @param {unknown} error @returns {Entry[]} */
function noneIfDeleted(error) {
  if (error instanceof Problem && error.status === 404) return [];
  throw error;
}
