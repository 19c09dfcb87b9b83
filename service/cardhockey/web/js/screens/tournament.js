/** One tournament, drawn again as its events arrive. */

/** @import { Fixture, Tournament } from "../api/types.js" */
/** @import { Visit } from "../router.js" */
import { get, getAll, Problem } from "../api/http.js";
import { follow } from "../api/stream.js";
import { count } from "../game/words.js";
import { reopen } from "../router.js";
import { tournamentActions } from "../tournaments/actions.js";
import { bracket, crosstable } from "../tournaments/pairings.js";
import { ratingPlot, standingsTable } from "../tournaments/standings.js";
import { entrantOf, kindOf, nameplate, stateTag } from "../tournaments/words.js";
import { hint, page, panel } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { Listing } from "../ui/listing.js";
import { complain } from "../ui/notices.js";
import { coalesce, sleep } from "../ui/time.js";

const REDRAW_EVERY_MS = 700;
/** A large tournament has news all the time, and often a crowd. */
const LARGE = { entrants: 16, matches: 1000, redrawEveryMs: 2000 };
/** Above this a crosstable has too many cells to read, or to draw every second. */
const LARGEST_CROSSTABLE = 64;

/** @param {Tournament} tournament @param {Fixture} fixture */
function fixtureRow(tournament, { id, number, status, score, walkover, annulled, ...sides }) {
  const line = (/** @type {"home" | "away"} */ team) =>
    h(
      "span",
      "who",
      nameplate(entrantOf(tournament, sides[team])),
      status === "finished" && score && h("b", "tally", score[team]),
    );
  const state = annulled
    ? "Annulled"
    : walkover
      ? "Walkover"
      : status === "playing"
        ? "Watch"
        : "Replay";
  return h(
    "a",
    { class: "entry", href: `#/replay/${id}` },
    h("span", "entry-main", line("home"), line("away")),
    h(
      "span",
      "entry-aside",
      h("span", { class: "tag", "data-state": state.toLowerCase() }, state),
      h("small", {}, `Match ${number}`),
    ),
  );
}

/** @param {Tournament} tournament */
function summary(tournament) {
  const { played, total, winner, sprt, status, starts_at } = tournament;
  const progress = `${played.toLocaleString("en")} of ${count(total, "match", "matches")} played`;
  return [
    h(
      "p",
      "row",
      stateTag(tournament),
      kindOf(tournament),
      h("span", "hint", "by ", h("bdi", {}, tournament.organiser.name)),
    ),
    status === "registering"
      ? hint(
          `${count(tournament.matches_per_pairing, "match", "matches")} a pairing, with ${count(tournament.turn_seconds, "second")} for each move. `,
          starts_at
            ? `It starts on ${new Date(starts_at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}.`
            : "It starts when the organiser says so.",
        )
      : h(
          "label",
          "field",
          h("span", {}, progress),
          h("progress", { value: played, max: Math.max(total, 1) }),
        ),
    sprt && hint(sequentialTest(sprt)),
    winner && h("p", "champion", icon("trophy"), nameplate(entrantOf(tournament, winner)), " wins"),
  ];
}

/** @param {NonNullable<Tournament["sprt"]>} sprt */
function sequentialTest({ llr, lower, upper, elo0, elo1, verdict }) {
  const state = `The log-likelihood ratio is ${llr.toFixed(2)}, with bounds ${lower.toFixed(2)} and ${upper.toFixed(2)}.`;
  return verdict
    ? `${state} The test favours a lead of ${verdict === "h1" ? elo1 : elo0} Elo for the first entrant.`
    : state;
}

/** @param {Tournament} tournament */
function entrantList({ entrants }) {
  if (!entrants.length) return hint("Nobody has entered yet. Share the link.");
  return h(
    "ul",
    "listing",
    entrants.map((entrant) =>
      h("li", "entry", nameplate(entrant), h("span", "tag", entrant.status)),
    ),
  );
}

/** @param {Visit} visit */
export async function tournamentScreen({ id, signal }) {
  if (!id) throw new Error("This link has lost its tournament. Check that it is whole.");
  const path = `v1/tournaments/${id}`;
  /** @type {Tournament} */
  let tournament = await get(path, signal);
  const knockout = tournament.format === "knockout";
  const [actions, header, entrants, standings, ratings, pairings] = [
    "row",
    "panel stack",
    "",
    "",
    "stack",
    "",
  ].map((kind) => h("div", kind));
  const listing = () =>
    new Listing(
      `${path}/matches`,
      (/** @type {Fixture} */ fixture) => fixtureRow(tournament, fixture),
      "No match has started yet.",
      signal,
    );
  const matches = listing();
  const before = panel("Entrants", entrants);
  const during = h(
    "div",
    "stack",
    h("div", "columns", panel("Standings", standings), panel("Ratings", ratings)),
    panel(knockout ? "Bracket" : "Crosstable", pairings),
    panel("Matches", matches.element),
  );

  /** @param {string} entrant @param {string} opponent */
  function openPairing(entrant, opponent) {
    const title = `${entrantOf(tournament, entrant).name} v ${entrantOf(tournament, opponent).name}`;
    listing()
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

  async function draw() {
    const { status, paused, played } = tournament;
    const started = status === "running" || played > 0;
    if (started) await Promise.all([drawPairings(), matches.refresh()]);
    before.hidden = started;
    during.hidden = !started;
    redraw(actions, [status, paused, played > 0, tournament.entrants], () =>
      tournamentActions(tournament, refresh),
    );
    redraw(header, tournament.version, () => summary(tournament));
    redraw(entrants, tournament.entrants, () => entrantList(tournament));
    redraw(standings, tournament.standings, () => standingsTable(tournament.standings));
    redraw(ratings, tournament.standings, () => ratingPlot(tournament.standings));
  }

  const update = coalesce(async () => {
    try {
      tournament = await get(path, signal);
      await draw();
      const large = tournament.entrant_count > LARGE.entrants || tournament.total > LARGE.matches;
      await sleep(large ? LARGE.redrawEveryMs : REDRAW_EVERY_MS, signal);
      // No event says when the standings have caught up.
      if (standingsLag() && !signal.aborted) refresh();
    } catch (error) {
      if (error instanceof Problem && error.status === 404) void reopen();
      else complain(error);
    }
  });
  const refresh = () => void update();
  const standingsLag = () => tournament.standings_played !== tournament.played;

  await draw();
  if (standingsLag()) refresh();
  const done = () => tournament.status === "finished" || tournament.status === "cancelled";
  follow(
    `${path}/events`,
    { version: () => tournament.version, done, receive: refresh, recheck: refresh },
    signal,
  ).catch(complain);
  return page(h("bdi", {}, tournament.name), actions, header, before, during);
}
