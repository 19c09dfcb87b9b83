/** What a tournament puts on the organiser's screen. */

/** @import { Tournament } from "../api/types.js" */
/** @import { ContestActions } from "../contests/actions.js" */
/** @import { Organising } from "../screens/organise.js" */
/** @import { TournamentMember } from "./entrants.js" */
import { call, get } from "../api/http.js";
import { EAGER_MS, IDLE_MS } from "../api/polling.js";
import { memberButton, staffButtons } from "../contests/members.js";
import { set } from "../ui/dom.js";
import { downloadButton } from "../ui/files.js";
import { playActions, stageOf } from "./actions.js";
import { entrantDetails, isExpected, readEntrants } from "./entrants.js";
import { tournamentSummary } from "./summary.js";
import { isOver } from "./words.js";

/** @param {() => Tournament} latest @param {ContestActions} actions */
function controls(latest, actions) {
  const { status, starts_at, ladder } = latest();
  const registering = status === "registering";
  const warning = registering
    ? "It will never start, and nobody else can enter."
    : "No more matches are played. The results so far stay.";
  const ending = isOver(latest())
    ? actions.deleteButton([
        "Its standings go for good, with the students’ labels and real names.",
        "So do the replays of all its matches between bots, and every link to them that has been shared. A match that a player sat in stays in their history.",
      ])
    : actions.button("Call it off", "cancel", { warning });
  return [
    ...playActions(latest, actions),
    registering &&
      actions.rescheduleButton("starts_at", {
        title: starts_at ? "Move the start" : "Set a start time",
        label: "Start",
        time: starts_at,
        ifEmpty: "Leave it empty, and it waits for you to start it.",
      }),
    !ladder && ending,
  ];
}

/** @param {Tournament} tournament */
function takes({ status, mirrored, format }) {
  const admitsLate = status === "running" && !mirrored && ["round_robin", "swiss"].includes(format);
  return { members: status === "registering" || admitsLate, bots: status === "registering" };
}

/** @param {Tournament} tournament @param {TournamentMember[]} entrants */
function headcount(tournament, entrants) {
  const members = entrants.filter(isExpected);
  const awaited = members.filter(({ submission }) => !submission);
  const handedIn = members.length - awaited.length;
  const connected = awaited.filter((each) => each.connected).length;
  if (isOver(tournament) || !members.length) return null;
  return [
    (handedIn > 0 || tournament.uploads_only) &&
      `With an accepted bot: ${handedIn} of ${members.length}. `,
    awaited.length > 0 &&
      !tournament.uploads_only &&
      `Connected: ${connected} of ${awaited.length}${handedIn ? " without a bot" : ""}.`,
  ];
}

/** @param {Tournament} tournament @param {TournamentMember} member @param {ContestActions} actions */
function buttonsFor(tournament, member, actions) {
  const registering = tournament.status === "registering";
  const withdrawal = registering
    ? "They leave the tournament, with any bot that they handed in."
    : "Their results stand, they forfeit the matches that have not begun, and they cannot come back.";
  async function takeBack() {
    await call("DELETE", `${actions.path}/entries/${member.entrant}`);
    await actions.refresh();
  }
  return [
    registering && member.latest && memberButton("Take bot back", member, takeBack),
    ...staffButtons(tournament, member, actions, !isOver(tournament) && withdrawal),
  ];
}

/** @param {TournamentMember} member */
function sourceButton({ name, submission }) {
  if (submission?.status !== "accepted") return null;
  const download = downloadButton("Source", `v1/submissions/${submission.id}/source`);
  return set(download, { "aria-label": `Source: ${name}` });
}

/** @type {Organising<Tournament, TournamentMember>} */
export const TOURNAMENT = {
  kind: "tournament",
  members: "Entrants",
  powers:
    "They see labels, sources and who is connected, and can make sign-in links, hand in folders, take bots back, and rename or erase members.",
  downloads: {
    Standings: "standings.csv",
    Results: "results.csv",
    "Every card": "plays.csv",
    Replays: "replays.ndjson",
  },
  async read(path, signal) {
    const contest = await get(path, signal);
    return { contest, members: await readEntrants(contest, signal) };
  },
  pause: ({ status, awaits_entrants }) =>
    status === "registering" || awaits_entrants ? 2 * EAGER_MS : IDLE_MS,
  summary: tournamentSummary,
  stage: stageOf,
  controls,
  takes,
  advice: ({ played }) => (played ? "Your copies have the students’ labels." : null),
  headcount,
  details: (tournament, member, actions) => ({
    ...entrantDetails(member),
    actions: [
      sourceButton(member),
      ...(tournament.ladder ? [] : buttonsFor(tournament, member, actions)),
    ],
  }),
};
