/** Words for each `code` that the server can refuse with. A test holds this to openapi.yaml. */

/** @import { Refusal } from "./explain.js" */
import { duration, plainPart } from "./sentences.js";

/** @type {Record<string, string>} */
const SUBJECTS = {
  matches: "match",
  tournaments: "tournament",
  ladders: "ladder",
  submissions: "bot",
  players: "player",
  tokens: "device",
};

/** What the request was about. @param {Refusal} refusal */
const subject = ({ path }) => SUBJECTS[path.match(/v1\/(?:me\/)?(\w+)/)?.[1] ?? ""] ?? "page";

/** The server's own account, as far as it is plain. @param {string} otherwise */
const told = (otherwise) => (/** @type {Refusal} */ refusal) =>
  plainPart(refusal.detail) || otherwise;

/** For an account that names a handle or an address, which may look like jargon. @param {string} otherwise */
const verbatim = (otherwise) => (/** @type {Refusal} */ refusal) => refusal.detail || otherwise;

/** The sentence in which the server states a limit. @param {Refusal} refusal */
const limit = ({ detail }) => plainPart(detail?.match(/[^.]*\blimit\b.*?\.(?=\s|$)/)?.[0].trim());

/** Signing in through the provider is done by people, and its refusals are written for them. @param {Refusal} refusal */
const isOfProvider = ({ path }) => path.includes("v1/provider/");

/** @param {...string} sentences */
const join = (...sentences) => sentences.filter(Boolean).join(" ");

const RELOAD = "Reload the page, and try again.";
const NOT_A_REPLAY = "Choose a file that was saved with a replay’s Download button.";

/** @type {Record<string, string | ((refusal: Refusal) => string)>} */
export const BY_CODE = {
  // Any request
  invalid: `The server did not accept this. ${RELOAD}`,
  unreadable: ({ path, detail }) =>
    path.endsWith("v1/replays")
      ? `That file is not a replay, or it was cut off. ${NOT_A_REPLAY}`
      : join("That could not be read.", plainPart(detail) || "Try again."),
  too_large: (refusal) => join("That is too large.", limit(refusal), "Choose something smaller."),
  upgrade_required: "The live connection could not be opened. Reload the page.",
  not_found: (refusal) =>
    (isOfProvider(refusal) && refusal.detail) ||
    `That ${subject(refusal)} cannot be found. It may have been removed, or its link may be incomplete. Check the link, or reload the page.`,
  rate_limited: (refusal) =>
    join(
      "You have done that too often.",
      limit(refusal),
      `Try again in ${duration(refusal.wait || 60)}.`,
    ),
  limit_reached: ({ path, detail }) => {
    if (path.includes("me/tokens"))
      return "Your account has as many devices and tokens as it can have. Sign one out first.";
    if (detail?.includes("streams")) return "Too many tabs are open on this server. Close some.";
    if (detail?.includes("seat")) return "You have changed seats too often. Start a new match.";
    return plainPart(detail) || "You have too many of these open. Finish or cancel one first.";
  },
  unavailable: "The server is busy or restarting. Try again in a moment.",
  internal_error: ({ request_id }) =>
    `Something went wrong on the server. Try again, and if it keeps happening, give whoever runs it this reference: ${request_id}.`,
  idempotency_key_reused: `The server took this for something that you did earlier. ${RELOAD}`,
  method_not_allowed: `This page is out of date. ${RELOAD}`,
  cursor_expired: "This page has been away for too long to catch up. Reload it.",

  // Accounts
  unauthorized: (refusal) =>
    refusal.path.endsWith("v1/sessions")
      ? plainPart(refusal.detail)
      : "This device is not signed in. Sign it in under Settings, or play as someone new.",
  forbidden: verbatim("That is not allowed. Sign in again, or ask whoever runs this server."),
  insufficient_scope: "This device is signed in with limited rights. Sign in again under Settings.",
  account_suspended: "Whoever runs this server has suspended the account. Ask them why.",
  wrong_password: "That is not your current password. Type it again.",
  taken: verbatim("Another account has that already. Choose another."),
  provider_failed:
    "The service that signs you in cannot be reached, or its answer will not do. Try again later, or sign in another way.",
  registration_closed:
    "This server does not open accounts by itself. Ask whoever runs it for a link or a token, and sign in with that.",
  last_token: "That is the only way into this account. Set a password first.",

  // Seats
  seat_taken: "Someone else has that seat. Choose another, or watch the match.",
  not_your_seat: "You have no seat at this table now. Reload the page to see who does.",
  not_the_creator: "Only the host can do that while they are here. Ask them, or wait.",
  seat_not_absent: "That player has not been away for long enough. Give them a little longer.",
  no_stand_in: "Someone else has just changed who plays that seat. Look at the table again.",
  tournament_match: "The tournament decides who plays in this match. Ask its organiser.",
  match_started: "The match has already started. Play it out, or resign.",
  match_not_started: "The match has not started yet. Wait until every seat is taken.",
  match_not_over:
    "This match, or its mirrored twin, is still being played. Try again when it is over.",
  match_over: "That match is over. Start a new one.",
  match_expired:
    "This match is too old, so the server has kept only its result. Choose a later one.",

  // Moves
  stale_version: "Play has moved on. Look at the table, and choose again.",
  not_your_turn: "It is not your turn. Wait for the others to play.",
  wrong_moment: "That cannot be done at this point of the hand. Look at the table again.",
  card_not_in_hand: "That card is no longer in your hand. Choose another.",
  card_not_on_ice: "That card is no longer on the ice. Sweep the ones that are.",
  size_not_allowed: "Exactly one hand of each period has five cards. Deal the other size.",
  already_touched: "You have been caught once already this hand. Leave the ice to Skippy.",
  move_not_in_ruleset: "This game has no such move. Play a card.",

  // Replays
  unsound_replay: ({ detail = "" }) => {
    if (detail.includes("many matches"))
      return "That file holds several matches. Upload one replay at a time.";
    return /^(Line \d+: )?(Event \d|The replay stops)/.test(detail)
      ? "That replay has been changed or cut short, so it is not a true record of a match. Download it again, and upload it as it is."
      : `That file is not a replay that this server can read. ${NOT_A_REPLAY}`;
  },

  // Contests
  not_the_organiser:
    "Only the organiser can do that. Ask them, or sign in to the account that created it.",
  not_invited: (refusal) =>
    `This ${subject(refusal)} is by invitation, or you were removed from it. Ask its organiser to add you.`,
  not_an_entrant: (refusal) =>
    (isOfProvider(refusal) && refusal.detail) ||
    `That entrant is not in this ${subject(refusal)}. If you want to take part, join it first.`,
  tournament_not_started: "The tournament has not started yet. Try again once it has.",
  tournament_started:
    "The tournament has started, so that can no longer change. Watch it, or ask for a new one.",
  tournament_over: "The tournament is over. Reload the page to see how it ended.",
  tournament_full: "The tournament has no room for that many. Someone must withdraw first.",
  too_few_entrants: "A tournament needs at least two entrants. Wait for more to join.",
  no_forfeits: told(
    "No forfeited match is left to play again. Reload the page to see the results.",
  ),
  final_is_fixed:
    "This is a ladder’s final, which decides its grades, so it cannot be changed. Go to the ladder’s page.",
  ladder_closed:
    "The deadline has passed, so entries can no longer change. Ask the organiser about an extension.",
  ladder_full: told("The ladder has no room for more. Ask its organiser."),

  // Uploaded bots
  not_the_owner: "That bot is someone else’s. Ask its owner, or choose one of your own.",
  uploads_unavailable: "This server cannot run uploaded bots. Ask whoever runs it.",
  submission_in_use:
    "A match or a contest still needs this bot. Wait for its end, or enter another version there.",
  storage_full: told("Your bots take all the room that you have. Delete some old versions."),
};
