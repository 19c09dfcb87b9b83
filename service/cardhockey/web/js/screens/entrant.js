/** `#/ladder/ID?entrant=ENTRANT`, and the same in a tournament: how one entrant has played there. */

/** @import { HeadToHead, Ladder, LadderRating, Tournament } from "../api/types.js" */
/** @import { Kind } from "../contests/words.js" */
/** @import { Menus } from "../history/finder.js" */
/** @import { Visit } from "../router.js" */
import { get, getOrNull, withQuery } from "../api/http.js";
import { fixturesOf } from "../contests/fixtures.js";
import { entrantOf, fullName } from "../contests/words.js";
import { ratingPanels, recordView, Rivalries } from "../history/records.js";
import { keptNote } from "../ladders/words.js";
import { hint, linkButton, page, panel } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { moment } from "../ui/moments.js";

/** @param {HeadToHead[]} opponents */
function totalOf(opponents) {
  const sum = (/** @type {(met: HeadToHead) => number} */ part) =>
    opponents.reduce((total, met) => total + part(met), 0);
  return {
    wins: sum((met) => met.wins),
    draws: sum((met) => met.draws),
    losses: sum((met) => met.losses),
    goals_for: sum((met) => met.goals_for),
    goals_against: sum((met) => met.goals_against),
  };
}

/** @param {Kind} kind @param {Visit} visit */
export async function entrantScreen(kind, visit) {
  const { id, query, signal } = visit;
  const [path, entrant] = [`v1/${kind}s/${id}`, query.get("entrant") ?? ""];
  const player = entrant.match(/^player:(\w+)$/)?.[1];
  /** @type {[Ladder | Tournament, {items: HeadToHead[]}, {items: LadderRating[]} | null]} */
  const [contest, { items: opponents }, rated] = await Promise.all([
    get(path, signal),
    get(withQuery(`${path}/opponents`, { entrant }), signal),
    player && kind === "ladder" ? getOrNull(`v1/players/${player}/ratings`, signal) : null,
  ]);
  const ratings = rated?.items.filter(({ ladder }) => ladder === id) ?? [];
  const versions = ratings.map(({ submission, number }) => ({
    id: `bot:upload.${submission}`,
    name: `v${number}`,
  }));
  /** @type {Menus} */
  const menus =
    versions.length > 1 ? { by: ["Version", [{ id: "", name: "All" }, ...versions]] } : {};
  const source = { ...fixturesOf(path, () => contest), fixed: { entrant } };
  const rivalries = new Rivalries(source, opponents, menus, visit);
  const note = "matches_kept_since" in contest && keptNote(contest);
  const since = note && contest.matches_kept_since;
  const row = [...contest.standings].find((each) => each.entrant === entrant);
  const bot = row?.submission ?? entrant.match(/^bot:upload\.(\w+)$/)?.[1];
  return page(
    h("bdi", {}, fullName(entrantOf(contest, entrant))),
    [
      linkButton(h("bdi", {}, contest.name), `#/${kind}/${id}`, { icon: "back", look: "small" }),
      bot && linkButton("The bot", `#/bot/${bot}`, { icon: "bot", look: "small" }),
      player && linkButton("The player", `#/player/${player}`, { look: "small" }),
    ],
    h(
      "div",
      "columns",
      panel(
        "Record",
        ...(opponents.length ? recordView(totalOf(opponents)) : [hint("No result is on record.")]),
        since && hint("It counts only the matches after ", moment(since), "."),
      ),
      rivalries.opponentsPanel,
    ),
    h("div", "columns", ratingPanels(ratings, player ?? "")),
    await rivalries.panels("Matches", note),
  );
}
