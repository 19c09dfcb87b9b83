/** @import { Visit } from "../router.js" */
import { BY_GAME, Finder } from "../history/finder.js";
import { inboxPanels, inboxView } from "../inbox/sections.js";
import { linkButton, page, panel } from "../ui/controls.js";

import { Listing } from "../ui/listing.js";
import { complain } from "../ui/notices.js";
import { coalesce, everyWhileShown } from "../ui/time.js";
import { matchRow } from "./match-row.js";

const REFRESH_MS = 4000;

/**
 * A panel of matches that keeps itself up to date.
 * @param {{title: string, path: string, status: string, empty: string}} list
 * @param {AbortSignal} signal
 */
async function livePanel({ title, path, status, empty }, signal) {
  const listing = await new Listing(path, matchRow, empty, signal).load({ status });
  everyWhileShown(
    REFRESH_MS,
    signal,
    coalesce(() => listing.refresh().catch(complain)),
  );
  return panel(title, listing.element);
}

/** @param {Visit} visit */
async function resultsPanel(visit) {
  const source = { path: "v1/matches", row: matchRow, fixed: { status: "finished" } };
  const finder = await new Finder(source, () => BY_GAME, visit).load();
  everyWhileShown(
    REFRESH_MS,
    visit.signal,
    coalesce(() => finder.refresh().catch(complain)),
  );
  return panel("Latest results", finder.element);
}

/** @param {Visit} visit */
export async function lobbyScreen(visit) {
  const { signal } = visit;
  const path = "v1/matches";
  const panels = await Promise.all([
    inboxView(inboxPanels, signal),
    livePanel(
      {
        title: "Open tables",
        path,
        status: "waiting",
        empty: "Nobody is waiting for players. Open a table and share its link.",
      },
      signal,
    ),
    livePanel(
      {
        title: "On the ice now",
        path,
        status: "playing",
        empty: "No public match is being played.",
      },
      signal,
    ),
    resultsPanel(visit),
  ]);
  return page(
    "Lobby",
    [
      linkButton("Classic table", "#/new/classic?public", { icon: "plus", look: "primary" }),
      linkButton("Pub table", "#/new/pub?public", { icon: "plus", look: "primary" }),
    ],
    panels,
  );
}
