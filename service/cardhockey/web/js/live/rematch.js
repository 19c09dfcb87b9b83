/** @import { Match, Summary } from "../api/types.js" */
import { get, post } from "../api/http.js";
import { session } from "../api/session.js";
import { go } from "../router.js";
import { button } from "../ui/controls.js";
import { fill } from "../ui/dom.js";
import { complain, toast } from "../ui/notices.js";
import { sleep } from "../ui/time.js";

const LOOK_EVERY_MS = 3000;
const LOOKS = 200;

/** It asks for a rematch, or joins the one that another player has asked for. @param {Match} match @param {AbortSignal} signal */
export function rematchButton(match, signal) {
  const rematch = async () =>
    go(`#/match/${(await post(`v1/matches/${match.id}/rematch`, {}, signal)).id}`);
  const control = button("Rematch", rematch, { icon: "again", look: "primary" });

  // A finished match has no more events, so an offer shows only among the invitations.
  async function watchForOffer() {
    for (let look = 0; look < LOOKS; look++) {
      /** @type {{items: Summary[]}} */
      const { items } = await get("v1/me/invitations", signal);
      if (items.some((invitation) => invitation.rematch_of === match.id)) {
        fill(control, "Accept rematch");
        return toast("A rematch is waiting for you.");
      }
      await sleep(LOOK_EVERY_MS, signal);
    }
  }
  if (match.seats.some(({ player }) => player && player.id !== session.player))
    watchForOffer().catch(complain);
  return control;
}
