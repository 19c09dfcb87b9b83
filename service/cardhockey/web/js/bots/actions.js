/** Putting an uploaded bot to use: in a match, or in a contest. */

/** @import { Submission } from "../api/types.js" */
import { getAll, post } from "../api/http.js";
import { session } from "../api/session.js";
import { GAMES } from "../game/games.js";
import { botLevel } from "../game/levels.js";
import { SEATS, teamOf } from "../game/position.js";
import { go } from "../router.js";
import { ask } from "../ui/asking.js";
import { hint, linkButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { choices, field, select } from "../ui/fields.js";
import { toast } from "../ui/notices.js";

/**
 * The bot holds both seats of its side.
 * @param {Submission} bot
 * @param {boolean} inPerson Whether the viewer plays against it, or only watches.
 */
export function openMatchDialog(bot, inPerson) {
  let [ruleset] = bot.rulesets;
  let other = botLevel();
  const games = bot.rulesets.map((id) => ({ id, name: GAMES[id].name }));
  const others = session.catalog.bots.map(({ id, name }) => ({ id, name }));

  async function start() {
    const { hostSeat } = GAMES[ruleset];
    const seats = SEATS.map((seat) => {
      if (teamOf(seat) !== teamOf(hostSeat)) return bot.entrant;
      return inPerson && seat === hostSeat ? "me" : `bot:${other}`;
    });
    const { id } = await post("v1/matches", { ruleset, seats });
    go(`#/${inPerson ? "match" : "replay"}/${id}`);
  }

  ask(
    inPerson ? "Play against it" : "Watch it play",
    "Face off",
    start,
    games.length > 1 &&
      choices("Game", games, ruleset, (id) => (ruleset = /** @type {typeof ruleset} */ (id))),
    choices(inPerson ? "Your partner" : "Its opponent", others, other, (id) => (other = id)),
    hint("After the match, its replay shows what your bot printed."),
  );
}

/** The contests of one kind that take entries from the viewer. @param {"ladder" | "tournament"} kind @param {string[]} statuses @param {AbortSignal} signal */
async function contestsOf(kind, statuses, signal) {
  const [own, listed] = await Promise.all([
    getAll(`v1/me/${kind}s`, signal),
    getAll(`v1/${kind}s`, signal),
  ]);
  const open = listed.filter(
    (contest) => contest.registration === "open" && !own.some(({ id }) => id === contest.id),
  );
  return [...own, ...open]
    .filter(({ status }) => statuses.includes(status))
    .map(({ id, name, ruleset }) => ({ id: `${kind}/${id}`, name: `${name} (${kind})`, ruleset }));
}

/** @param {Submission} bot @param {AbortSignal} signal */
export async function openEntryDialog(bot, signal) {
  const found = await Promise.all([
    // A ladder that is closing still takes entries from a member with an extension.
    contestsOf("ladder", ["open", "closing"], signal),
    contestsOf("tournament", ["registering"], signal),
  ]);
  const contests = found.flat().filter(({ ruleset }) => bot.rulesets.includes(ruleset));
  const title = "Enter it in a contest";
  if (!contests.length) {
    openDialog(
      title,
      h("p", {}, "None of your ladders or tournaments takes entries in this bot’s game just now."),
      hint("If you were given a link to one, open it and join first."),
      h(
        "div",
        "row",
        linkButton("Ladders", "#/ladders"),
        linkButton("Tournaments", "#/tournaments"),
      ),
    );
    return;
  }
  const chosen = select(contests, contests[0].id);
  async function enter() {
    await post(`v1/${chosen.value.replace("/", "s/")}/entries`, { submission: bot.id });
    toast("It is entered.");
    go(`#/${chosen.value}`);
  }
  ask(
    title,
    "Enter",
    enter,
    field("Contest", chosen),
    hint("It takes the place of any bot that you entered before. Its staff can read its code."),
  );
}
