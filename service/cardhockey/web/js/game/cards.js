/** A card is its rank, then its suit: `TH` is the ten of hearts. */

/** @type {Record<string, string>} */
const RANK_NAMES = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
/** @type {Record<string, string>} */
const SUIT_NAMES = { H: "hearts", S: "spades", D: "diamonds", C: "clubs" };

export const JACK = "J";

/** @param {string} card */
export const rankOf = (card) => card[0];
/** @param {string} card */
export const suitOf = (card) => card[1];
/** @param {string} rank */
export const rankIndex = (rank) => (rank === "T" ? "10" : rank);
/** @param {string} rank */
export const rankName = (rank) => RANK_NAMES[rank] ?? rank;
/** @param {string} card */
export const cardName = (card) => `${rankName(rankOf(card))} of ${SUIT_NAMES[suitOf(card)]}`;
