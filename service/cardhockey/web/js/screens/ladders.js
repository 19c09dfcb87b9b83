/** @import { Ladder } from "../ladders/types.js" */
/** @import { Visit } from "../router.js" */
import { session } from "../api/session.js";
import { ladderKind, ladderTag } from "../ladders/words.js";
import { playerIdButton } from "../organising/enrolling.js";
import { button, hint, linkButton, page, panel } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { Listing } from "../ui/listing.js";
import { fromNow } from "../ui/moments.js";
import { askForToken } from "./account.js";

const NONE_OF_YOURS =
  "You are on no ladder. If you are in a class, open the link from your teacher.";

/** @param {Ladder} ladder */
function ladderRow(ladder) {
  const { id, name, status, closes_at } = ladder;
  return h(
    "a",
    { class: "entry", href: `#/ladder/${id}` },
    h(
      "span",
      "entry-main",
      h("span", "who", h("bdi", {}, name)),
      h("small", {}, ladderKind(ladder)),
    ),
    h(
      "span",
      "entry-aside",
      ladderTag(ladder),
      status === "open" && closes_at && h("small", {}, `Closes ${fromNow(closes_at)}`),
    ),
  );
}

/** @param {Visit} visit */
export async function laddersScreen({ signal }) {
  const [own, open] = await Promise.all([
    session.player ? new Listing("v1/me/ladders", ladderRow, NONE_OF_YOURS, signal).load() : null,
    new Listing("v1/ladders", ladderRow, "No ladder is public yet.", signal).load(),
  ]);
  return page(
    "Ladders",
    linkButton("New ladder", "#/organise-ladder", { icon: "plus", look: "primary" }),
    hint(
      "A ladder rates each new version of your bot for as long as a course runs, and ends with a final.",
    ),
    h(
      "div",
      "columns",
      panel(
        "Yours",
        own?.element ?? hint(NONE_OF_YOURS),
        h(
          "div",
          "row",
          button("Enter a token", () => askForToken("ladders"), { look: "small" }),
          playerIdButton(),
        ),
      ),
      panel("Public", open.element),
    ),
  );
}
