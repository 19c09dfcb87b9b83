/** Select Teams, and the other terms of a new match. */

/** @import { Team } from "../api/types.js" */
/** @import { Visit } from "../router.js" */
import { post } from "../api/http.js";
import { ensureAccount, session } from "../api/session.js";
import { changeSettings, withSettings } from "../api/settings.js";
import { recall, remember } from "../api/storage.js";
import { countryName } from "../game/lineup.js";
import { GAMES, RULESETS } from "../game/games.js";
import { botLevel, levelChooser } from "../game/levels.js";
import { SEATS, teamOf } from "../game/position.js";
import { go } from "../router.js";
import { flag } from "../ui/art.js";
import { button, iconButton, page, panel } from "../ui/controls.js";
import { cue } from "../ui/cues.js";
import { h, redraw } from "../ui/dom.js";
import { choices, named, toggle } from "../ui/fields.js";
import { complain } from "../ui/notices.js";
import { openRules } from "./rules.js";

const CLOCKS = named({ 0: "No clock", 10: "10 s", 30: "30 s", 60: "60 s" });

/** The next country round the list that the other side does not have. @param {string} from @param {string} taken @param {1 | -1} step */
function cycle(from, taken, step) {
  const free = session.catalog.countries.map(({ id }) => id).filter((id) => id !== taken);
  return free[(free.indexOf(from) + step + free.length) % free.length];
}

/** The viewer's country is saved as the home one. @returns {Record<Team, string>} */
const countries = () => ({
  home: session.settings.home_country,
  away: session.settings.away_country,
});

/** @param {Team} team @param {string} label @param {AbortSignal} signal */
function teamPicker(team, label, signal) {
  const shown = h("div", { class: "pick", "aria-live": "polite" });
  withSettings(() => {
    const country = countries()[team];
    redraw(shown, country, () => [flag(country), h("p", {}, countryName(country))]);
  }, signal);
  const turn = (/** @type {1 | -1} */ step) => () => {
    const next = cycle(countries()[team], countries()[team === "home" ? "away" : "home"], step);
    cue("card");
    changeSettings({ [`${team}_country`]: next }).catch(complain);
  };
  return h(
    "section",
    { class: "picker", "data-team": team, "aria-label": label },
    h("h2", {}, label),
    shown,
    h(
      "div",
      "row",
      iconButton("back", `${label}: previous country`, turn(-1)),
      iconButton("forward", `${label}: next country`, turn(1)),
    ),
  );
}

/** @param {Visit} visit */
export function teamsScreen({ id, query, signal }) {
  const ruleset = RULESETS.find((each) => each === id) ?? RULESETS[0];
  const game = GAMES[ruleset];
  const clock = () => CLOCKS.find((each) => each.id === recall("clock"))?.id ?? "0";
  const isOn = (/** @type {string} */ option) => recall(`option.${option}`) === "true";
  let listed = query.has("public");

  /** @param {string} others Who takes the other three seats. */
  async function start(others) {
    await ensureAccount();
    const { home, away } = countries();
    const terms = {
      ruleset,
      countries: teamOf(game.hostSeat) === "home" ? { home, away } : { home: away, away: home },
      options: Object.fromEntries(game.options.map((option) => [option.id, isOn(option.id)])),
      seats: SEATS.map((seat) => (seat === game.hostSeat ? "me" : others)),
      turn_seconds: Number(clock()) || null,
      visibility: listed ? "public" : "unlisted",
    };
    go(`#/match/${(await post("v1/matches", terms, signal)).id}`);
  }

  return page(
    "Select Teams",
    button(`${game.name} rules`, () => openRules(ruleset), { icon: "help", look: "small" }),
    h(
      "div",
      "panel matchup",
      teamPicker("home", "Your side", signal),
      h("p", { class: "versus", "aria-hidden": "true" }, "vs"),
      teamPicker("away", "Opposition", signal),
      h(
        "div",
        "row",
        button("Face off", () => start(`bot:${botLevel()}`), { look: "primary large" }),
        button("Play with friends", () => start("open"), { icon: "lobby" }),
      ),
    ),
    panel(
      "House rules",
      h(
        "div",
        "columns",
        levelChooser(),
        choices("Time for each move", CLOCKS, clock(), (seconds) => remember("clock", seconds)),
        game.options.map((option) =>
          toggle(option.name, option.detail, isOn(option.id), (on) =>
            remember(`option.${option.id}`, String(on)),
          ),
        ),
        toggle(
          "Show in the lobby",
          "Anyone can watch, or take an open seat",
          listed,
          (on) => (listed = on),
        ),
      ),
    ),
  );
}
