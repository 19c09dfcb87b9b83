/** The parts of the API's answers about ladders that this client reads. */

/** @import { Entrant, Ruleset } from "../api/types.js" */
/** @import { HandedIn } from "../bots/types.js" */
/** @import { Rated } from "../ratings/intervals.js" */

/** @typedef {Rated & {provisional: boolean, faulting: boolean, pairs: number}} Form */
/** @typedef {Entrant & Form & {member_rank: number | null, submission: string | null, level_with_next: boolean}} Rung */

/**
 * @typedef {object} Ladder A list's items lack the fields from `move_fuel` on.
 * @property {string} id
 * @property {string} name
 * @property {Ruleset} ruleset
 * @property {"open" | "closing" | "closed"} status
 * @property {"invited" | "open"} registration
 * @property {string} organiser
 * @property {number} member_count
 * @property {string | null} final
 * @property {string | null} closes_at
 * @property {string | null} closed_at
 * @property {number | null} move_fuel
 * @property {number | null} memory_mb
 * @property {string[]} assistants
 * @property {string | null} held_up
 * @property {Rung[]} standings
 */

/** @typedef {HandedIn & Form & {entered_at: string, current: boolean}} Version */
/**
 * @typedef {Entrant & Record<"submission" | "latest", Version | null>
 *   & {status: "invited" | "entered" | "withdrawn", deadline: string | null}} Member
 */
/** @typedef {{id: string, opponent_name: string, goals_for: number, goals_against: number, reason: string | null}} Loss */

export {};
