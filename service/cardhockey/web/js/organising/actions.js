/** Buttons that ladders and tournaments have in common. */

import { call, post } from "../api/http.js";
import { ensureAccount } from "../api/session.js";
import { go } from "../router.js";
import { ask } from "../ui/asking.js";
import { button, hint } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { timeField } from "../ui/moments.js";
import { sharePanel } from "../ui/share.js";

/** @typedef {"ladder" | "tournament"} Kind */

/** Makes the buttons that post an action to an event. One with a `warning` asks first. @param {string} path @param {() => unknown} refresh */
export function actionsOn(path, refresh) {
  /** @param {string} label @param {string} action @param {{look?: string, warning?: string}} [how] */
  return (label, action, { look = "", warning } = {}) =>
    button(
      label,
      async () => {
        if (warning && !(await confirmed(`${label}?`, warning, label))) return;
        await ensureAccount();
        await post(`${path}/${action}`);
        void refresh();
      },
      { look: `small ${look}` },
    );
}

/** @param {Kind} kind @param {string} id */
export const shareButton = (kind, id) =>
  button("Share", () => openDialog(`Link to this ${kind}`, sharePanel(`#/${kind}/${id}`)), {
    icon: "link",
    look: "small",
  });

/** @param {Kind} kind @param {string} id @param {string} consequence */
export function deleteButton(kind, id, consequence) {
  async function remove() {
    if (!(await confirmed(`Delete the ${kind}?`, consequence, "Delete"))) return;
    await call("DELETE", `v1/${kind}s/${id}`);
    go(`#/${kind}s`);
  }
  return button("Delete", remove, { look: "small" });
}

/**
 * @param {{title: string, label: string, time: string | null, ifEmpty: string}} question
 * @param {(time: string | null) => unknown} onChosen
 */
export function askForTime({ title, label, time, ifEmpty }, onChosen) {
  const chosen = timeField(label, time);
  ask(title, "Save", () => onChosen(chosen.read()), chosen.element, hint(ifEmpty));
}
