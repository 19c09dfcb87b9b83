/** The button under a result. It shows the one rematch that is on offer, or asks for one. */

/** @import { Match, Summary } from "../api/types.js" */
import { passOver } from "../api/connection.js";
import { get, post, Problem } from "../api/http.js";
import { session } from "../api/session.js";
import { onNotice } from "../api/stream.js";
import { lineupOf, isInvited, isOpen, othersAt } from "../game/lineup.js";
import { go } from "../router.js";
import { button, linkButton } from "../ui/controls.js";
import { h, redraw } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { coalesce, everyWhileShown } from "../ui/time.js";

/** Only those who are invited get a notice, and someone who has declined is not. */
const LOOK_EVERY_MS = 5000;
const LOOK = /** @type {const} */ ({ icon: "again", look: "primary" });

/** @param {Match} match @param {AbortSignal} signal */
export function rematchButton(match, signal) {
  const tookPart = lineupOf(match).mine.length > 0 || (match.rematch_of && isInvited(match));
  if (!tookPart || match.tournament) return null;
  const path = `v1/matches/${match.id}/rematch`;
  const spot = h("span", "row");

  const ask = async () => go(`#/match/${(await post(path, {}, signal)).id}`);

  /** @param {Summary} offer */
  async function accept({ id }) {
    try {
      await post(`v1/matches/${id}/join`, {}, signal);
      go(`#/match/${id}`);
    } catch (error) {
      await look();
      const gone = error instanceof Problem && error.code === "match_over";
      throw gone ? new Error("That rematch was called off. You can ask for a new one.") : error;
    }
  }

  /** @param {Summary | null} offer */
  function draw(offer) {
    const step = offer && nextStep(offer);
    redraw(spot, [offer?.id, step], () => {
      if (!offer) return button("Rematch", ask, LOOK);
      if (step !== "Accept") return linkButton(`${step} rematch`, `#/match/${offer.id}`, LOOK);
      toast("A rematch is waiting for you.");
      return button("Accept rematch", () => accept(offer), LOOK);
    });
  }

  const look = coalesce(() => get(path, signal).then((found) => draw(found.match), passOver));
  draw(null);
  if (session.player && (othersAt(match).length || match.rematch_of)) {
    onNotice(look, signal);
    everyWhileShown(LOOK_EVERY_MS, signal, look);
    void look();
  }
  return spot;
}

/** @param {Summary} offer */
function nextStep(offer) {
  if (lineupOf(offer).mine.length) return "Go to";
  return isInvited(offer) || offer.seats.some(isOpen) ? "Accept" : "Watch";
}
