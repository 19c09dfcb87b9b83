/** This client's names for the API's replies about ladders. */

/** @import { Api } from "../api/types.js" */

/** @typedef {Api["Ladder"]} Ladder */
/** @typedef {Api["LadderStanding"]} Rung */
/** @typedef {Api["LadderVersion"]} Version */
/** @typedef {Rung | Version} Form */
/** @typedef {Api["LadderEntry"]} Member */
/** @typedef {Api["LadderLoss"]} Loss */

export {};
