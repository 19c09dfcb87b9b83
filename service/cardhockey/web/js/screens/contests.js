/** The viewer's own contests of one kind, and the public ones. */

/** @import { Ladder, Tournament } from "../api/types.js" */
/** @import { Kind } from "../contests/words.js" */
/** @import { Visit } from "../router.js" */
import { signInButton } from "../account/addresses.js";
import { session } from "../api/session.js";
import { ORGANISE } from "../contests/actions.js";
import { playerIdButton } from "../contests/people.js";
import { count } from "../game/words.js";
import { ladderKind, ladderTag } from "../ladders/words.js";
import { kindOf, stateTag } from "../tournaments/words.js";
import { entryRow, hint, linkButton, page, panel } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { Listing } from "../ui/listing.js";
import { fromNow } from "../ui/moments.js";

const KINDS = {
  ladder: {
    title: "Ladders",
    purpose:
      "A ladder rates each new version of your bot for as long as a course runs, and ends with a final.",
    /** @param {Ladder} it */
    describe: (it) => ({
      terms: ladderKind(it),
      state: ladderTag(it),
      progress: it.status === "open" && it.closes_at && `Closes ${fromNow(it.closes_at)}`,
    }),
  },
  tournament: {
    title: "Tournaments",
    purpose: "Bots meet from both sides of the table, until the ratings show which is better.",
    /** @param {Tournament} it */
    describe: (it) => ({
      terms: `${kindOf(it)} · ${count(it.entrant_count, "entrant")}`,
      state: stateTag(it),
      progress: it.played > 0 && `${it.played} of ${it.total}`,
    }),
  },
};

/** @param {Kind} kind @param {Visit} visit */
export async function contestsScreen(kind, { signal }) {
  const { title, purpose, describe } = KINDS[kind];
  /** @param {any} contest A summary of that kind. */
  function row(contest) {
    const { terms, state, progress } = describe(contest);
    return entryRow(
      `#/${kind}/${contest.id}`,
      [h("span", "who", h("bdi", {}, contest.name)), h("small", {}, terms)],
      h("span", "entry-aside", state, progress && h("small", {}, progress)),
    );
  }
  const none = `You have no ${kind}. If you are in a class, open the link from your teacher.`;
  const [own, listed] = await Promise.all([
    session.player ? new Listing(`v1/me/${kind}s`, row, none, signal).load() : null,
    new Listing(`v1/${kind}s`, row, `No ${kind} is public yet.`, signal).load(),
  ]);
  const signIn = signInButton(session.player ? "Switch account" : "Sign in", "small");
  return page(
    title,
    linkButton(`New ${kind}`, ORGANISE[kind], { icon: "plus", look: "primary" }),
    hint(purpose),
    h(
      "div",
      "columns",
      panel("Yours", own?.element ?? hint(none), h("div", "row", signIn, playerIdButton())),
      panel("Public", listed.element),
    ),
  );
}
