/** @import { Tournament } from "../api/types.js" */
/** @import { Visit } from "../router.js" */
import { session } from "../api/session.js";
import { count } from "../game/words.js";
import { kindOf, stateTag } from "../tournaments/words.js";
import { hint, linkButton, page, panel } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { Listing } from "../ui/listing.js";

/** @param {Tournament} tournament */
function tournamentRow(tournament) {
  const { id, name, entrant_count, played, total } = tournament;
  return h(
    "a",
    { class: "entry", href: `#/tournament/${id}` },
    h(
      "span",
      "entry-main",
      h("span", "who", h("bdi", {}, name)),
      h("small", {}, `${kindOf(tournament)} · ${count(entrant_count, "entrant")}`),
    ),
    h(
      "span",
      "entry-aside",
      stateTag(tournament),
      played > 0 && h("small", {}, `${played} of ${total}`),
    ),
  );
}

/** @param {Visit} visit */
export async function tournamentsScreen({ signal }) {
  const [own, open] = await Promise.all([
    session.player
      ? new Listing(
          "v1/me/tournaments",
          tournamentRow,
          "You have organised and entered none.",
          signal,
        ).load()
      : null,
    new Listing("v1/tournaments", tournamentRow, "No tournament is public yet.", signal).load(),
  ]);
  return page(
    "Tournaments",
    linkButton("New tournament", "#/organise", { icon: "plus", look: "primary" }),
    hint("Bots meet from both sides of the table, until the ratings show which is better."),
    h("div", "columns", own && panel("Yours", own.element), panel("Public", open.element)),
  );
}
