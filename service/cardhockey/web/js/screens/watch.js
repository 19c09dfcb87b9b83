/** `#/ladder/ID?watch`, and the same in a tournament: its matches one after another, for a projector. */

/** @import { Fixture, Ladder, Tournament } from "../api/types.js" */
/** @import { Kind } from "../contests/words.js" */
/** @import { Visit } from "../router.js" */
import { get, withQuery } from "../api/http.js";
import { IDLE_MS, keepFresh } from "../api/polling.js";
import { contestFollower, isAtRest } from "../contests/following.js";
import { entrantOf } from "../contests/words.js";
import { HIGHLIGHTS } from "../history/words.js";
import { paceChooser } from "../live/pace.js";
import { signed } from "../ratings/intervals.js";
import { openPlayback } from "../replay/playback.js";
import { avatar, flag } from "../ui/art.js";
import { button, dataTable, hint, linkButton, panel } from "../ui/controls.js";
import { fill, h, redraw } from "../ui/dom.js";
import { complain } from "../ui/notices.js";
import { aborted, sleep } from "../ui/time.js";

const RESULT_SHOWN_MS = 5000;
const PLACES_SHOWN = 12;
const LOOKED_AT = 20;

/** What to look for in turn, and how it is announced. @type {[string, Record<string, string>][]} */
const PROGRAMME = [
  ["Latest", { sort: "newest" }],
  ["Comeback", { sort: "comeback", highlight: "comeback" }],
  ["Latest", { sort: "newest" }],
  ["Wide margin", { sort: "margin" }],
  [HIGHLIGHTS.overtime, { sort: "newest", highlight: "overtime" }],
  ["Latest", { sort: "newest" }],
  [HIGHLIGHTS.shutout, { sort: "margin", highlight: "shutout" }],
  [HIGHLIGHTS.rumble, { sort: "newest", highlight: "rumble" }],
];

/**
 * Matches without end, and none twice until all that are found have been shown. Null if there is none yet.
 * @param {string} path
 * @param {() => Ladder | Tournament} latest
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<[string, Fixture] | null>}
 */
async function* programme(path, latest, signal) {
  const shown = new Set();
  /** A match is closed while its deal is still to be played. @param {Fixture} match */
  const isWanted = ({ id, winner, walkover, annulled, twin }) => {
    const contest = latest();
    const awaitsTwin = "mirrored" in contest && contest.mirrored && !twin && !isAtRest(contest);
    return winner && !(walkover || annulled || awaitsTwin || shown.has(id));
  };
  while (!signal.aborted) {
    const before = shown.size;
    for (const [billing, filters] of PROGRAMME) {
      const query = { ...filters, limit: LOOKED_AT };
      const match = (await get(withQuery(`${path}/matches`, query), signal)).items.find(isWanted);
      if (!match) continue;
      shown.add(match.id);
      yield [billing, match];
    }
    if (!shown.size) yield null;
    if (shown.size === before) shown.clear();
  }
}

/** A projector shows public names alone, even for the staff. @param {{name: string, avatar: string}} entrant */
const publicPlate = (entrant) => [avatar(entrant.avatar), h("bdi", {}, entrant.name)];

/** @param {Ladder | Tournament} contest @param {string[]} playing */
function standingsView({ standings }, playing) {
  const rows = [...standings]
    .filter(({ entrant }, place) => place < PLACES_SHOWN || playing.includes(entrant))
    .map((row) => {
      const rank = h("span", "rank", "member_rank" in row ? row.member_rank : row.rank);
      const name = { class: "who", "data-playing": playing.includes(row.entrant) };
      const rating = row.rating === null ? "–" : signed(row.rating);
      return [h("span", name, rank, publicPlate(row)), "points" in row ? row.points : rating];
    });
  const measure = standings.some((row) => "points" in row) ? "Points" : "Rating";
  return dataTable("Standings", ["Entrant", measure], rows);
}

/** @param {Kind} kind @param {Visit} visit */
export async function watchScreen(kind, { id, signal }) {
  const path = `v1/${kind}s/${id}`;
  /** @type {Ladder | Tournament} */
  let contest = await get(path, signal);
  /** @type {string[]} */
  let playing = [];
  let turn = new AbortController();
  signal.addEventListener("abort", () => turn.abort());
  const stage = h("div", "stage", hint("The first match begins here once it has been played."));
  const [bill, standings] = [h("div", "stack"), h("div")];
  const drawStandings = () =>
    redraw(standings, [contest.standings, playing], () => standingsView(contest, playing));

  const hear = contestFollower(path, () => refresh(), signal);
  /** @type {() => Promise<void>} */
  const refresh = await keepFresh(async () => {
    hear((contest = await get(path, signal)));
    drawStandings();
    const lagging = "standings_played" in contest && contest.standings_played !== contest.played;
    return lagging ? IDLE_MS : Infinity;
  }, signal);

  /** @param {string} billing @param {Fixture} fixture */
  async function show(billing, fixture) {
    const match = await get(`v1/matches/${fixture.id}`, turn.signal);
    const playback = await openPlayback(match, new URLSearchParams(), turn.signal);
    const sides = /** @type {const} */ (["home", "away"]).map((team) => {
      const { country, name } = playback.lineup.teams[team];
      return h(
        "p",
        "who",
        flag(country, name),
        h("bdi", {}, entrantOf(contest, fixture[team]).name),
      );
    });
    const link = h("a", { href: `#/replay/${fixture.id}` }, `Match ${fixture.number}`);
    fill(bill, hint(`${billing} · `, link), sides);
    fill(stage, playback.table.element);
    playing = [fixture.home, fixture.away];
    drawStandings();
    const ended = new Promise((resolve) => {
      playback.onChange = () => void (playback.transport.atEnd && resolve(null));
    });
    playback.draw();
    void playback.transport.play();
    await Promise.race([ended, aborted(turn.signal)]);
    await sleep(RESULT_SHOWN_MS, turn.signal);
  }

  async function run() {
    for await (const next of programme(path, () => contest, signal)) {
      if (signal.aborted) return;
      turn = new AbortController();
      const wait = () => sleep(RESULT_SHOWN_MS, turn.signal);
      await (next ? show(...next).catch((error) => (complain(error), wait())) : wait());
      turn.abort();
    }
  }
  run().catch(complain);

  const controls = [
    button("Next match", () => turn.abort(), { icon: "last", look: "small" }),
    linkButton("Stop watching", `#/${kind}/${id}`, { icon: "close", look: "small" }),
  ];
  return h(
    "div",
    "arena replay watch",
    stage,
    h(
      "div",
      "sidebar stack",
      h("section", "panel stack", h("h1", {}, h("bdi", {}, contest.name)), bill),
      panel("Standings", standings),
      h("div", "row", controls),
      paceChooser(),
    ),
  );
}
