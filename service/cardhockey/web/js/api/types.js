/** The parts of the API's answers that this client reads. openapi.yaml describes them whole. */

/** @typedef {"classic" | "pub"} Ruleset */
/** @typedef {"home" | "away"} Team */
/** @typedef {Team | "draw"} Winner */
/** @typedef {Record<Team, number>} Score */
/** @typedef {"goal" | "block" | "pass" | "steal" | "check" | "rumble"} Call */
/** @typedef {{id: string, name: string, avatar: string}} Profile */
/** @typedef {{id: string, name: string, created_at: string, current: boolean}} Token */
/** @typedef {{id: string, name: string, image?: string}} CatalogItem */
/** @typedef {Record<"countries" | "avatars" | "table_backgrounds" | "card_backs" | "card_faces" | "bots", CatalogItem[]>} Catalog */

/**
 * @typedef {Record<"name" | "avatar" | "table_background" | "card_back" | "card_face", string>
 *   & Record<"home_country" | "away_country", string>
 *   & Record<"sound" | "haptics" | "penalty_minutes", boolean>} Settings
 */

/**
 * @typedef {object} SeatView
 * @property {number} seat
 * @property {Team} team
 * @property {Profile | null} player
 * @property {Profile | null} bot
 * @property {Profile | null} invited
 * @property {boolean} [left]
 * @property {string | null} guest
 * @property {Profile | null} [stand_in]
 * @property {boolean} [touched_ice]
 */

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {Ruleset} ruleset
 * @property {"waiting" | "playing" | "finished" | "abandoned"} status
 * @property {SeatView[]} seats
 * @property {Record<Team, string>} countries
 * @property {Score} score
 * @property {Winner | null} winner
 * @property {string | null} reason
 * @property {number | null} turn_seconds
 * @property {string | null} creator
 * @property {string | null} tournament
 * @property {string | null} rematch_of
 * @property {string | null} branched_from
 * @property {boolean} imported
 * @property {boolean} [walkover]
 * @property {boolean} [counted] Whether it is part of its players' records.
 * @property {string} created_at
 * @property {string | null} [ended_at]
 */

/**
 * @typedef {object} Move
 * @property {"play" | "deal" | "clean_ice" | "resign"} type
 * @property {number} seat
 * @property {string} [card]
 * @property {string[]} [cards]
 * @property {number} [size]
 * @property {number} [version]
 */

/** @typedef {Summary & {version: number, turn: number | null, deadline: string | null, legal_moves: Move[]}} Match */

/**
 * @typedef {{player: string | null, seat: number | null} & Record<"bot_seconds" | "end_seconds", number>
 *   & Record<"may_send_bot" | "may_end", boolean>} Absence
 */

/** @typedef {{seat: number, substitute: string | null}} MoveMade */
/**
 * @typedef {{version: number, at: string} & (
 *   | {type: "match_created" | "match_branched" | "clock_restarted"}
 *   | {type: "seat_filled" | "seat_opened" | "seat_handed_over" | "seat_reclaimed", seat: number}
 *   | {type: "period_started", period: number, leader: number}
 *   | {type: "size_chosen", size: number} & MoveMade
 *   | {type: "cards_dealt", size: number, hands: (string[] | null)[]}
 *   | {type: "card_played", card: string, call: Call | null} & MoveMade
 *   | {type: "puck_moved", puck: Team | null}
 *   | {type: "drinks_ordered", reason: string, seats: number[], fetched_by: number, drinks: number, shotguns: number}
 *   | {type: "ice_cleaned", cards: string[]} & MoveMade
 *   | {type: "ice_left_dirty", seat: number, cards: string[]}
 *   | {type: "ice_touched" | "team_resigned", seat: number}
 *   | {type: "period_ended", period: number, score: Score}
 *   | {type: "match_finished", winner: Winner, reason: string, score: Score}
 *   | {type: "match_abandoned", reason: string}
 * )} MatchEvent
 */

/** @typedef {{version: number, seat: number, card: string, best: string, loss: number, mistake: boolean}} PlayAnalysis */
/** @typedef {Record<"version" | Team | "draw", number>} Chance */
/** @typedef {Record<"deal" | "decisions" | "remainder", number>} Sampled */
/** @typedef {Sampled & {seating: number, error: Sampled}} Parts */
/** @typedef {Parts & {periods: (Parts & {period: number})[], seats: Record<"seat" | "decisions" | "error", number>[]}} Margin */
/** @typedef {{plays: PlayAnalysis[], margin: Margin, chances: Chance[], summary: string}} Analysis */
/** @typedef {{periods: {score: Score}[], total: {score: Score}}} BoxScore */

/** @typedef {Record<"matches" | "wins" | "draws" | "losses" | "left" | "goals_for" | "goals_against", number>} Results */
/** @typedef {Results & {win_streak: number, best_win_streak: number, calls: Record<string, number>}} PlayerRecord */

/** @typedef {{entrant: string, name: string, avatar: string, label: string | null, real_name?: string | null}} Entrant */
/**
 * @typedef {Entrant & Results & Record<"rank" | "points" | "forfeits" | "forfeit_wins" | "byes", number>
 *   & Record<"rating" | "rating_low" | "rating_high", number | null>} Standing
 */
/**
 * @typedef {object} Tournament A list's items lack the fields from `version` on.
 * @property {string} id
 * @property {string} name
 * @property {Ruleset} ruleset
 * @property {string} format
 * @property {"registering" | "running" | "finished" | "cancelled"} status
 * @property {boolean} paused
 * @property {number} played
 * @property {number} total
 * @property {number} entrant_count
 * @property {"invited" | "open"} registration
 * @property {{id: string, name: string}} organiser
 * @property {string | null} starts_at
 * @property {number} version
 * @property {number} matches_per_pairing
 * @property {number} turn_seconds
 * @property {number} matches_at_once
 * @property {number} round
 * @property {boolean} mirrored
 * @property {boolean | null} uploads_only
 * @property {number | null} move_fuel
 * @property {number | null} memory_mb
 * @property {string | null} ladder
 * @property {string | null} held_up
 * @property {string[]} tie_break
 * @property {string | null} reason
 * @property {string | null} winner
 * @property {string[]} winners
 * @property {{llr: number, lower: number, upper: number, elo0: number, elo1: number, verdict: "h0" | "h1" | null} | null} sprt
 * @property {(Entrant & {status: string})[]} entrants
 * @property {Standing[]} standings
 * @property {number} standings_played
 */
/** @typedef {{entrants: string[], cells: ((Results & {points: number}) | null)[][]}} Crosstable */
/** @typedef {{entrants: [string, string | null], points: number[], played: number, winner: string | null, slot: number}} Pairing */
/** @typedef {{round: number, pairings: Pairing[]}} Round */
/**
 * @typedef {object} Fixture
 * @property {string} id
 * @property {number} number
 * @property {string} home
 * @property {string} away
 * @property {string} status
 * @property {Score | null} score
 * @property {Winner | null} winner
 * @property {string | null} reason
 * @property {boolean} walkover
 * @property {boolean} annulled
 */

export {};
