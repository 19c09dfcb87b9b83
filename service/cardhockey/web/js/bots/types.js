/** The parts of the API's answers about uploaded bots that this client reads. */

/** @import { Entrant, Ruleset } from "../api/types.js" */

/** @typedef {"checking" | "accepted" | "rejected" | "deleted"} Verdict */
/** @typedef {{title: string, kind: string | null, ruleset: Ruleset | null, detail: string, position: string | null, output: string}} Finding */
/** @typedef {Record<`${"move_fuel" | "load_fuel" | "memory_mb"}${"" | "_used"}`, number>} BudgetUse */
/** @typedef {{summary: string, findings: Finding[], budget: BudgetUse | null}} Report */

/**
 * @typedef {object} Submission
 * @property {string} id
 * @property {string} name
 * @property {string} owner
 * @property {string} sha256
 * @property {number} size
 * @property {Verdict} status
 * @property {string} entrant
 * @property {Ruleset[]} rulesets
 * @property {boolean} public
 * @property {string} created_at
 * @property {Report | null} [report]
 */

/** @typedef {{id: string, sha256: string, status: Verdict, problem: string | null, handed_in_by?: string}} HandedIn */
/** @typedef {Entrant & Record<"submission" | "latest", HandedIn | null>} Entry */

/** @typedef {{version: number, output: string, fault: {kind: string, detail: string} | null}} LoggedTurn */
/** @typedef {{seat: number, turns: LoggedTurn[], truncated: boolean}} SeatLog */

export {};
