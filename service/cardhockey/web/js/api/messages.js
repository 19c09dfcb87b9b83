/** What the socket and the account feed send, as far as this client reads it. */

/** @import { Refusal } from "../refusals/explain.js" */
/** @import { Match } from "./types.js" */

/**
 * @typedef {{cursor: string, kind: string, at: string}
 *   & Partial<Record<"match_id" | "tournament_id" | "ladder_id" | "submission_id", string>>
 *   & Partial<Record<"rematch_of" | "player_id", string>>} Notice
 */

/** @typedef {{type: "accepted"} | {type: "refused", problem: Refusal, retry_after?: number}} Answer */

/**
 * @typedef {Answer
 *   | {type: "notice"} & Notice
 *   | {type: "turn", match: Match}
 *   | {type: "events", match_id: string, events: {version: number}[]}
 *   | {type: "tournament_events", tournament_id: string, events: {version: number}[]}
 * } ServerMessage
 */

export {};
