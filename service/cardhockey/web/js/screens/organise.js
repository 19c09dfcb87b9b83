/** Where a tournament's organiser runs it, from the class list to the results. */

/** @import { Tournament } from "../api/types.js" */
/** @import { Visit } from "../router.js" */
/** @import { Attendee } from "../tournaments/entrants.js" */
import { get, post } from "../api/http.js";
import { EAGER_MS, IDLE_MS, keepFresh } from "../api/polling.js";
import { session } from "../api/session.js";
import { actionsOn, askForTime, deleteButton, shareButton } from "../organising/actions.js";
import { ClassPanel, keyWarning } from "../organising/enrolling.js";
import { folderDropZone } from "../organising/folder.js";
import { MemberList } from "../organising/members.js";
import { playActions, stageOf } from "../tournaments/actions.js";
import { entrantActions, entrantDetails, readEntrants } from "../tournaments/entrants.js";
import { tournamentSummary } from "../tournaments/summary.js";
import { isOver } from "../tournaments/words.js";
import { button, hint, linkButton, page, panel } from "../ui/controls.js";
import { h, redraw, retell } from "../ui/dom.js";
import { downloadButton } from "../ui/files.js";
import { newTournamentScreen } from "./new-tournament.js";

const DOWNLOADS = {
  Standings: "standings.csv",
  Results: "results.csv",
  "Every card": "plays.csv",
  Replays: "replays.ndjson",
};

/** @param {() => Tournament} latest @param {() => unknown} refresh */
function runningActions(latest, refresh) {
  const { id, status, starts_at } = latest();
  const path = `v1/tournaments/${id}`;
  const registering = status === "registering";
  const title = starts_at ? "Move the start" : "Set a start time";
  const ifEmpty = "Leave it empty, and it waits for you to start it.";
  const move = () =>
    askForTime({ title, label: "Start", time: starts_at, ifEmpty }, async (time) => {
      await post(`${path}/reschedule`, { starts_at: time });
      await refresh();
    });
  const warning = registering
    ? "It will never start, and nobody else can enter."
    : "No more matches are played. The results so far stay.";
  return [
    ...playActions(latest, refresh),
    registering && button(title, move, { look: "small" }),
    !latest().ladder &&
      (isOver(latest())
        ? deleteButton(
            "tournament",
            id,
            "Its standings go for good, with the students’ labels and real names.",
          )
        : actionsOn(path, refresh)("Call it off", "cancel", { warning })),
  ];
}

/** @param {Tournament} tournament @param {Attendee[]} attendees */
function headcount(tournament, attendees) {
  const members = attendees.filter(
    ({ entry, status }) => entry && ["entered", "absent"].includes(status),
  );
  const awaited = members.filter(({ entry }) => !entry?.submission);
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

/** @param {Visit} visit */
export async function organiseScreen(visit) {
  const { id, signal } = visit;
  if (!id) return newTournamentScreen(visit);
  const path = `v1/tournaments/${id}`;
  /** @type {Tournament} */
  let tournament = await get(path, signal);
  if (tournament.organiser.id !== session.player)
    throw new Error("Only this tournament’s organiser can open this page.");

  const changed = () => refresh();
  const [summary, actions, total] = [h("div", "stack"), h("div", "row"), hint()];
  const enrolment = new ClassPanel(path, changed, signal);
  const folder = panel(
    "The class’s bots",
    hint("Students can hand in their own. If you have collected the files, hand them all in here."),
    folderDropZone(path, changed),
  );
  const results = panel(
    "Downloads",
    h(
      "div",
      "row",
      Object.entries(DOWNLOADS).map(([label, file]) => downloadButton(label, `${path}/${file}`)),
    ),
    hint("Your copies have the students’ labels."),
  );
  const list = new MemberList(
    (/** @type {Attendee} */ attendee) => ({
      ...entrantDetails(attendee),
      actions: entrantActions(tournament, attendee, changed),
    }),
    "Nobody has entered yet.",
  );

  /** @type {() => Promise<void>} */
  const refresh = await keepFresh(async () => {
    tournament = await get(path, signal);
    const attendees = await readEntrants(tournament, signal);
    const { status, mirrored, played } = tournament;
    const registering = status === "registering";
    const admitsLate =
      status === "running" && !mirrored && ["round_robin", "swiss"].includes(tournament.format);
    retell(summary, tournamentSummary(tournament));
    redraw(actions, stageOf(tournament), () => runningActions(() => tournament, changed));
    retell(total, headcount(tournament, attendees));
    enrolment.show(tournament.ladder ? [] : attendees, registering || admitsLate);
    list.show(attendees, status);
    folder.hidden = !(registering && attendees.some(({ label }) => label));
    results.hidden = !played;
    return isOver(tournament) ? IDLE_MS : 2 * EAGER_MS;
  }, signal);

  return page(
    h("bdi", {}, tournament.name),
    [
      linkButton("Its page", `#/tournament/${id}`, { icon: "trophy", look: "small" }),
      shareButton("tournament", id),
    ],
    h("div", "panel stack", summary, actions),
    h("div", "columns", enrolment.element, folder, results),
    panel("Entrants", total, list.element),
    keyWarning(),
  );
}
