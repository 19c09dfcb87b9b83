/** This client's names for the API's types, which scripts/lint-web makes from openapi.yaml. */

/** @typedef {import("openapi").components["schemas"]} Api */

/**
 * One of several shapes. A field that only the others have can be read, and is undefined.
 * @template T
 * @template {PropertyKey} [Fields=T extends unknown ? keyof T : never]
 * @typedef {T extends unknown ? T & Partial<Record<Exclude<Fields, keyof T>, undefined>> : never} AnyOf
 */

/** @typedef {Api["Catalog"]} Catalog */
/** @typedef {Api["CatalogItem"]} CatalogItem */
/** @typedef {Api["Profile"]} Profile */
/** @typedef {Api["Settings"]} Settings */
/** @typedef {Api["Me"]} Me */
/** @typedef {Api["Token"]} Token */
/** @typedef {Token["scopes"][number]} Scope */

/** @typedef {AnyOf<Api["Match" | "MatchSummary"]["seats"][number]>} SeatView */
/** @typedef {Omit<Api["Match"], "seats" | "legal_moves"> & {seats: SeatView[], legal_moves: Move[]}} Match */
/** @typedef {AnyOf<Match | Omit<Api["MatchSummary"], "seats"> & {seats: SeatView[]}>} Summary A whole match will do. */
/** @typedef {AnyOf<Api["Move"]> & {seat: number}} Move */
/** @typedef {Api["Event"]} MatchEvent */
/** @typedef {Api["Absence"]} Absence */
/** @typedef {Api["Score"]} Score */
/** @typedef {keyof Score} Team */
/** @typedef {Match["ruleset"]} Ruleset */
/** @typedef {NonNullable<Match["winner"]>} Winner */
/** @typedef {NonNullable<Api["CardPlayed"]["call"]>} Call */

/** @typedef {Api["Analysis"]} Analysis */
/** @typedef {Api["PlayAnalysis"]} PlayAnalysis */
/** @typedef {Api["Chance"]} Chance */
/** @typedef {Api["Margin"]} Margin */
/** @typedef {Api["BoxScore"]} BoxScore */
/** @typedef {Api["Record"]} PlayerRecord */
/** @typedef {Api["HeadToHead"]} HeadToHead */

/** @typedef {Api["Tournament"]} Tournament */
/** @typedef {Omit<Api["Entrant"], "status">} Entrant */
/** @typedef {Api["Standing"]} Standing */
/** @typedef {Api["Crosstable"]} Crosstable */
/** @typedef {Api["Round"]} Round */
/** @typedef {Api["ContestMatch"]} Fixture */

/** @typedef {Api["Submission"]} Submission */
/** @typedef {Api["CheckReport"]} Report */
/** @typedef {Api["CheckFinding"]} Finding */
/** @typedef {Api["BudgetUse"]} BudgetUse */
/** @typedef {Api["HandedIn"]["status"]} Verdict */
/** @typedef {Api["HandedIn" | "LadderVersion"]} HandedIn */
/** @typedef {Api["TournamentEntry" | "LadderEntry"]} Entry */
/** @typedef {Api["SeatLog"]} SeatLog */
/** @typedef {Api["LoggedTurn"]} LoggedTurn */

/** @typedef {Api["Estimate"]} Estimate */
/** @typedef {Api["Ladder"]} Ladder */
/** @typedef {Api["SamePlay"]} SamePlay */
/** @typedef {Api["LadderStanding"]} Rung */
/** @typedef {Api["LadderVersion"]} Version */
/** @typedef {Rung | Version} Form */
/** @typedef {Api["LadderEntry"]} Member */
/** @typedef {Api["LadderRating"]} LadderRating */

/** @typedef {AnyOf<Api["Notice"]>} Notice */
/** @typedef {Exclude<Api["ServerMessage"], {type: "notice"}> | {type: "notice"} & Notice} ServerMessage */
/** @typedef {Api["AcceptedMessage" | "RefusedMessage"]} Answer */

export {};
