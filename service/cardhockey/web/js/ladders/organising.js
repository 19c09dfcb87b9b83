/** What a ladder puts on the organiser's screen. */

/** @import { ContestActions } from "../contests/actions.js" */
/** @import { Organising } from "../screens/organise.js" */
/** @import { Ladder, Member } from "../api/types.js" */
import { problemOf, senderOf, verdictTag } from "../bots/words.js";
import { memberButton, staffButtons } from "../contests/members.js";
import { isOrganiser } from "../contests/words.js";
import { count } from "../game/words.js";
import { signed } from "../ratings/intervals.js";
import { linkButton, tag } from "../ui/controls.js";
import { h, set } from "../ui/dom.js";
import { dateAndTime, moment } from "../ui/moments.js";
import { toast } from "../ui/notices.js";
import { ClosingPanels } from "./closing.js";
import { nextLadderButton, platformButton } from "./milestones.js";
import { pauseAfter, readLadder } from "./reading.js";
import { extensionOf, formTags, ladderSummary } from "./words.js";

/** @param {() => Ladder} latest @param {ContestActions} actions */
function controls(latest, actions) {
  const { status, closes_at } = latest();
  const warning =
    "Only members with an extension can still enter. Once none is running, the final begins, and the ladder cannot be opened again.";
  return [
    status !== "closed" &&
      actions.rescheduleButton("closes_at", {
        title: closes_at ? "Move the deadline" : "Set a deadline",
        label: "Deadline",
        time: closes_at,
        ifEmpty: "Leave it empty, and the ladder runs until you close it.",
      }),
    status === "open" && actions.button("Close now", "close", { warning }),
    nextLadderButton(latest),
    actions.deleteButton(
      "Its standings, grades and matches go for good, with the students’ labels and real names. Its final stays.",
    ),
  ];
}

/** @param {Ladder} ladder @param {boolean} finalRunning */
function advice({ status, final }, finalRunning) {
  if (finalRunning) return "The last matches are still being played, so these results will change.";
  if (status !== "closed") return "Until the final, the grade file has the places on the ladder.";
  return `The grade file has the results of the ${final ? "final" : "ladder"}. Students whose intervals overlap widely are not known to differ.`;
}

/** @param {Ladder} _ladder @param {Member[]} members */
function headcount(_ladder, members) {
  const entered = members.filter(({ status }) => status === "entered");
  const ready = entered.filter(({ submission }) => submission).length;
  return (
    entered.length > 0 && `With an accepted bot: ${ready} of ${count(entered.length, "member")}.`
  );
}

/** @param {Member} member */
function standingTags({ status, submission, latest }) {
  if (status !== "entered") return [tag(status)];
  if (!latest) return [tag("No bot yet")];
  return [verdictTag(latest.status), ...(submission ? formTags(submission) : [])];
}

/** @param {Ladder} ladder @param {Member} member @param {ContestActions} actions */
function details(ladder, member, actions) {
  const { entrant, name, status, submission, latest } = member;
  const changeable = ladder.status !== "closed" && status !== "withdrawn";
  const canReturn =
    isOrganiser(ladder) &&
    status === "withdrawn" &&
    ladder.status === "open" &&
    !(member.is_team && !member.students.length);
  const extension = extensionOf(ladder, member);

  function extend() {
    const question = {
      title: `Extension for ${name}`,
      label: "May enter until",
      time: extension ?? ladder.closes_at,
      ifEmpty: "The final waits for them. To take the extension back, empty the field.",
    };
    actions.askForTime(question, "extensions", (until) => ({ entrant, until }));
  }
  async function inviteBack() {
    await actions.post("entrants", { entrants: [entrant] });
    toast(
      member.label
        ? "They are back, and so is their bot."
        : "Once they press Join on the ladder’s page, they are back with their bot.",
    );
  }
  const versions = linkButton("Versions", `${actions.page}?member=${entrant}`, { look: "small" });
  const rating =
    typeof submission?.rating === "number" ? `Rated ${signed(submission.rating)} · ` : "";
  const withdrawal = changeable && "Their bot leaves the ladder, and will not be in the final.";
  return {
    tags: standingTags(member),
    notes: [
      submission && `${rating}Entered ${dateAndTime(submission.entered_at)}`,
      senderOf(member),
      problemOf(member),
      extension && h("span", "slip", "Extension until ", moment(extension)),
    ],
    actions: [
      latest && set(versions, { "aria-label": `Versions: ${name}` }),
      changeable && ladder.closes_at && memberButton("Extension", member, extend),
      canReturn && memberButton("Invite back", member, inviteBack),
      ...staffButtons(ladder, member, actions, withdrawal),
    ],
  };
}

/** @type {Organising<Ladder, Member>} */
export const LADDER = {
  kind: "ladder",
  members: "Members",
  powers:
    "They see labels, grades and sources, and can make sign-in links, hand in folders, give extensions, move students, and rename or erase members.",
  downloads: { Grades: "grades.csv", Sources: "sources.zip" },
  moreDownloads: platformButton,
  read: readLadder,
  pause: pauseAfter,
  summary: ladderSummary,
  stage: ({ status, closes_at }) => [status, closes_at],
  controls,
  takes: ({ status }) => ({ members: status !== "closed", bots: status === "open" }),
  advice,
  panels: (latest, actions) => new ClosingPanels(latest, actions),
  headcount,
  details,
};
