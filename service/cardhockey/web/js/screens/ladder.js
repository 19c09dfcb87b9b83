/** One ladder. With `?member=ENTRANT`, its staff see that member's versions and losses. */

/** @import { Ladder, Member } from "../ladders/types.js" */
/** @import { Visit } from "../router.js" */
import { EAGER_MS, IDLE_MS, keepFresh } from "../api/polling.js";
import { session } from "../api/session.js";
import { HandIn } from "../bots/hand-in.js";
import { FinalPanel } from "../ladders/final.js";
import { pauseAfter, readLadder } from "../ladders/reading.js";
import { MemberRecord } from "../ladders/record.js";
import { ladderStandings } from "../ladders/standings.js";
import { isStaff, ladderSummary } from "../ladders/words.js";
import { actionsOn, shareButton } from "../organising/actions.js";
import { fullName, isViewer } from "../tournaments/words.js";
import { button, hint, linkButton, page, panel } from "../ui/controls.js";
import { h, redraw, retell } from "../ui/dom.js";
import { downloadButton } from "../ui/files.js";
import { hasPassed } from "../ui/moments.js";
import { askForToken } from "./account.js";

/** @param {Ladder} ladder @param {Member | undefined} own @param {() => unknown} refresh */
function ladderActions(ladder, own, refresh) {
  const { id, status, registration } = ladder;
  const act = actionsOn(`v1/ladders/${id}`, refresh);
  const [entered, invited] = [own?.status === "entered", own?.status === "invited"];
  const staff = isStaff(ladder);
  const wayBack =
    registration === "open" || staff ? "" : " Only the organiser can let you back in.";
  const warning = `Your bot leaves the ladder, and will not be in the final.${wayBack}`;
  return [
    staff &&
      linkButton("Organise", `#/organise-ladder/${id}`, {
        icon: "settings",
        look: "small primary",
      }),
    status === "open" &&
      !entered &&
      (invited || registration === "open") &&
      act("Join", "join", { look: staff ? "" : "primary" }),
    status !== "closed" && invited && act("Decline", "withdraw"),
    status !== "closed" && entered && act("Withdraw", "withdraw", { warning }),
    shareButton("ladder", id),
  ];
}

/** @param {Visit} visit */
export async function ladderScreen(visit) {
  const { id, query, signal } = visit;
  if (query.has("member")) return memberScreen(visit);
  const path = `v1/ladders/${id}`;
  const first = await readLadder(id, signal);
  let unread = /** @type {typeof first | null} */ (first);

  const [actions, header, standings] = ["row", "panel stack", "stack"].map((kind) =>
    h("div", kind),
  );
  const signIn = button("Enter a token", () => askForToken(`ladder/${id}`), { look: "small" });
  const stranger = h(
    "div",
    "panel beside",
    signIn,
    hint("If you are in this class, sign in with the link or the token from your teacher."),
  );
  const final = new FinalPanel();
  const handIn = new HandIn(path, first.ladder, () => refresh(), signal);
  const record = new MemberRecord(path, "me", signal);
  const ownBot = panel("Your bot", handIn.element);

  /** @type {() => Promise<void>} */
  const refresh = await keepFresh(async () => {
    const reading = unread ?? (await readLadder(id, signal));
    unread = null;
    const { ladder } = reading;
    const own = reading.members.find(isViewer);
    const entered = own?.status === "entered";
    const inTime = ladder.status !== "closed" && !(own?.deadline && hasPassed(own.deadline));
    await Promise.all([handIn.show(own, inTime), record.show(own), final.show(ladder, signal)]);
    ownBot.hidden = !entered || (ladder.status === "closed" && Boolean(own.submission));
    stranger.hidden = Boolean(own) || isStaff(ladder) || ladder.registration === "open";
    redraw(actions, [ladder.status, own?.status, isStaff(ladder)], () =>
      ladderActions(ladder, own, () => refresh()),
    );
    retell(header, ladderSummary(ladder, own));
    redraw(standings, [ladder.standings, session.player], () => ladderStandings(ladder));
    return final.running ? EAGER_MS : pauseAfter(reading);
  }, signal);

  return page(
    h("bdi", {}, first.ladder.name),
    actions,
    header,
    stranger,
    final.element,
    h("div", "columns", ownBot, record.versionsPanel),
    panel("Standings", standings),
    record.lossesPanel,
  );
}

/** @param {Visit} visit */
async function memberScreen({ id, query, signal }) {
  const { ladder, members } = await readLadder(id, signal);
  const member = members.find(({ entrant }) => entrant === query.get("member"));
  if (!member) throw new Error("Only the ladder’s staff can see another member’s versions.");
  const record = new MemberRecord(`v1/ladders/${id}`, member.entrant, signal);
  await keepFresh(async () => {
    await record.show(member);
    return IDLE_MS;
  }, signal);
  const current = ladder.organiser === session.player && member.submission;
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
