/** What the viewer can do about a tournament. */

/** @import { Tournament } from "../api/types.js" */
import { call, post } from "../api/http.js";
import { ensureAccount, session } from "../api/session.js";
import { go } from "../router.js";
import { button } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { downloadButton } from "../ui/files.js";
import { sharePanel } from "../ui/share.js";

/** @param {Tournament} tournament @param {() => void} refresh */
export function tournamentActions(tournament, refresh) {
  const { id, status, paused } = tournament;
  const path = `v1/tournaments/${id}`;
  const organising = tournament.organiser.id === session.player;
  const entry = tournament.entrants.find(
    ({ entrant }) => entrant === `player:${session.player}`,
  )?.status;
  const [registering, running] = [status === "registering", status === "running"];

  /** @param {string} label @param {string} action @param {{look?: string, warning?: string}} [how] */
  const act = (label, action, { look = "", warning } = {}) =>
    button(
      label,
      async () => {
        if (warning && !(await confirmed(`${label}?`, warning, label))) return;
        await ensureAccount();
        await post(`${path}/${action}`);
        refresh();
      },
      { look: `small ${look}` },
    );

  async function remove() {
    if (!(await confirmed("Delete the tournament?", "Its standings go for good.", "Delete")))
      return;
    await call("DELETE", path);
    go("#/tournaments");
  }

  return [
    registering &&
      entry !== "entered" &&
      (entry === "invited" || tournament.registration === "open") &&
      act("Enter", "join", { look: organising ? "" : "primary" }),
    registering &&
      (entry === "invited" || entry === "entered") &&
      act(entry === "invited" ? "Decline" : "Withdraw", "withdraw"),
    organising && registering && act("Start", "start", { look: "primary" }),
    organising &&
      running &&
      (paused ? act("Resume", "resume", { look: "primary" }) : act("Pause", "pause")),
    button("Share", () => openDialog("Link to this tournament", sharePanel(`#/tournament/${id}`)), {
      icon: "link",
      look: "small",
    }),
    tournament.played > 0 &&
      downloadButton("Results", `${path}/results.csv`, `card-hockey-results-${id}.csv`),
    organising &&
      (registering || running
        ? act("Call it off", "cancel", {
            warning: registering
              ? "It will never start, and nobody else can enter."
              : "No more matches are played. The results so far stay.",
          })
        : button("Delete", remove, { look: "small" })),
  ];
}
