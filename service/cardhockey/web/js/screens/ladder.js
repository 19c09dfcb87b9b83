/** One ladder. With `?member=ENTRANT`, its staff see that member's versions and losses. */

/** @import { Ladder, Member } from "../api/types.js" */
/** @import { Visit } from "../router.js" */
import { EAGER_MS, IDLE_MS, keepFresh } from "../api/polling.js";
import { session } from "../api/session.js";
import { HandIn } from "../bots/hand-in.js";
import { ContestActions } from "../contests/actions.js";
import { WayIn } from "../contests/way-in.js";
import { fullName, isStaff, isViewer } from "../contests/words.js";
import { FinalPanel } from "../ladders/final.js";
import { pauseAfter, readLadder } from "../ladders/reading.js";
import { MemberRecord } from "../ladders/record.js";
import { ladderStandings } from "../ladders/standings.js";
import { ladderSummary } from "../ladders/words.js";
import { linkButton, page, panel } from "../ui/controls.js";
import { h, redraw, retell } from "../ui/dom.js";
import { downloadButton } from "../ui/files.js";
import { hasPassed } from "../ui/moments.js";

/** @param {Ladder} ladder @param {Member | undefined} own @param {ContestActions} actions */
function ladderActions(ladder, own, actions) {
  const { status, registration } = ladder;
  const [entered, invited] = [own?.status === "entered", own?.status === "invited"];
  const staff = isStaff(ladder);
  const wayBack =
    registration === "open" || staff ? "" : " Only the organiser can let you back in.";
  const warning = `Your bot leaves the ladder, and will not be in the final.${wayBack}`;
  return [
    staff && actions.organiseButton("primary"),
    status === "open" &&
      !entered &&
      (invited || registration === "open") &&
      actions.button("Join", "join", { look: staff ? "" : "primary" }),
    status !== "closed" && invited && actions.button("Decline", "withdraw"),
    status !== "closed" && entered && actions.button("Withdraw", "withdraw", { warning }),
    actions.shareButton(),
  ];
}

/** @param {Visit} visit */
export async function ladderScreen(visit) {
  const { id, query, signal } = visit;
  if (query.has("member")) return memberScreen(visit);
  const actions = new ContestActions("ladder", id, () => refresh());
  const { path } = actions;
  const first = await readLadder(path, signal);
  let unread = /** @type {typeof first | null} */ (first);

  const [buttons, header, standings] = ["row", "panel stack", "stack"].map((kind) =>
    h("div", kind),
  );
  const wayIn = new WayIn(actions);
  const final = new FinalPanel();
  const handIn = new HandIn(actions, first.contest, signal);
  const record = new MemberRecord(path, "me", signal);
  const ownBot = panel("Your bot", handIn.element);

  /** @type {() => Promise<void>} */
  const refresh = await keepFresh(async () => {
    const { contest: ladder, members } = unread ?? (await readLadder(path, signal));
    unread = null;
    const own = members.find(isViewer);
    const entered = own?.status === "entered";
    const inTime = ladder.status !== "closed" && !(own?.deadline && hasPassed(own.deadline));
    await Promise.all([
      handIn.show(own, inTime),
      record.show(own),
      wayIn.show(ladder, own),
      final.show(ladder.final, signal),
    ]);
    ownBot.hidden = !entered || (ladder.status === "closed" && Boolean(own.submission));
    redraw(buttons, [ladder.status, own?.status, isStaff(ladder)], () =>
      ladderActions(ladder, own, actions),
    );
    retell(header, ladderSummary(ladder, own));
    redraw(standings, [ladder.standings, session.player], () => ladderStandings(ladder));
    return final.running ? EAGER_MS : pauseAfter(ladder, members);
  }, signal);

  return page(
    h("bdi", {}, first.contest.name),
    buttons,
    header,
    wayIn.element,
    final.element,
    h("div", "columns", ownBot, record.versionsPanel),
    panel("Standings", standings),
    record.lossesPanel,
  );
}

/** @param {Visit} visit */
async function memberScreen({ id, query, signal }) {
  const path = `v1/ladders/${id}`;
  const { members } = await readLadder(path, signal);
  const member = members.find(({ entrant }) => entrant === query.get("member"));
  if (!member) throw new Error("Only the ladder’s staff can see another member’s versions.");
  const record = new MemberRecord(path, member.entrant, signal);
  await keepFresh(async () => {
    await record.show(member);
    return IDLE_MS;
  }, signal);
  const current = member.submission;
  return page(
    h("bdi", {}, fullName(member)),
    [
      linkButton("All members", `#/organise-ladder/${id}`, { icon: "back", look: "small" }),
      current && downloadButton("Current source", `v1/submissions/${current.id}/source`),
    ],
    record.versionsPanel,
    record.lossesPanel,
  );
}
