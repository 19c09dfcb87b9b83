/** What a token may do. */

/** @import { Scope } from "../api/types.js" */

/** @type {Record<Scope, string>} */
export const SCOPES = {
  read: "See your matches, contests and settings",
  play: "Create, join and play matches as you",
  settings: "Change your name and settings",
  bots: "Upload and enter bots, and read their sources and logs",
  organise: "Run your contests, and sign in as your students",
  account: "Manage your tokens and password, and delete your account",
};

/** @param {{scopes: Scope[]}} token */
export const isUnlimited = ({ scopes }) => scopes.length === Object.keys(SCOPES).length;
