/** The inbox's items as lines in a list. */

/** @import { Match, Summary } from "../api/types.js" */
/** @import { Children } from "../ui/dom.js" */
/** @import { ContestInvitation } from "./invitations.js" */
/** @import { LinkUse } from "./link-uses.js" */
import { post } from "../api/http.js";
import { lineupOf, occupantOf } from "../game/lineup.js";
import { GAMES } from "../game/games.js";
import { go } from "../router.js";
import { button } from "../ui/controls.js";
import { byId, h, set } from "../ui/dom.js";
import { dateAndTime } from "../ui/moments.js";
import { inbox } from "./inbox.js";
import { dismiss } from "./link-uses.js";

/** Longer than this, and a count of seconds would be noise. */
const LONGEST_COUNTDOWN = 600;

/** @param {Summary | Match} match */
const deadlineOf = (match) =>
  "deadline" in match && match.deadline ? Date.parse(match.deadline) : Number.MAX_SAFE_INTEGER;

/** The nearest deadline first, and otherwise the newest match. @param {Match[]} turns */
export const byUrgency = (turns) =>
  turns.toReversed().sort((one, other) => deadlineOf(one) - deadlineOf(other));

/** @param {Summary | Match} match @param {number} now */
export function secondsLeft(match, now) {
  const seconds = Math.max(0, Math.ceil((deadlineOf(match) - now) / 1000));
  return seconds <= LONGEST_COUNTDOWN ? seconds : null;
}

/** @param {Summary} match */
export function rivalsIn(match) {
  const { side } = lineupOf(match);
  const others = match.seats.filter(({ team }) => side && team !== side);
  return [...new Set(others.map((seat) => occupantOf(seat)?.name))].join(" & ") || "yourself";
}

/** @param {Summary} match */
export function matchInvitationRow(match) {
  const host = match.seats.find(({ player }) => player && player.id === match.creator)?.player;
  const what = match.rematch_of ? "Rematch" : "Match";
  const clock = match.turn_seconds ? `${match.turn_seconds} s a move` : "No clock";
  return invitationRow(
    [what, host && " with ", host && h("bdi", {}, host.name)],
    `${GAMES[match.ruleset].name} · ${clock}`,
    `#/match/${match.id}`,
    { accept: `v1/matches/${match.id}/join`, decline: `v1/matches/${match.id}/decline` },
  );
}

/** @param {ContestInvitation} invitation */
export function contestInvitationRow({ kind, id, name }) {
  return invitationRow(
    h("bdi", {}, name),
    kind === "ladder" ? "Ladder" : "Tournament",
    `#/${kind}/${id}`,
    { accept: `v1/${kind}s/${id}/join`, decline: `v1/${kind}s/${id}/withdraw` },
  );
}

/** @param {LinkUse} use */
export function linkUseRow(use) {
  const { at, maker = "the staff", contest = "a deleted contest" } = use;
  const acknowledge = () => {
    dismiss(use);
    return removeRow();
  };
  return h(
    "div",
    "entry invitation",
    h(
      "span",
      "entry-main",
      h("span", {}, "Someone signed in as you with a link from ", h("bdi", {}, maker)),
      h(
        "small",
        {},
        h("bdi", {}, contest),
        ` · ${dateAndTime(at)}. If that was not you, sign the device out in `,
        h("a", { href: "#/settings" }, "Settings"),
        ", and tell the staff.",
      ),
    ),
    button("Dismiss", acknowledge, { look: "small" }),
  );
}

/** The button that had the focus goes with its row. */
async function removeRow() {
  await inbox.refresh();
  if (document.activeElement === document.body) byId("screen").focus({ preventScroll: true });
}

/** @param {Children} title @param {string} detail @param {string} href @param {{accept: string, decline: string}} paths */
function invitationRow(title, detail, href, paths) {
  const link = h("a", { href }, title);
  const accept = async () => {
    await post(paths.accept);
    go(href);
  };
  const decline = async () => {
    await post(paths.decline);
    await removeRow();
  };
  const answers = [
    button("Accept", accept, { look: "small primary" }),
    button("Decline", decline, { look: "small" }),
  ];
  return h(
    "div",
    "entry invitation",
    h("span", "entry-main", link, h("small", {}, detail)),
    h(
      "span",
      "row",
      answers.map((each) => set(each, { "aria-description": link.textContent })),
    ),
  );
}
