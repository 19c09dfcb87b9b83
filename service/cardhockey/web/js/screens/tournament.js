/** One tournament, drawn again as its events arrive. */

/** @import { Tournament } from "../api/types.js" */
/** @import { Visit } from "../router.js" */
/** @import { TournamentMember } from "../tournaments/entrants.js" */
import { get, getAll, isGone } from "../api/http.js";
import { IDLE_MS } from "../api/polling.js";
import { onNotice } from "../api/stream.js";
import { HandIn } from "../bots/hand-in.js";
import { awaitsVerdict } from "../bots/words.js";
import { ContestActions } from "../contests/actions.js";
import { fixtureFinder, fixturesOf } from "../contests/fixtures.js";
import { contestFollower } from "../contests/following.js";
import { MemberList } from "../contests/members.js";
import { teamNote } from "../contests/teams.js";
import { WayIn } from "../contests/way-in.js";
import { entrantOf, isViewerIn } from "../contests/words.js";
import { reopen } from "../router.js";
import { stageOf, tournamentActions } from "../tournaments/actions.js";
import { entrantDetails, readEntrants } from "../tournaments/entrants.js";
import { forfeiters } from "../tournaments/forfeits.js";
import { bracket, crosstable } from "../tournaments/pairings.js";
import { ratingsView, standingsTable } from "../tournaments/standings.js";
import { tournamentSummary } from "../tournaments/summary.js";
import { hint, page, panel } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h, redraw, retell } from "../ui/dom.js";
import { Listing } from "../ui/listing.js";
import { complain } from "../ui/notices.js";
import { coalesce, everyWhileShown, sleep } from "../ui/time.js";

const REDRAW_EVERY_MS = 700;
/** A large tournament has news all the time, and often a crowd. */
const LARGE = { entrants: 16, matches: 1000, redrawEveryMs: 2000 };
/** Above this a crosstable has too many cells to read, or to draw every second. */
const LARGEST_CROSSTABLE = 64;

/** @param {Visit} visit */
export async function tournamentScreen(visit) {
  const { id, signal } = visit;
  const refresh = () => void update();
  const actions = new ContestActions("tournament", id, refresh);
  const { path } = actions;
  /** @type {Tournament} */
  let tournament = await get(path, signal);
  /** @type {TournamentMember[]} */
  let members = [];
  const latest = () => tournament;

  const knockout = tournament.format === "knockout";
  const [buttons, header, standings, ratings, pairings] = [
    "row",
    "panel stack",
    "stack",
    "stack",
    "",
  ].map((kind) => h("div", kind));
  const entrants = new MemberList(entrantDetails, "Nobody has entered yet. Share the link.");
  const handIn = new HandIn(actions, tournament, signal);
  const team = hint();
  const wayIn = new WayIn(actions);
  const optional = hint(
    "You are entered, and play your matches yourself: this page alerts you when one begins. If you hand in a bot, the server plays that for you instead.",
  );
  const ownBot = panel("Your bot", team, optional, handIn.element);
  const matches = fixtureFinder(path, latest, visit, [{ id: "", name: "As scheduled" }]);
  const hear = contestFollower(path, refresh, signal);
  const before = panel("Entrants", entrants.element);
  const during = h(
    "div",
    "stack",
    h("div", "columns results", panel("Standings", standings), panel("Ratings", ratings)),
    panel(knockout ? "Bracket" : "Crosstable", pairings),
    panel("Matches", matches.element),
  );

  /** @param {string} entrant @param {string} opponent */
  function openPairing(entrant, opponent) {
    const title = `${entrantOf(tournament, entrant).name} v ${entrantOf(tournament, opponent).name}`;
    const { path: list, row } = fixturesOf(path, latest);
    new Listing(list, row, "No match has started yet.", signal)
      .load({ entrant, opponent })
      .then(({ element }) => openDialog(title, element), complain);
  }

  async function drawPairings() {
    if (knockout) {
      const rounds = await getAll(`${path}/rounds`, signal);
      redraw(pairings, rounds, () => bracket(tournament, rounds, openPairing));
    } else if (tournament.standings.length > LARGEST_CROSSTABLE) {
      redraw(pairings, null, () =>
        hint(`With more than ${LARGEST_CROSSTABLE} entrants, download the results instead.`),
      );
    } else {
      const table = await get(`${path}/crosstable`, signal);
      redraw(pairings, table, () => crosstable(tournament, table, openPairing));
    }
  }

  let entriesSettled = false;
  async function drawEntries() {
    if (entriesSettled) return;
    const registering = tournament.status === "registering";
    members = await readEntrants(tournament, signal);
    entriesSettled = !registering;
    const own = members.find(isViewerIn(tournament));
    await handIn.show(own, registering);
    const mayHaveClass = members.some(({ entrant }) => entrant.startsWith("player:"));
    if (mayHaveClass && !tournament.ladder) await wayIn.show(tournament, own);
    retell(team, teamNote(own));
    entrants.show(members);
    ownBot.hidden = !(registering ? own?.status === "entered" : own?.latest);
    optional.hidden =
      !registering || Boolean(tournament.uploads_only || tournament.own_team || own?.submission);
  }

  async function draw() {
    const started = tournament.status === "running" || tournament.played > 0;
    await Promise.all([drawEntries(), started && drawPairings(), started && matches.refresh()]);
    before.hidden = started;
    during.hidden = !started;
    redraw(buttons, stageOf(tournament), () => tournamentActions(latest, actions));
    retell(header, tournamentSummary(tournament));
    redraw(standings, [tournament.standings, tournament.entrants], () =>
      standingsTable(tournament),
    );
    redraw(ratings, tournament.standings, () => ratingsView(tournament));
    hear(tournament);
  }

  // No event says when the standings have caught up, or when a bot has its verdict.
  const lagging = () =>
    tournament.standings_played !== tournament.played ||
    (!entriesSettled && members.some(awaitsVerdict));

  const update = coalesce(async () => {
    try {
      tournament = await get(path, signal);
      await draw();
      const large = tournament.entrant_count > LARGE.entrants || tournament.total > LARGE.matches;
      await sleep(large ? LARGE.redrawEveryMs : REDRAW_EVERY_MS, signal);
      if (lagging() && !signal.aborted) refresh();
    } catch (error) {
      if (isGone(error)) void reopen();
      else complain(error);
    }
  });

  await draw();
  if (lagging()) refresh();
  onNotice((notice) => notice?.tournament_id === id && refresh(), signal);
  // Nor does one say who is connected, or that a finished tournament is running again.
  everyWhileShown(IDLE_MS, signal, () => {
    const { status } = tournament;
    const mayChange =
      status === "registering" || (status === "finished" && forfeiters(tournament).length);
    if (mayChange) refresh();
  });
  return page(
    h("bdi", {}, tournament.name),
    buttons,
    header,
    wayIn.element,
    handIn.refusal,
    h("div", "columns", ownBot, before),
    during,
  );
}
