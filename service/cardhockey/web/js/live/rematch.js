/** The button under a result. It shows the one rematch that is on offer, or asks for one. */

/** @import { Match, MatchEvent, Summary } from "../api/types.js" */
import { passOver } from "../api/connection.js";
import { get, post, Problem } from "../api/http.js";
import { session } from "../api/session.js";
import { follow, onChange } from "../api/stream.js";
import { lineupOf, isInvited, isOpen, othersAt } from "../game/lineup.js";
import { go } from "../router.js";
import { button, linkButton } from "../ui/controls.js";
import { h, redraw } from "../ui/dom.js";
import { complain, toast } from "../ui/notices.js";
import { coalesce } from "../ui/time.js";

const LOOK = /** @type {const} */ ({ icon: "again", look: "primary" });

/** @param {Match} match @param {AbortSignal} signal */
export function rematchButton(match, signal) {
  const tookPart = lineupOf(match).mine.length > 0 || (match.rematch_of && isInvited(match));
  if (!tookPart || match.tournament) return null;
  const path = `v1/matches/${match.id}/rematch`;
  const spot = h("span", "row");

  const ask = async () => go(`#/match/${(await post(path, {}, signal)).id}`);

  /** @param {Summary} offer */
  async function accept(offer) {
    const { id } = offer;
    if (!hasSeat(offer)) return ask();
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
    const step = offer && nextStep(offer, match);
    redraw(spot, [offer?.id, step], () => {
      if (!offer) return button("Rematch", ask, LOOK);
      if (step !== "Accept") return linkButton(`${step} rematch`, `#/match/${offer.id}`, LOOK);
      toast("A rematch is waiting for you.");
      return button("Accept rematch", () => accept(offer), LOOK);
    });
  }

  let watched = { id: "", left: new AbortController() };
  /** Its events say when it fills, starts or is called off. @param {Summary | null} offer */
  function watch(offer) {
    if (offer?.id === watched.id) return;
    watched.left.abort();
    watched = { id: offer?.id ?? "", left: new AbortController() };
    if (!offer) return;
    let version = 0;
    const follower = {
      version: () => version,
      done: () => false,
      /** @param {MatchEvent[]} events */
      receive(events) {
        version = events.at(-1)?.version ?? version;
        if (events.some(({ type }) => /^(match|seat)_/.test(type))) void look();
      },
      recheck: look,
    };
    follow(`v1/matches/${offer.id}/events`, follower, watched.left.signal).catch(complain);
  }

  const look = coalesce(async () => {
    const found = await get(path, signal).catch(passOver);
    if (!found || signal.aborted) return;
    draw(found.match);
    watch(found.match);
  });
  draw(null);
  if (session.player && (othersAt(match).length || match.rematch_of)) {
    signal.addEventListener("abort", () => watch(null));
    onChange(null, look, signal);
    void look();
  }
  return spot;
}

/** @param {Summary} offer */
const hasSeat = (offer) => isInvited(offer) || offer.seats.some(isOpen);

/** Whoever sat out gets their seat back from a bot. @param {Summary} offer @param {Match} played */
function nextStep(offer, played) {
  if (lineupOf(offer).mine.length) return "Go to";
  const lent = lineupOf(played).mine.some((seat) => offer.seats[seat].bot);
  return hasSeat(offer) || (lent && offer.status === "waiting") ? "Accept" : "Watch";
}
