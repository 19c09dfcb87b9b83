/**
 * The times that someone signed in to the account with a link from the staff. Only the feed tells
 * of them, so the browser keeps its place there, and the ones that have not been dismissed.
 */

/** @import { Notice } from "../api/types.js" */
import { get, getOrNull, Problem, withQuery } from "../api/http.js";
import { recall, remember } from "../api/storage.js";

/** @typedef {{id: string, at: string, contest?: string, maker?: string}} LinkUse The names are missing if they were deleted. */
/** @typedef {{cursor: string | null, uses: LinkUse[]}} Kept */

/** @returns {Kept} */
const kept = () => JSON.parse(recall("link-uses") ?? "null") ?? { cursor: null, uses: [] };

/** @param {Partial<Kept>} changes */
const keep = (changes) => remember("link-uses", JSON.stringify({ ...kept(), ...changes }));

/** @param {Notice} notice */
export const isLinkUse = ({ kind }) => kind.endsWith("_link_used");

/** @param {Notice} notice @param {AbortSignal} signal @returns {Promise<LinkUse>} */
async function describe({ cursor, at, ladder_id, tournament_id, player_id }, signal) {
  const [contest, maker] = await Promise.all([
    getOrNull(ladder_id ? `v1/ladders/${ladder_id}` : `v1/tournaments/${tournament_id}`, signal),
    getOrNull(`v1/players/${player_id}`, signal),
  ]);
  return { id: cursor, at, contest: contest?.name, maker: maker?.name };
}

/** Says whether the feed has more. @param {AbortSignal} signal */
async function readOn(signal) {
  const after = kept().cursor;
  /** @type {{items: Notice[], cursor: string, next: string | null}} */
  const page = await get(withQuery("v1/me/events", { after, limit: 200 }), signal);
  const found = await Promise.all(page.items.filter(isLinkUse).map((it) => describe(it, signal)));
  signal.throwIfAborted();
  if (kept().cursor !== after) return true; // another tab has read this page
  keep({ cursor: page.cursor, uses: [...kept().uses, ...found] });
  return Boolean(page.next);
}

/** @param {AbortSignal} signal @returns {Promise<LinkUse[]>} */
export async function linkUses(signal) {
  try {
    while (await readOn(signal));
    return kept().uses;
  } catch (error) {
    if (!(error instanceof Problem && error.code === "cursor_expired")) throw error;
    keep({ cursor: null });
    return linkUses(signal);
  }
}

/** @param {LinkUse} use */
export const dismiss = (use) => keep({ uses: kept().uses.filter(({ id }) => id !== use.id) });
