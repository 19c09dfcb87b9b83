/** One ladder. With `?member=ENTRANT`, its staff see that member's versions. */

/** @import { Ladder, Member } from "../api/types.js" */
/** @import { Visit } from "../router.js" */
import { get } from "../api/http.js";
import { keepFresh } from "../api/polling.js";
import { session } from "../api/session.js";
import { HandIn } from "../bots/hand-in.js";
import { ContestActions } from "../contests/actions.js";
import { fixtureFinder, watchButton } from "../contests/fixtures.js";
import { contestFollower } from "../contests/following.js";
import { teamNote } from "../contests/teams.js";
import { WayIn } from "../contests/way-in.js";
import { fullName, isStaff, isViewerIn } from "../contests/words.js";
import { FinalPanel } from "../ladders/final.js";
import { pauseAfter, readLadder } from "../ladders/reading.js";
import { MemberRecord } from "../ladders/record.js";
import { ladderStandings } from "../ladders/standings.js";
import { keptNote, ladderSummary } from "../ladders/words.js";
import { hint, linkButton, page, panel } from "../ui/controls.js";
import { h, redraw, retell } from "../ui/dom.js";
import { downloadButton } from "../ui/files.js";
import { hasPassed } from "../ui/moments.js";
import { everyWhileShown } from "../ui/time.js";

const COUNTDOWN_MS = 20_000;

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
    status !== "closed" &&
      entered &&
      !ladder.own_team &&
      actions.button("Withdraw", "withdraw", { warning }),
    ladder.played > 0 && watchButton(actions.page),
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
  let latest = first;
  let unread = /** @type {typeof first | null} */ (first);

  const [buttons, header, standings] = ["row", "panel stack", "stack"].map((kind) =>
    h("div", kind),
  );
  const team = hint();
  const wayIn = new WayIn(actions);
  const final = new FinalPanel(() => refresh());
  const handIn = new HandIn(actions, first.contest, signal);
  const record = new MemberRecord(actions, "me", signal);
  const hear = contestFollower(path, () => refresh(), signal);
  const matches = fixtureFinder(path, () => latest.contest, visit);
  const played = panel("Matches", keptNote(first.contest), matches.element);
  const ownBot = panel("Your bot", team, handIn.element);

  /** @type {() => Promise<void>} */
  const refresh = await keepFresh(async () => {
    latest = unread ?? (await readLadder(path, signal));
    unread = null;
    const { contest: ladder, members } = latest;
    const own = members.find(isViewerIn(ladder));
    const entered = own?.status === "entered";
    const inTime = ladder.status !== "closed" && !(own?.deadline && hasPassed(own.deadline));
    await Promise.all([
      handIn.show(own, inTime),
      record.show(own),
      wayIn.show(ladder, own),
      final.show(ladder, signal),
      ladder.played > 0 && matches.refresh(),
    ]);
    played.hidden = !ladder.played;
    ownBot.hidden = !entered || (ladder.status === "closed" && Boolean(own.submission));
    redraw(
      buttons,
      [ladder.status, own?.status, ladder.own_team, isStaff(ladder), played.hidden],
      () => ladderActions(ladder, own, actions),
    );
    retell(team, teamNote(own));
    retell(header, ladderSummary(ladder, own));
    redraw(standings, [ladder.standings, session.player], () => ladderStandings(ladder));
    hear(ladder);
    return pauseAfter(ladder, members);
  }, signal);
  everyWhileShown(COUNTDOWN_MS, signal, () =>
    retell(header, ladderSummary(latest.contest, latest.members.find(isViewerIn(latest.contest)))),
  );

  return page(
    h("bdi", {}, first.contest.name),
    buttons,
    header,
    wayIn.element,
    final.element,
    handIn.refusal,
    h("div", "columns", ownBot, record.versionsPanel),
    panel("Standings", standings),
    played,
  );
}

/** @param {Visit} visit */
async function memberScreen({ id, query, signal }) {
  const actions = new ContestActions("ladder", id, () => {});
  const { members } = await readLadder(actions.path, signal);
  const member = members.find(({ entrant }) => entrant === query.get("member"));
  if (!member) throw new Error("Only the ladder’s staff can see another member’s versions.");
  const record = new MemberRecord(actions, member.entrant, signal);
  const hear = contestFollower(actions.path, () => refresh(), signal);
  /** @type {() => Promise<void>} */
  const refresh = await keepFresh(async () => {
    hear(await get(actions.path, signal));
    await record.show(member);
    return Infinity;
  }, signal);
  const current = member.submission;
  return page(
    h("bdi", {}, fullName(member)),
    [
      linkButton("All members", `#/organise-ladder/${id}`, { icon: "back", look: "small" }),
      current && downloadButton("Current source", `v1/submissions/${current.id}/source`),
    ],
    record.versionsPanel,
  );
}
