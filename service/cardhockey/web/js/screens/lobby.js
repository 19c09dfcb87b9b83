/** @import { Visit } from "../router.js" */
import { inboxPanels, inboxView } from "../inbox/sections.js";
import { linkButton, page, panel } from "../ui/controls.js";

import { Listing } from "../ui/listing.js";
import { complain } from "../ui/notices.js";
import { coalesce, everyWhileShown } from "../ui/time.js";
import { matchRow } from "./match-row.js";

const REFRESH_MS = 4000;

/**
 * A panel of matches that keeps itself up to date.
 * @param {{title: string, path: string, status?: string, empty?: string}} list With no `empty`, it hides when it is.
 * @param {AbortSignal} signal
 */
async function livePanel({ title, path, status = "", empty = "" }, signal) {
  const listing = await new Listing(path, matchRow, empty, signal).load({ status });
  const element = panel(title, listing.element);
  const hideIfEmpty = () => void (element.hidden = !empty && !listing.items.length);
  const refresh = coalesce(() => listing.refresh().then(hideIfEmpty, complain));
  everyWhileShown(REFRESH_MS, signal, refresh);
  hideIfEmpty();
  return element;
}

/** @param {Visit} visit */
export async function lobbyScreen({ signal }) {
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
    livePanel({ title: "Latest results", path, status: "finished" }, signal),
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
