/** The inbox's contents under their headings, for each screen that shows them. */

/** @import { Summary } from "../api/types.js" */
/** @import { Children } from "../ui/dom.js" */
import { matchRow } from "../screens/match-row.js";
import { panel } from "../ui/controls.js";
import { h, redraw } from "../ui/dom.js";
import { inbox } from "./inbox.js";
import { byUrgency, contestInvitationRow, linkUseRow, matchInvitationRow } from "./rows.js";

/** The sections that have anything in them, the most pressing first. @returns {{title: string, rows: HTMLElement[]}[]} */
export function sections() {
  const { turns, matches, invitations, contests, links } = inbox.contents;
  const others = (/** @type {Summary["status"]} */ wanted) =>
    matches.filter(({ id, status }) => status === wanted && turns.every((turn) => turn.id !== id));
  return [
    { title: "Your turn", rows: byUrgency(turns).map(matchRow) },
    {
      title: "Invitations",
      rows: [...invitations.map(matchInvitationRow), ...contests.map(contestInvitationRow)],
    },
    { title: "Sign-ins by link", rows: links.toReversed().map(linkUseRow) },
    { title: "Waiting for the others", rows: others("playing").map(matchRow) },
    { title: "Your open tables", rows: others("waiting").map(matchRow) },
  ].filter(({ rows }) => rows.length > 0);
}

export const inboxPanels = () =>
  sections().map(({ title, rows }) => panel(title, h("div", "listing", rows)));

/** An element that is drawn again whenever the inbox changes. @param {() => Children} draw @param {AbortSignal} signal */
export async function inboxView(draw, signal) {
  const element = h("div", "stack");
  const update = () => redraw(element, inbox.contents, draw);
  await inbox.refresh();
  inbox.changes.add(update, signal);
  update();
  return element;
}
