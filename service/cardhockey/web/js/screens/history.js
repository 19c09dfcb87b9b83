/** @import { PlayerRecord, Ruleset } from "../api/types.js" */
/** @import { Visit } from "../router.js" */
import { get, post } from "../api/http.js";
import { ensureAccount, session } from "../api/session.js";
import { GAMES, RULESETS } from "../game/games.js";
import { count } from "../game/words.js";
import { go } from "../router.js";
import { hint, linkButton, page, panel } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { choices, named } from "../ui/fields.js";
import { downloadButton, uploadButton } from "../ui/files.js";
import { Listing } from "../ui/listing.js";
import { complain } from "../ui/notices.js";
import { matchRow } from "./match-row.js";

/** @param {Blob} file */
async function importReplay(file) {
  await ensureAccount();
  go(`#/replay/${(await post("v1/replays", file)).id}`);
}

/** @param {Ruleset} ruleset @param {PlayerRecord} record */
function recordPanel(ruleset, record) {
  const { name } = GAMES[ruleset];
  if (!record.matches)
    return panel(
      name,
      hint("No results yet."),
      h("div", "row", linkButton(`Play ${name}`, `#/new/${ruleset}`)),
    );
  const figures = {
    Won: record.wins,
    Drawn: record.draws,
    Lost: record.losses,
    ...(record.left > 0 && { Left: record.left }),
    Goals: `${record.goals_for}–${record.goals_against}`,
    Streak: record.win_streak,
    "Best streak": record.best_win_streak,
  };
  const calls = Object.entries(record.calls)
    .filter(([, times]) => times > 0)
    .map(([call, times]) => count(times, call, call === "pass" ? "passes" : undefined));
  return panel(
    name,
    h(
      "div",
      { class: "share-bar", "aria-hidden": "true" },
      [record.wins, record.draws, record.losses].map((part) => h("i", { "--part": part })),
    ),
    h(
      "dl",
      "figures",
      Object.entries(figures).map(([label, value]) =>
        h("div", {}, h("dt", {}, label), h("dd", {}, value)),
      ),
    ),
    calls.length > 0 && hint(`Your own cards: ${calls.join(", ")}.`),
  );
}

/** @param {Visit} visit */
export async function historyScreen({ signal }) {
  const upload = uploadButton("Upload a replay", importReplay);
  if (!session.player) {
    return page(
      "History",
      upload,
      panel(
        "Nothing yet",
        hint("Every match you finish is kept here, to replay card by card."),
        h("div", "row", linkButton("Play", "#/", { look: "primary" })),
      ),
    );
  }
  const path = `v1/players/${session.player}`;
  const filters = { ruleset: "", result: "" };
  const [statistics, matches, uploads] = await Promise.all([
    get(`${path}/statistics`, signal),
    new Listing(`${path}/matches`, matchRow, "No such match yet.", signal).load(),
    new Listing("v1/me/matches", matchRow, "", signal).load({ imported: "true" }),
  ]);
  /** @param {keyof typeof filters} name */
  const filter = (name) => (/** @type {string} */ value) => {
    filters[name] = value;
    // A result is one of the record's, so the list must show as many as the record has.
    matches.load({ ...filters, counted: filters.result && "true" }).catch(complain);
  };
  const games = [{ id: "", name: "Both" }, ...RULESETS.map((id) => ({ id, name: GAMES[id].name }))];
  return page(
    "History",
    [upload, downloadButton("CSV", `${path}/matches.csv`, "card-hockey-matches.csv")],
    h(
      "div",
      "columns",
      RULESETS.map((ruleset) => recordPanel(ruleset, statistics[ruleset])),
    ),
    uploads.items.length > 0 && panel("Uploaded replays", uploads.element),
    panel(
      "Past matches",
      h(
        "div",
        "columns",
        choices("Game", games, "", filter("ruleset")),
        choices(
          "Result",
          named({ "": "Any", win: "Won", draw: "Drawn", loss: "Lost", left: "Left" }),
          "",
          filter("result"),
        ),
      ),
      hint(
        "Your record leaves out retries, walkovers, abandoned matches and practice, where the deal was known or someone played for both sides.",
      ),
      matches.element,
    ),
  );
}
