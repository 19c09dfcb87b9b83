/** One uploaded version of a bot: its check, its record and its matches. */

/** @import { LadderRating, Submission } from "../api/types.js" */
/** @import { Visit } from "../router.js" */
import { call, get, getOrNull } from "../api/http.js";
import { EAGER_MS, keepFresh } from "../api/polling.js";
import { session } from "../api/session.js";
import { openEntryDialog, openMatchDialog } from "../bots/actions.js";
import { budgetView, findingsView } from "../bots/report.js";
import { editButton } from "../bots/uploading.js";
import { fingerprint, verdictTag } from "../bots/words.js";
import { BY_GAME } from "../history/finder.js";
import { ratingPanels, recordPanels, Rivalries } from "../history/records.js";
import { go, reopen } from "../router.js";
import { button, hint, linkButton, page, panel } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { downloadButton } from "../ui/files.js";
import { dateAndTime } from "../ui/moments.js";
import { matchRow } from "./match-row.js";

/** Whether it is the viewer's or their team's, who alone get its report. @param {Submission} bot */
const isOurs = ({ owner, report }) => owner === session.player || Boolean(report);

/** @param {Submission} bot @param {AbortSignal} signal */
function botActions(bot, signal) {
  const path = `v1/submissions/${bot.id}`;
  const own = bot.owner === session.player;
  const playable = bot.status === "accepted" && own;
  const shared = isOurs(bot);
  const look = "small";

  async function remove() {
    const consequence = "Its file and its report go for good. Its matches can still be replayed.";
    if (!(await confirmed("Delete this version?", consequence, "Delete"))) return;
    await call("DELETE", path);
    go("#/bots");
  }

  return [
    playable &&
      button("Play against it", () => openMatchDialog(bot, true), { look: "small primary" }),
    playable && button("Watch it play", () => openMatchDialog(bot, false), { look }),
    bot.status === "accepted" &&
      shared &&
      button("Enter in a contest", () => openEntryDialog(bot, signal), { look }),
    own &&
      bot.status === "rejected" &&
      linkButton("Upload another", "#/bots", { look: "small primary" }),
    shared && editButton(bot, reopen),
    shared && downloadButton("File", `${path}/source`),
    shared && button("Delete", remove, { look }),
    !own && linkButton("Its owner", `#/player/${bot.owner}`, { look }),
  ];
}

/** @param {Submission} bot */
function verdictView(bot) {
  const { status, report } = bot;
  if (!isOurs(bot)) return null;
  if (status !== "checking")
    return [
      h("p", {}, report?.summary),
      report?.file && hint(`The file that plays is ${report.file}.`),
      status === "accepted" &&
        hint("It counts in a ladder or a tournament only once you have entered it there."),
    ];
  return [
    h("progress", { "aria-label": "The check" }),
    hint(
      "It is playing a few trial matches. This takes seconds, unless the server is new or busy.",
    ),
  ];
}

/** @param {Submission} bot @param {Visit} visit */
async function recordPanelsOf({ id, owner }, visit) {
  const path = `v1/submissions/${id}`;
  const [statistics, opponents, rated] = await Promise.all([
    get(`${path}/statistics`, visit.signal),
    get(`${path}/opponents`, visit.signal),
    getOrNull(`v1/players/${owner}/ratings`, visit.signal),
  ]);
  /** @type {LadderRating[]} */
  const ratings = rated?.items ?? [];
  const ladders = ratings.filter((each) => each.submission === id).map(({ ladder }) => ladder);
  const versions = ratings.filter(({ ladder }) => ladders.includes(ladder));
  const source = { path: `${path}/matches`, row: matchRow, counted: { counted: "true" } };
  const rivalries = new Rivalries(source, opponents.items, BY_GAME, visit);
  const note =
    owner === session.player
      ? "Open one to read what the bot printed, beside the replay."
      : "Only public matches are listed, and those of your own contests.";
  return [
    h("div", "columns", recordPanels(statistics), rivalries.opponentsPanel),
    h("div", "columns", ratingPanels(versions, owner)),
    ...(await rivalries.panels("Matches", hint(note))),
  ];
}

/** @param {Visit} visit */
export async function botScreen(visit) {
  const { id, signal } = visit;
  if (!id) throw new Error("This link has lost its bot. Check that it is whole.");
  const path = `v1/submissions/${id}`;
  /** @type {Submission} */
  let bot = await get(path, signal);
  const actions = h("div", "row");
  const verdict = h("div", { class: "stack", "aria-live": "polite" });
  const details = h("div", "stack");

  await keepFresh(async () => {
    if (bot.status === "checking") bot = await get(path, signal);
    const { status, report, created_at } = bot;
    const facts = `Uploaded ${dateAndTime(created_at)} · File ${fingerprint(bot)}`;
    redraw(actions, status, () => botActions(bot, signal));
    redraw(verdict, status, () =>
      [h("p", "row", verdictTag(status), h("span", "hint", facts)), verdictView(bot)].flat(),
    );
    redraw(
      details,
      status,
      () =>
        report && [...findingsView(report), ...(report.budget ? budgetView(report.budget) : [])],
    );
    return status === "checking" ? EAGER_MS : Infinity;
  }, signal);

  return page(
    h("bdi", {}, bot.name),
    actions,
    bot.note && h("p", {}, h("bdi", {}, bot.note)),
    isOurs(bot) ? panel("The check", verdict, details) : verdict,
    bot.status === "accepted" && (await recordPanelsOf(bot, visit)),
  );
}
