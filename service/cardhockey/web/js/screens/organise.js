/** Where a contest's organiser and assistants run it, from the class list to the results. */

/** @import { Details, Member } from "../contests/members.js" */
/** @import { Contest, Kind } from "../contests/words.js" */
/** @import { ClosingPanels } from "../ladders/closing.js" */
/** @import { Closed } from "../ladders/final.js" */
/** @import { Visit } from "../router.js" */
/** @import { Children } from "../ui/dom.js" */
import { securingNotice } from "../account/securing.js";
import { keepFresh } from "../api/polling.js";
import { ContestActions } from "../contests/actions.js";
import { folderPanel } from "../contests/folder.js";
import { contestFollower } from "../contests/following.js";
import { linksButton } from "../contests/links.js";
import { hideNamesButton, MemberList } from "../contests/members.js";
import { AssistantsPanel, inviteButton } from "../contests/people.js";
import { rosterDropZone } from "../contests/roster.js";
import { withStudents } from "../contests/teams.js";
import { isOrganiser, isStaff } from "../contests/words.js";
import { FinalPanel } from "../ladders/final.js";
import { hint, linkButton, page, panel } from "../ui/controls.js";
import { h, redraw, retell } from "../ui/dom.js";
import { downloadButton } from "../ui/files.js";

/**
 * What one kind of contest puts on this screen.
 * @template C, M
 * @typedef {object} Organising
 * @property {Kind} kind
 * @property {string} members What they are called.
 * @property {string} powers What assistants can do.
 * @property {Record<string, string>} downloads Files, by their buttons' labels.
 * @property {(path: string) => Children} [moreDownloads]
 * @property {(path: string, signal: AbortSignal) => Promise<{contest: C, members: M[]}>} read
 * @property {(contest: C, members: M[]) => number} pause Until it is read again, if no event comes.
 * @property {(contest: C) => Children} summary
 * @property {(contest: C) => unknown} stage All that decides which buttons there are.
 * @property {(latest: () => C, actions: ContestActions) => Children} controls The organiser's.
 * @property {(contest: C) => {members: boolean, bots: boolean}} takes What it has room for now.
 * @property {(contest: C, finalRunning: boolean) => string | null} advice On the downloads. Null if there are none yet.
 * @property {(latest: () => C, actions: ContestActions) => ClosingPanels} [panels]
 * @property {(contest: C, members: M[]) => Children} headcount
 * @property {(contest: C, member: M, actions: ContestActions) => Details} details
 */

const NO_PASSWORD =
  "Your account has no password. If you clear this browser, you can lose this page and its results.";

/** @param {HTMLElement} control @param {string} explanation */
const explained = (control, explanation) => h("div", "beside", control, hint(explanation));

/**
 * @template {Contest & Closed & {ladder?: string | null}} C
 * @template {Member} M
 * @param {Organising<C, M>} own
 * @param {Visit} visit
 */
export async function organiseScreen(own, { id, signal }) {
  const actions = new ContestActions(own.kind, id, () => refresh());
  const { path } = actions;
  let { contest, members } = await own.read(path, signal);
  if (!isStaff(contest))
    throw new Error(`Only this ${own.kind}’s organiser and assistants can open this page.`);
  const organising = isOrganiser(contest);
  // A final's members and staff are its ladder's, and are managed there.
  const isFinal = Boolean(contest.ladder);

  const [summary, controls, advice, total] = [h("div", "stack"), h("div", "row"), hint(), hint()];
  const entering = h(
    "div",
    "stack",
    rosterDropZone(actions, signal),
    explained(inviteButton(actions), "For someone who has an account already."),
  );
  const links = explained(
    linksButton(path),
    "For a mail merge: send each student the link in their row. It signs them in once, within 14 days, unless you sign out of this device first.",
  );
  const enrolment = panel("The class", entering, links);
  const folder = folderPanel(actions);
  const files = Object.entries(own.downloads).map(([label, file]) =>
    downloadButton(label, `${path}/${file}`),
  );
  const downloads = panel("Downloads", advice, h("div", "row", files, own.moreDownloads?.(path)));
  const final = new FinalPanel(() => refresh());
  const panels = own.panels?.(() => contest, actions);
  const hear = contestFollower(path, () => refresh(), signal);
  const hiding = h("div", "row", hideNamesButton(actions));
  const list = new MemberList((/** @type {M} */ member) => {
    const details = own.details(contest, member, actions);
    const around = { contest, members, actions, open: own.takes(contest).members };
    return isFinal ? details : withStudents(details, member, around);
  }, "Nobody has entered yet.");
  const assistants = organising && !isFinal ? new AssistantsPanel(actions, own.powers) : null;

  /** @type {() => Promise<void>} */
  const refresh = await keepFresh(async () => {
    ({ contest, members } = await own.read(path, signal));
    await Promise.all([final.show(contest, signal), assistants?.show(contest, signal)]);
    await panels?.show(!final.running, signal);
    const [stage, takes] = [own.stage(contest), own.takes(contest)];
    const hasClass = !isFinal && members.some(({ label }) => label);
    const onDownloads = own.advice(contest, final.running);
    retell(summary, own.summary(contest));
    redraw(controls, stage, () => organising && own.controls(() => contest, actions));
    retell(advice, onDownloads);
    retell(total, own.headcount(contest, members));
    list.show(members, stage);
    entering.hidden = !(organising && takes.members);
    links.hidden = hiding.hidden = !hasClass;
    enrolment.hidden = entering.hidden && links.hidden;
    folder.hidden = !(takes.bots && hasClass);
    downloads.hidden = !onDownloads;
    hear(contest);
    return own.pause(contest, members);
  }, signal);

  return page(
    h("bdi", {}, contest.name),
    [
      linkButton("Its page", actions.page, { icon: "trophy", look: "small" }),
      actions.shareButton(),
    ],
    organising && (await securingNotice(NO_PASSWORD)),
    h("div", "panel stack", summary, controls),
    h("div", "columns", enrolment, folder),
    downloads,
    panels?.elements,
    final.element,
    panel(own.members, total, list.element, hiding),
    assistants?.element,
  );
}
