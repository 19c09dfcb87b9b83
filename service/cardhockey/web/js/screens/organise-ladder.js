/** Where a ladder's organiser and assistants run it, from the class list to the grades. */

/** @import { Ladder, Member } from "../ladders/types.js" */
/** @import { Visit } from "../router.js" */
import { post } from "../api/http.js";
import { EAGER_MS, keepFresh } from "../api/polling.js";
import { session } from "../api/session.js";
import { count } from "../game/words.js";
import { FinalPanel } from "../ladders/final.js";
import { pauseAfter, readLadder } from "../ladders/reading.js";
import { AssistantsPanel, memberDetails } from "../ladders/staff.js";
import { isStaff, ladderSummary } from "../ladders/words.js";
import { actionsOn, askForTime, deleteButton, shareButton } from "../organising/actions.js";
import { ClassPanel, keyWarning } from "../organising/enrolling.js";
import { MemberList } from "../organising/members.js";
import { button, hint, linkButton, page, panel } from "../ui/controls.js";
import { h, redraw, retell } from "../ui/dom.js";
import { downloadButton } from "../ui/files.js";
import { newLadderScreen } from "./new-ladder.js";

/** @param {Ladder} ladder @param {() => unknown} refresh */
function deadlineActions({ id, status, closes_at }, refresh) {
  const path = `v1/ladders/${id}`;
  const title = closes_at ? "Move the deadline" : "Set a deadline";
  const ifEmpty = "Leave it empty, and the ladder runs until you close it.";
  const move = () =>
    askForTime({ title, label: "Deadline", time: closes_at, ifEmpty }, async (time) => {
      await post(`${path}/reschedule`, { closes_at: time });
      await refresh();
    });
  const warning =
    "Only members with an extension can still enter. Once none is running, the final begins, and the ladder cannot be opened again.";
  return [
    status !== "closed" && button(title, move, { look: "small" }),
    status === "open" && actionsOn(path, refresh)("Close now", "close", { warning }),
  ];
}

/** @param {Ladder} ladder @param {boolean} finalRunning */
function gradesAdvice({ status, final }, finalRunning) {
  if (finalRunning) return "The final is still being played, so these results will change.";
  if (status !== "closed") return "Until the final, the grade file has the places on the ladder.";
  return `The grade file has the results of the ${final ? "final" : "ladder"}. Students whose intervals overlap widely are not known to differ.`;
}

/** @param {Member[]} members */
function headcount(members) {
  const entered = members.filter(({ status }) => status === "entered");
  const ready = entered.filter(({ submission }) => submission).length;
  return (
    entered.length > 0 && `With an accepted bot: ${ready} of ${count(entered.length, "member")}.`
  );
}

/** @param {Visit} visit */
export async function organiseLadderScreen(visit) {
  const { id, signal } = visit;
  if (!id) return newLadderScreen(visit);
  const path = `v1/ladders/${id}`;
  let { ladder } = await readLadder(id, signal);
  if (!isStaff(ladder))
    throw new Error("Only this ladder’s organiser and assistants can open this page.");
  const organising = ladder.organiser === session.player;

  const changed = () => refresh();
  const [summary, timing, advice, total] = [h("div", "stack"), h("div", "row"), hint(), hint()];
  const final = new FinalPanel();
  const enrolment = new ClassPanel(path, changed, signal);
  const assistants = new AssistantsPanel(path, changed);
  const list = new MemberList(
    (/** @type {Member} */ member) => memberDetails(ladder, member, changed),
    "Nobody is a member yet.",
  );

  /** @type {() => Promise<void>} */
  const refresh = await keepFresh(async () => {
    const reading = await readLadder(id, signal);
    ({ ladder } = reading);
    await Promise.all([final.show(ladder, signal), organising && assistants.show(ladder, signal)]);
    const stage = [ladder.status, ladder.closes_at];
    retell(summary, ladderSummary(ladder));
    redraw(timing, stage, () => organising && deadlineActions(ladder, changed));
    retell(advice, gradesAdvice(ladder, final.running));
    retell(total, headcount(reading.members));
    enrolment.show(reading.members, ladder.status !== "closed");
    list.show(reading.members, stage);
    return final.running ? EAGER_MS : pauseAfter(reading);
  }, signal);

  const downloads = h(
    "div",
    "row",
    downloadButton("Grades", `${path}/grades.csv`),
    downloadButton("Sources", `${path}/sources.zip`),
  );
  return page(
    h("bdi", {}, ladder.name),
    [
      linkButton("Standings", `#/ladder/${id}`, { icon: "ladder", look: "small" }),
      shareButton("ladder", id),
      organising &&
        deleteButton(
          "ladder",
          id,
          "Its standings, grades and matches go for good, with the students’ labels and real names. Its final stays.",
        ),
    ],
    organising && keyWarning(),
    h(
      "div",
      "columns",
      organising && enrolment.element,
      h(
        "div",
        "stack even",
        panel("Schedule", summary, timing),
        panel("Grading", advice, downloads),
      ),
    ),
    final.element,
    panel("Members", total, list.element),
    organising && assistants.element,
  );
}
