/** The organiser's remedy for matches that were forfeited by accident. */

/** @import { Tournament } from "../api/types.js" */
/** @import { ContestActions } from "../contests/actions.js" */
import { fullName } from "../contests/words.js";
import { count } from "../game/words.js";
import { ask } from "../ui/asking.js";
import { button, notes } from "../ui/controls.js";
import { field, select } from "../ui/fields.js";
import { toast } from "../ui/notices.js";
import { paceFields, PEOPLES_PACE, suitsPeople } from "./pace.js";
import { statusOf } from "./words.js";

/** @type {Record<string, string>} */
const LATER_ROUNDS = {
  swiss: "The pairings of later rounds stay as they are.",
  knockout: "If someone else now goes through, the later ties that it affects are played anew.",
};

/** Those whose forfeits can be played again. @param {Tournament} tournament */
export function forfeiters(tournament) {
  if (tournament.status === "cancelled") return [];
  return tournament.standings.filter(
    (row) => row.forfeits && statusOf(tournament, row.entrant) !== "withdrawn",
  );
}

/** @param {Tournament} tournament @param {ContestActions} actions */
function openReplayDialog(tournament, actions) {
  const { format, status, mirrored } = tournament;
  const each = forfeiters(tournament).map((row) => ({
    id: row.entrant,
    name: `${fullName(row)}: ${count(row.forfeits, "forfeit")}`,
  }));
  const whose = select(each.length > 1 ? [{ id: "", name: "Everyone" }, ...each] : each, "");
  const rushed = !suitsPeople(tournament);
  const pace = mirrored ? null : paceFields(rushed ? PEOPLES_PACE : tournament);

  async function replay() {
    await actions.post("replay-forfeits", {
      entrant: whose.value || null,
      ...pace?.read(),
    });
    toast("The forfeited matches will be played again.");
  }

  const effects = [
    "The forfeits stop counting, and those matches are played again on new deals.",
    status === "finished" && "The tournament runs again until they are over.",
    LATER_ROUNDS[format],
    pace &&
      `Each begins once both of its sides are connected. A person opens this page, and a bot’s owner runs “cardhockey bot run” again, with “--tournament ${tournament.id}”.`,
    pace &&
      rushed &&
      `The pace was ${count(tournament.turn_seconds, "second")} a move and ${tournament.matches_at_once} at once, which is too fast for people. The one above holds from now on.`,
  ];
  ask(
    "Replay forfeits",
    "Play them again",
    replay,
    field("Whose forfeits", whose),
    pace?.element,
    notes(effects),
  );
}

/** @param {() => Tournament} latest @param {ContestActions} actions */
export const replayForfeitsButton = (latest, actions) =>
  forfeiters(latest()).length > 0 &&
  button("Replay forfeits", () => openReplayDialog(latest(), actions), {
    icon: "again",
    look: "small",
  });
