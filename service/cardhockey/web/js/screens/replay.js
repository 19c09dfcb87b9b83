/** `#/replay/ID?at=VERSION&seat=SEAT` is a link to any position, as any seat or `all` saw it. */

/** @import { Match, PlayAnalysis } from "../api/types.js" */
/** @import { Visit } from "../router.js" */
import { get } from "../api/http.js";
import { castOf } from "../game/cast.js";
import { SEATS } from "../game/position.js";
import { describe } from "../game/words.js";
import { openBranchDialog } from "../replay/branch.js";
import { ScoreChart } from "../replay/chart.js";
import { Reel } from "../replay/reel.js";
import { boxScoreTable, fetchAnalysis, mistakeNote, mistakesTable } from "../replay/review.js";
import { Transport } from "../replay/transport.js";
import { perform } from "../table/effects.js";
import { Tab } from "../table/tab.js";
import { Table } from "../table/table.js";
import { button, hint, linkButton, panel } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { field, select } from "../ui/fields.js";
import { downloadButton } from "../ui/files.js";
import { sharePanel } from "../ui/share.js";
import { coalesce, sleep } from "../ui/time.js";
import { matchScreen } from "./match.js";

/** Safari allows a page 100 changes of address in 30 s. */
const ADDRESS_EVERY_MS = 350;

/** @param {Visit} visit */
export async function replayScreen(visit) {
  const { id, query, signal } = visit;
  const path = `v1/matches/${id}`;
  /** @type {Match} */
  const match = await get(path, signal);
  if (match.status === "waiting" || match.status === "playing") {
    history.replaceState(null, "", `#/match/${id}`);
    return matchScreen(visit);
  }
  const [{ events }, box] = await Promise.all([
    get(`${path}/replay`, signal),
    get(`${path}/box-score`, signal),
  ]);

  const reel = new Reel(match.ruleset, events);
  const cast = castOf(match);
  const views = [
    { id: "all", name: "All hands open" },
    ...SEATS.map((seat) => ({ id: String(seat), name: cast.seats[seat].name })),
  ];
  let look = views.find((view) => view.id === query.get("seat"))?.id ?? "all";
  let version = Math.min(
    Number(query.get("at")?.match(/^\d+/)?.[0]) || reel.stops[0].version,
    events.length,
  );
  /** @type {PlayAnalysis[]} */
  let mistakes = [];
  const south = () => (look === "all" ? (cast.mine[0] ?? 0) : Number(look));
  const address = () => `#/replay/${id}?at=${version}&seat=${look}`;

  const table = new Table(match.ruleset);
  const tab = new Tab();
  const transport = new Transport(reel, onMove, signal);
  const chart = new ScoreChart(reel, cast, (stop) => transport.seek(stop));
  const caption = h("p", { class: "caption", "aria-live": "polite" });
  const review = h("div", {}, hint("Looking for mistakes…"));
  table.element.append(fill(table.bar, caption, transport.element));

  function draw() {
    const position = reel.positions[version];
    const stop = reel.stopAt(version);
    const { event } = reel.stops[stop];
    const hands = position.hands.map((hand, seat) =>
      look === "all" || seat === south() ? hand : null,
    );
    const text =
      version < event.version
        ? "Before the deal."
        : (describe(event, position, cast) ?? "The cards are dealt.");
    const mistake = mistakes.find((play) => play.version === event.version);
    table.show({ ...position, hands }, cast, south());
    tab.show(position, cast);
    chart.point(stop);
    transport.point(stop, text);
    fill(
      caption,
      text,
      " ",
      mistake &&
        mistakeNote(mistake, () => openBranchDialog(id, mistake.version - 1, cast, mistake.seat)),
    );
  }

  const keepAddress = coalesce(async () => {
    if (!signal.aborted && location.hash.includes(id)) history.replaceState(null, "", address());
    await sleep(ADDRESS_EVERY_MS, signal);
  });

  /** @param {boolean} stepped One step forward is acted out, event by event. */
  function onMove(stepped) {
    const stop = reel.stops[transport.stop];
    for (const event of stepped ? reel.events.slice(version, stop.version) : []) {
      version = event.version;
      draw();
      perform(event, table, cast);
    }
    version = stop.version;
    draw();
    void keepAddress();
  }

  /** @param {number} seat */
  function nextMistake(seat) {
    const own = mistakes.filter((play) => play.seat === seat);
    transport.seek(reel.stopAt((own.find((play) => play.version > version) ?? own[0]).version));
    table.element.scrollIntoView({ block: "nearest" });
  }

  fetchAnalysis(id, signal).then(
    (analysis) => {
      mistakes = analysis.plays.filter((play) => play.mistake);
      chart.mark(mistakes);
      fill(review, mistakesTable(analysis, cast, nextMistake));
      draw();
    },
    (error) => fill(review, hint(`No analysis. ${error.message}`)),
  );

  const lookAs = select(views, look, (chosen) => {
    look = chosen;
    draw();
    void keepAddress();
  });
  const actions = h(
    "div",
    "row",
    button(
      "Play on from here",
      () => openBranchDialog(id, version, cast, reel.positions[version].turn ?? south()),
      { icon: "branch", look: "small primary" },
    ),
    button("Link", () => openDialog("Link to this position", sharePanel(address())), {
      icon: "link",
      look: "small",
    }),
    downloadButton("Download", `${path}/replay`, `card-hockey-${id}.json`),
    match.tournament &&
      linkButton("Tournament", `#/tournament/${match.tournament}`, {
        icon: "trophy",
        look: "small",
      }),
  );
  draw();
  return h(
    "div",
    "arena replay",
    h("h1", "unseen", `Replay: ${cast.teams.home.name} v ${cast.teams.away.name}`),
    table.element,
    h(
      "div",
      "bench stack",
      field("Look as", lookAs),
      actions,
      panel("The score", chart.element, review),
      tab.element,
      panel("Box score", boxScoreTable(box, cast)),
    ),
  );
}
