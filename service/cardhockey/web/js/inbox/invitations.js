/** The contests that keep a place for the account. */

/** @import { Kind } from "../contests/words.js" */
import { getAll, getOrNull } from "../api/http.js";
import { isOrganiser, isViewerIn } from "../contests/words.js";

/** @typedef {{kind: Kind, id: string, name: string}} ContestInvitation */

/** @param {AbortSignal} signal @returns {Promise<ContestInvitation[]>} */
export async function contestInvitations(signal) {
  const found = await Promise.all([
    invitationsTo("tournament", "registering", signal),
    invitationsTo("ladder", "open", signal),
  ]);
  return found.flat();
}

/** @param {Kind} kind @param {string} status Of those that can still be joined. @param {AbortSignal} signal */
async function invitationsTo(kind, status, signal) {
  const invitations = [];
  for (const contest of await getAll(`v1/me/${kind}s?status=${status}`, signal)) {
    if (isOrganiser(contest)) continue;
    const { id, name } = contest;
    const members =
      kind === "ladder"
        ? (await getOrNull(`v1/ladders/${id}/entries`, signal))?.items
        : (await getOrNull(`v1/tournaments/${id}`, signal))?.entrants;
    if (members?.find(isViewerIn(contest))?.status === "invited")
      invitations.push({ kind, id, name });
  }
  return invitations;
}
