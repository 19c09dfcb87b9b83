/** What the viewer can do about a tournament. */

/** @import { Tournament } from "../api/types.js" */
/** @import { ContestActions } from "../contests/actions.js" */
import { watchButton } from "../contests/fixtures.js";
import { isOrganiser, isStaff, ownEntrant } from "../contests/words.js";
import { linkButton } from "../ui/controls.js";
import { downloadButton } from "../ui/files.js";
import { forfeiters, replayForfeitsButton } from "./forfeits.js";
import { isFull, statusOf } from "./words.js";

/** All that decides which actions there are. @param {Tournament} tournament */
export const stageOf = (tournament) => [
  tournament.status,
  tournament.paused,
  tournament.starts_at,
  tournament.played > 0,
  isStaff(tournament),
  isFull(tournament),
  forfeiters(tournament).length > 0,
  statusOf(tournament, ownEntrant(tournament)),
];

/** The organiser's say in whether matches are played. @param {() => Tournament} latest @param {ContestActions} actions */
export function playActions(latest, actions) {
  const { status, paused } = latest();
  return [
    status === "registering" && actions.button("Start", "start", { look: "primary" }),
    status === "running" &&
      (paused
        ? actions.button("Resume", "resume", { look: "primary" })
        : actions.button("Pause", "pause")),
    !latest().ladder && replayForfeitsButton(latest, actions),
  ];
}

/** @param {() => Tournament} latest @param {ContestActions} actions */
export function tournamentActions(latest, actions) {
  const tournament = latest();
  const { id, status, registration, played } = tournament;
  const organising = isOrganiser(tournament);
  const own = statusOf(tournament, ownEntrant(tournament));
  const [registering, running] = [status === "registering", status === "running"];
  const invited = own === "invited" && (registering || running);
  const warning =
    "Your results stand, but you forfeit the matches that have not begun, and you cannot come back.";
  return [
    (invited || (registering && !own && registration === "open" && !isFull(tournament))) &&
      actions.button("Enter", "join", { look: organising ? "" : "primary" }),
    invited && actions.button("Decline", "withdraw"),
    registering &&
      own === "entered" &&
      !tournament.own_team &&
      actions.button("Withdraw", "withdraw"),
    tournament.ladder &&
      linkButton("Its ladder", `#/ladder/${tournament.ladder}`, { look: "small" }),
    running &&
      !tournament.ladder &&
      !tournament.own_team &&
      (own === "entered" || own === "absent") &&
      actions.button("Withdraw", "withdraw", { warning }),
    ...(organising ? playActions(latest, actions) : []),
    isStaff(tournament) && actions.organiseButton(),
    played > 0 && watchButton(actions.page),
    actions.shareButton(),
    played > 0 &&
      downloadButton("Results", `${actions.path}/results.csv`, `card-hockey-results-${id}.csv`),
  ];
}
