/**
 * For each field that the page sends: what to say when the server refuses its value, and the advice
 * to give when the server's own reason is not plain. A test holds this to openapi.yaml.
 */

/** @typedef {[what: string, advice: string]} Words */

/** @type {Words} */
const OUT_OF_DATE = ["That choice is no longer on offer.", "Reload the page, and choose again."];
/** @type {Words} */
const COUNTRIES = ["Those teams cannot play each other.", "Choose two different countries."];
/** @type {Words} */
const BOT = [
  "That bot cannot play here.",
  "Choose one that has passed its check for this game, or wait for the check to end.",
];
/** @type {Words} */
const COLUMN = ["That column cannot be used.", "Choose another, or leave the choice out."];
/** @type {Words} */
const SIGN_IN = ["That sign-in did not arrive whole.", "Begin again."];

/** @type {Record<string, Words>} */
export const BY_FIELD = {
  name: ["That name cannot be used.", "Choose another."],
  note: ["That note cannot be kept.", "Make it shorter."],
  filename: ["That file’s name cannot be used.", "Rename the file."],
  body: ["That file cannot be used.", "Check that it is the right one."],
  text: ["This link cannot be made into a QR code.", "Copy the link instead."],

  // Choices that the page offers from the catalog, or makes by itself
  avatar: OUT_OF_DATE,
  table_background: OUT_OF_DATE,
  card_back: OUT_OF_DATE,
  card_face: OUT_OF_DATE,
  sound: OUT_OF_DATE,
  haptics: OUT_OF_DATE,
  penalty_minutes: OUT_OF_DATE,
  ruleset: OUT_OF_DATE,
  options: OUT_OF_DATE,
  visibility: OUT_OF_DATE,
  registration: OUT_OF_DATE,
  format: OUT_OF_DATE,
  public: OUT_OF_DATE,
  replace: OUT_OF_DATE,
  preview: OUT_OF_DATE,
  anonymous: OUT_OF_DATE,
  uploads_only: OUT_OF_DATE,
  seat: OUT_OF_DATE,
  cards: OUT_OF_DATE,
  version: OUT_OF_DATE,

  // Accounts
  handle: ["That handle cannot be used.", "Choose another."],
  password: ["That password cannot be used.", "Choose another."],
  current_password: ["That is not your current password.", "Type it again."],
  scopes: ["That token could do nothing.", "Choose at least one thing that it may do."],
  expires_at: ["That token cannot last so long.", "Choose an earlier end."],
  code: SIGN_IN,
  device: SIGN_IN,
  attempt: SIGN_IN,
  answer: SIGN_IN,
  contest_id: SIGN_IN,
  request: ["The app that sent you here made a mistake, and was given nothing.", "Tell its maker."],
  allow: OUT_OF_DATE,

  // Matches
  countries: COUNTRIES,
  home_country: COUNTRIES,
  away_country: COUNTRIES,
  seats: ["One of those players cannot take a seat.", "Choose another player or bot."],
  player: ["That player cannot be invited.", "They may have deleted their account. Ask another."],
  bot: BOT,
  turn_seconds: ["That clock cannot be used.", "Choose a time between 1 second and 14 days."],
  seed: ["That seed cannot be used.", "Shorten it, or leave it empty."],
  at: ["The match has no such position.", "Choose another point of the replay."],

  // Contests
  entrants: [
    "Those entrants cannot be entered.",
    "Choose each once, no more than there is room for, and only bots that have passed their check.",
  ],
  entrant: ["That entrant cannot be chosen.", "Reload the page, and choose again."],
  max_entrants: ["That limit on entrants cannot be used.", "Choose 2 or more."],
  matches_per_pairing: ["That number of matches cannot be used.", "Choose an even number."],
  matches_at_once: ["That number of matches at once cannot be used.", "Choose 1 or more."],
  rounds: ["That number of rounds cannot be used.", "Choose another, or leave it empty."],
  partner: ["That bot cannot be everyone’s partner.", "Choose another."],
  sprt: ["That stopping rule cannot be used.", "Make its upper bound greater than its lower."],
  starts_at: ["That start time cannot be used.", "Choose a time in the future."],
  closes_at: ["That deadline cannot be used.", "Choose a time in the future."],
  until: ["That extension cannot be given.", "Choose a time after the deadline."],
  assistants: ["Those assistants cannot be named.", "Check that each of them has an account."],
  house_bots: BOT,
  baselines: ["Those baselines cannot be used.", "Choose up to eight bots that play this game."],
  final_matches: ["The final cannot be that size.", "Choose 2 to 10,000 matches."],
  baseline_pairs: ["That many pairs cannot be played.", "Choose 1 to 1,000."],
  submission: BOT,
  move_fuel: ["That allowance for a move cannot be used.", "Choose a smaller one."],
  memory_mb: ["That allowance of memory cannot be used.", "Choose a smaller one."],

  // Rosters
  roster: ["That roster cannot be used.", "Check that it has headings and a row for each student."],
  label: COLUMN,
  team: ["That team cannot be used.", "Check its name, or the heading of its column."],
  columns: OUT_OF_DATE,
  encoding: ["That roster’s text cannot be read.", "Save it as CSV in UTF-8."],
  accounts_from: ["Those accounts cannot be reused.", "Choose a contest of yours with a roster."],
};
