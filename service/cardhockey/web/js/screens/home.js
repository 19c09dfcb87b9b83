/** @import { Ruleset } from "../api/types.js" */
/** @import { Visit } from "../router.js" */
import { signInAddress } from "../account/addresses.js";
import { session } from "../api/session.js";
import { withSettings } from "../api/settings.js";
import { GAMES, RULESETS } from "../game/games.js";
import { inboxView, sections } from "../inbox/sections.js";
import { artUrl } from "../ui/art.js";
import { cardPicture } from "../ui/card.js";
import { button, hint, linkButton } from "../ui/controls.js";
import { h, retell, set } from "../ui/dom.js";
import { openRules } from "./rules.js";

const SHOWPIECE = ["QD", "JS", "KH", "7C", "7H"];

/** @param {Ruleset} ruleset */
function gameTile(ruleset) {
  const { name, pitch, mascot } = GAMES[ruleset];
  const rules = button("Rules", () => openRules(ruleset), { icon: "help" });
  return h(
    "section",
    { class: "panel game", "data-game": ruleset },
    h("img", { src: artUrl(`avatars/${mascot}`), alt: "" }),
    h("div", {}, h("h2", {}, name), hint(pitch)),
    h(
      "div",
      "row",
      linkButton(`Play ${name}`, `#/new/${ruleset}`, { icon: "play", look: "primary" }),
      set(rules, { "aria-label": `Rules of the ${name} game` }),
    ),
  );
}

/** A little of the inbox, which must leave room on a phone for starting a match. */
function mostPressing() {
  const all = sections();
  if (!all.length) return null;
  const [{ title, rows }] = all;
  const others = all.flatMap((section) => section.rows).length - 1;
  return h(
    "section",
    "panel stack pressing",
    h(
      "div",
      "page-head",
      h("h2", {}, title),
      others > 0 && h("a", { href: "#/inbox" }, `${others} more in your inbox`),
    ),
    rows[0],
  );
}

function whoIsPlaying() {
  const link = h("a", { href: signInAddress() }, session.player ? "Switch account" : "Sign in");
  const who = session.player
    ? ["Playing as ", h("bdi", {}, session.settings.name), ". "]
    : ["Played before? "];
  return [...who, link];
}

/** @param {Visit} visit */
export async function homeScreen({ signal }) {
  const cards = SHOWPIECE.map((card, index) =>
    set(cardPicture(card, "classic"), { "--place": index - 2 }),
  );
  const who = h("div", "hint");
  const showpiece = h("div", { class: "showpiece", "aria-hidden": "true" }, cards);
  withSettings(() => {
    retell(who, whoIsPlaying());
    const surface = artUrl(`tables/${session.settings.table_background}`);
    set(showpiece, { "--surface": `url("${surface}")` });
  }, signal);
  return h(
    "div",
    "page stack home",
    await inboxView(mostPressing, signal),
    h(
      "div",
      "hero",
      h(
        "div",
        "stack",
        h("h1", {}, "Match it. ", h("b", {}, "Score it.")),
        h("p", {}, "Hockey with a deck of cards: two against two, for your country."),
        who,
      ),
      showpiece,
    ),
    h("div", "columns", RULESETS.map(gameTile)),
    h(
      "p",
      "hint colophon",
      h("a", { href: "#/bots" }, "Write a bot"),
      ", ",
      h("a", { href: "#/ladders" }, "run a course"),
      " or build on ",
      h("a", { href: "docs" }, "the API"),
      ".",
    ),
  );
}
