/** The tab's title, which is all that shows of a page in the background. */

const parts = { alert: "", screen: "" };

/** @param {Partial<typeof parts>} changes What needs attention, and the name of the screen. */
export function setTitle(changes) {
  const { alert, screen } = Object.assign(parts, changes);
  const title = [...new Set([alert, screen, "Card Hockey"])].filter(Boolean).join(" · ");
  if (document.title !== title) document.title = title;
}
