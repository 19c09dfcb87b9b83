/** One place for invitations, and for whose turn it is. */

/** @import { Visit } from "../router.js" */
import { inboxPanels, inboxView } from "../inbox/sections.js";
import { hint, linkButton, page, panel } from "../ui/controls.js";
import { h } from "../ui/dom.js";

function contents() {
  const panels = inboxPanels();
  if (panels.length) return panels;
  return panel(
    "Nothing is waiting for you",
    hint("Invitations show here, and so does each match in which it is your turn."),
    h("div", "row", linkButton("Start a match", "#/", { icon: "play", look: "primary" })),
  );
}

/** @param {Visit} visit */
export const inboxScreen = async ({ signal }) =>
  page("Inbox", null, await inboxView(contents, signal));
