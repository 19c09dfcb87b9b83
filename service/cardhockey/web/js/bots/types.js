/** This client's names for the API's replies about uploaded bots. */

/** @import { Api } from "../api/types.js" */

/** @typedef {Api["Submission"]} Submission */
/** @typedef {Api["CheckReport"]} Report */
/** @typedef {Api["CheckFinding"]} Finding */
/** @typedef {Api["BudgetUse"]} BudgetUse */
/** @typedef {Api["HandedIn"]["status"]} Verdict */
/** @typedef {Api["HandedIn"] | Api["LadderVersion"]} HandedIn */
/** @typedef {Api["TournamentEntry"] | Api["LadderEntry"]} Entry */
/** @typedef {Api["SeatLog"]} SeatLog */
/** @typedef {Api["LoggedTurn"]} LoggedTurn */

export {};
