/** What the viewer can do about a tournament. */

/** @import { Tournament } from "../api/types.js" */
import { session } from "../api/session.js";
import { actionsOn, shareButton } from "../organising/actions.js";
import { linkButton } from "../ui/controls.js";
import { downloadButton } from "../ui/files.js";
import { forfeiters, replayForfeitsButton } from "./forfeits.js";
import { statusOf } from "./words.js";

/** All that decides which actions there are. @param {Tournament} tournament */
export const stageOf = (tournament) => [
  tournament.status,
  tournament.paused,
  tournament.starts_at,
  tournament.played > 0,
  forfeiters(tournament).length > 0,
  statusOf(tournament, `player:${session.player}`),
];

/** The organiser's say in whether matches are played. @param {() => Tournament} latest @param {() => unknown} refresh */
export function playActions(latest, refresh) {
  const { id, status, paused } = latest();
  const act = actionsOn(`v1/tournaments/${id}`, refresh);
  return [
    status === "registering" && act("Start", "start", { look: "primary" }),
    status === "running" &&
      (paused ? act("Resume", "resume", { look: "primary" }) : act("Pause", "pause")),
    !latest().ladder && replayForfeitsButton(latest, refresh),
  ];
}

/** @param {() => Tournament} latest @param {() => unknown} refresh */
export function tournamentActions(latest, refresh) {
  const tournament = latest();
  const { id, status, registration, played } = tournament;
  const path = `v1/tournaments/${id}`;
  const act = actionsOn(path, refresh);
  const organising = tournament.organiser.id === session.player;
  const own = statusOf(tournament, `player:${session.player}`);
  const [registering, running] = [status === "registering", status === "running"];
  const invited = own === "invited" && (registering || running);
  const warning =
    "Your results stand, but you forfeit the matches that have not begun, and you cannot come back.";
  return [
    (invited || (registering && !own && registration === "open")) &&
      act("Enter", "join", { look: organising ? "" : "primary" }),
    invited && act("Decline", "withdraw"),
    registering && own === "entered" && act("Withdraw", "withdraw"),
    tournament.ladder &&
      linkButton("Its ladder", `#/ladder/${tournament.ladder}`, { look: "small" }),
    running &&
      !tournament.ladder &&
      (own === "entered" || own === "absent") &&
      act("Withdraw", "withdraw", { warning }),
    ...(organising ? playActions(latest, refresh) : []),
    organising && linkButton("Organise", `#/organise/${id}`, { icon: "settings", look: "small" }),
    shareButton("tournament", id),
    played > 0 && downloadButton("Results", `${path}/results.csv`, `card-hockey-results-${id}.csv`),
  ];
}
