/** A player's page, and the viewer's own history, which is theirs with their uploads. */

/** @import { Visit } from "../router.js" */
import { get, post } from "../api/http.js";
import { ensureAccount, session } from "../api/session.js";
import { BY_GAME, BY_RESULT } from "../history/finder.js";
import { ratingPanels, recordPanels, Rivalries } from "../history/records.js";
import { go } from "../router.js";
import { hint, linkButton, page, panel } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { uploadButton } from "../ui/files.js";
import { Listing } from "../ui/listing.js";
import { matchRow } from "./match-row.js";

const UNCOUNTED =
  "A record leaves out retries, walkovers, abandoned matches and practice, where the deal was known or someone played for both sides.";

/** @param {Blob} file */
async function importReplay(file) {
  await ensureAccount();
  go(`#/replay/${(await post("v1/replays", file)).id}`);
}

/** @param {string} player @param {Visit} visit */
async function playerPanels(player, visit) {
  const path = `v1/players/${player}`;
  const [statistics, opponents, ratings] = await Promise.all(
    ["statistics", "opponents", "ratings"].map((part) => get(`${path}/${part}`, visit.signal)),
  );
  const source = {
    path: `${path}/matches`,
    row: matchRow,
    counted: { counted: "true" },
    csv: `${path}/matches.csv`,
  };
  const [label, results] = BY_RESULT.result;
  const rivalries = new Rivalries(
    source,
    opponents.items,
    {
      result: [label, [...results, { id: "left", name: "Left" }]],
      ...BY_GAME,
    },
    visit,
  );
  const onlyPublic = player === session.player ? "" : " Only public matches are listed.";
  return [
    h("div", "columns", recordPanels(statistics), rivalries.opponentsPanel),
    h("div", "columns", ratingPanels(ratings.items, player)),
    ...(await rivalries.panels("Past matches", hint(UNCOUNTED, onlyPublic))),
  ];
}

/** @param {Visit} visit */
export async function playerScreen(visit) {
  if (!visit.id) throw new Error("This link has lost its player. Check that it is whole.");
  const { id, name } = await get(`v1/players/${visit.id}`, visit.signal);
  return page(h("bdi", {}, name), null, await playerPanels(id, visit));
}

/** @param {Visit} visit */
export async function historyScreen(visit) {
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
  const [panels, uploads] = await Promise.all([
    playerPanels(session.player, visit),
    new Listing("v1/me/matches", matchRow, "", visit.signal).load({ imported: "true" }),
  ]);
  return page(
    "History",
    upload,
    uploads.items.length > 0 && panel("Uploaded replays", uploads.element),
    panels,
  );
}
