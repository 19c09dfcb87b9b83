/** The shouts and sounds that go with an event as it happens. */

/** @import { MatchEvent } from "../api/types.js" */
/** @import { Lineup } from "../game/lineup.js" */
/** @import { Table } from "./table.js" */
import { CALLS } from "../game/games.js";
import { teamOf } from "../game/position.js";
import { forfeit } from "../game/words.js";
import { cue } from "../ui/cues.js";
import { animate } from "../ui/time.js";

const SHAKE = [0, -7, 6, -4, 2, 0].map((x) => ({ translate: `${x}px 0` }));

/** @type {Record<string, string>} */
const OFFENCES = { touched_ice: "Touched the ice! ", dirty_ice: "Dirty ice! " };

/** @param {MatchEvent} event @param {Table} table @param {Lineup} lineup */
export function perform(event, table, lineup) {
  const against = (/** @type {string} */ team) => lineup.side !== null && lineup.side !== team;
  switch (event.type) {
    case "cards_dealt":
      return cue("deal");
    case "size_chosen":
      return table.seat(event.seat).shout(`${event.size} each`, "deal");
    case "card_played":
      cue("card");
      if (!event.call) return;
      table.seat(event.seat).shout(CALLS[event.call], event.call);
      if (event.call === "check" || event.call === "rumble")
        void animate(table.rink, SHAKE, { duration: 420, easing: "linear" });
      return cue(event.call === "goal" && against(teamOf(event.seat)) ? "conceded" : event.call);
    case "drinks_ordered":
      for (const seat of event.seats)
        table.seat(seat).shout((OFFENCES[event.reason] ?? "") + forfeit(event), "drink");
      return;
    case "ice_cleaned":
      return cue("sweep");
    case "ice_touched":
    case "ice_left_dirty":
    case "period_ended":
      return cue("whistle");
    case "match_finished":
      return cue(event.winner === "draw" || against(event.winner) ? "loss" : "win");
  }
}
