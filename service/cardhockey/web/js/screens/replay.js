/** `#/replay/ID?at=VERSION&seat=SEAT` is a link to any position, as any seat or `all` saw it. */

/** @import { Match } from "../api/types.js" */
/** @import { Visit } from "../router.js" */
import { call, get } from "../api/http.js";
import { session } from "../api/session.js";
import { SEATS } from "../game/position.js";
import { openBranchDialog } from "../replay/branch.js";
import { contestButton, readTwin, recordsHint, twinPanel } from "../replay/context.js";
import { BotLog } from "../replay/log.js";
import { openPlayback } from "../replay/playback.js";
import { boxScoreTable, mistakeNote } from "../replay/review.js";
import { shareButtons } from "../replay/sharing.js";
import { Study } from "../replay/study.js";
import { replaceWith } from "../router.js";
import { Tab } from "../table/tab.js";
import { button, panel } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { h, retell } from "../ui/dom.js";
import { field, select } from "../ui/fields.js";
import { downloadButton } from "../ui/files.js";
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
  const [playback, box, twin] = await Promise.all([
    openPlayback(match, query, signal),
    get(`${path}/box-score`, signal),
    readTwin(match, signal),
  ]);

  const { timeline, lineup, table } = playback;
  const views = [
    { id: "all", name: "All hands open" },
    ...SEATS.map((seat) => ({ id: String(seat), name: "" })),
  ];
  const lookAs = select(views, playback.look, (chosen) => playback.lookAs(chosen));

  const tab = new Tab();
  const study = new Study(playback);
  const log = new BotLog(
    match,
    timeline,
    lineup,
    (at) => playback.transport.seek(timeline.stopAt(at)),
    signal,
  );

  playback.onChange = coalesce(async () => {
    if (!signal.aborted && location.hash.includes(id))
      history.replaceState(null, "", `#/replay/${id}${playback.query}`);
    await sleep(ADDRESS_EVERY_MS, signal);
  });

  playback.onDraw = (position, lineupThen, stop) => {
    tab.show(position, lineupThen);
    for (const seat of SEATS) retell(lookAs.options[seat + 1], lineupThen.seats[seat].name);
    study.point(stop);
    log.point(playback.version);
  };
  playback.remark = (event) => {
    const mistake = study.mistakeAt(event.version);
    return mistake && mistakeNote(mistake, playOn);
  };

  /** A mistake that is showing is played again, by whoever made it. */
  function playOn() {
    const { version, south } = playback;
    const mistake = study.mistakeAt(timeline.stops[timeline.stopAt(version)].event.version);
    const at = mistake ? mistake.version - 1 : version;
    const seat = timeline.positions[at].turn ?? south;
    return openBranchDialog(id, at, playback.lineupAt(at), seat, mistake?.card);
  }

  async function remove() {
    const consequence =
      "It leaves your history, and its links stop working. Your file is not touched.";
    if (!(await confirmed("Remove this replay?", consequence, "Remove"))) return;
    await call("DELETE", `v1/replays/${id}`);
    replaceWith("#/history");
  }

  void study.load(match, signal);

  const actions = h(
    "div",
    "row",
    button("Play on from here", playOn, { icon: "branch", look: "small primary" }),
    match.visibility !== "private" && shareButtons(id, playback),
    downloadButton("Download", `${path}/replay`, `card-hockey-${id}.json`),
    contestButton(match),
    match.imported &&
      match.creator === session.player &&
      button("Remove", remove, { look: "small" }),
  );
  playback.draw();
  return h(
    "div",
    "arena replay",
    h("h1", "unseen", playback.title),
    table.element,
    h(
      "div",
      "sidebar stack",
      log.element,
      field("Look as", lookAs),
      actions,
      twin && twinPanel(twin, playback),
      recordsHint(match),
      study.panels,
      tab.element,
      panel("Box score", boxScoreTable(box, lineup)),
    ),
  );
}
