/** @import { Kind } from "./contests/words.js" */
/** @import { Loader } from "./router.js" */
/** @import { Icon } from "./ui/icons.js" */
import { nameThisDevice } from "./account/device.js";
import { explainLockout } from "./account/lockout.js";
import { passOver, stayConnected } from "./api/connection.js";
import { followOtherTabs, lockouts, openSession, signIns } from "./api/session.js";
import { syncSettings } from "./api/settings.js";
import { Alert } from "./inbox/alert.js";
import { inbox } from "./inbox/inbox.js";
import { reopen, startRouter } from "./router.js";
import { byId, fill, h, set } from "./ui/dom.js";
import { icon } from "./ui/icons.js";

/** @type {[string, string, Icon, RegExp][]} */
const SECTIONS = [
  ["Play", "#/", "cards", /^(#\/?|#\/new.*)?$/],
  ["Inbox", "#/inbox", "whistle", /^#\/inbox/],
  ["Lobby", "#/lobby", "lobby", /^#\/lobby/],
  ["History", "#/history", "history", /^#\/(history|replay)/],
  ["Tournaments", "#/tournaments", "trophy", /^#\/(tournament|organise(?!-))/],
  ["Ladders", "#/ladders", "ladder", /^#\/(organise-)?ladder/],
  ["My bots", "#/bots", "bot", /^#\/bot/],
  ["Settings", "#/settings", "settings", /^#\/(settings|account)/],
];

function drawNavigation() {
  const links = SECTIONS.map(([name, href, picture, within]) => {
    const link = h("a", { href, title: name }, icon(picture), h("span", {}, name));
    const mark = () => set(link, { "aria-current": within.test(location.hash) && "page" });
    addEventListener("hashchange", mark);
    return mark();
  });
  fill(byId("navigation"), links);
}

/** @param {Kind} kind @param {Loader} usual @returns {Loader} */
function contestScreen(kind, usual) {
  /** @type {Loader} */
  async function chosen(visit) {
    if (visit.query.has("watch"))
      return (await import("./screens/watch.js")).watchScreen.bind(null, kind);
    if (!visit.query.has("entrant")) return usual(visit);
    return (await import("./screens/entrant.js")).entrantScreen.bind(null, kind);
  }
  return async (visit) => {
    const [{ orWayIn }, screen] = await Promise.all([
      import("./contests/way-in.js"),
      chosen(visit),
    ]);
    return orWayIn(kind, async (opened) => screen(opened));
  };
}

/** @param {Kind} kind @returns {Loader} */
const contestsScreen = (kind) => async () =>
  (await import("./screens/contests.js")).contestsScreen.bind(null, kind);

/** A screen's modules are loaded when it is first opened. @type {Record<string, Loader>} */
const SCREENS = {
  "": async () => (await import("./screens/home.js")).homeScreen,
  new: async () => (await import("./screens/teams.js")).teamsScreen,
  match: async () => (await import("./screens/match.js")).matchScreen,
  inbox: async () => (await import("./screens/inbox.js")).inboxScreen,
  lobby: async () => (await import("./screens/lobby.js")).lobbyScreen,
  history: async () => (await import("./screens/history.js")).historyScreen,
  player: async () => (await import("./screens/history.js")).playerScreen,
  replay: async () => (await import("./screens/replay.js")).replayScreen,
  tournaments: contestsScreen("tournament"),
  tournament: contestScreen(
    "tournament",
    async () => (await import("./screens/tournament.js")).tournamentScreen,
  ),
  async organise({ id }) {
    if (!id) return (await import("./tournaments/form.js")).newTournamentScreen;
    const [{ organiseScreen }, { TOURNAMENT }] = await Promise.all([
      import("./screens/organise.js"),
      import("./tournaments/organising.js"),
    ]);
    return (visit) => organiseScreen(TOURNAMENT, visit);
  },
  ladders: contestsScreen("ladder"),
  ladder: contestScreen("ladder", async () => (await import("./screens/ladder.js")).ladderScreen),
  async "organise-ladder"({ id }) {
    if (!id) return (await import("./ladders/form.js")).newLadderScreen;
    const [{ organiseScreen }, { LADDER }] = await Promise.all([
      import("./screens/organise.js"),
      import("./ladders/organising.js"),
    ]);
    return (visit) => organiseScreen(LADDER, visit);
  },
  bots: async () => (await import("./screens/bots.js")).botsScreen,
  bot: async () => (await import("./screens/bot.js")).botScreen,
  settings: async () => (await import("./screens/settings.js")).settingsScreen,
  "sign-in": async () => (await import("./screens/sign-in.js")).signInScreen,
  account: async () => (await import("./screens/arrival.js")).tokenScreen,
  link: async () => (await import("./screens/arrival.js")).linkScreen,
  provider: async () => (await import("./screens/provider.js")).providerScreen,
  authorize: async () => (await import("./screens/consent.js")).consentScreen,
};

function start() {
  drawNavigation();
  signIns.add((signal) => {
    inbox.open(signal);
    new Alert(signal);
    void stayConnected(signal);
    syncSettings(signal);
    nameThisDevice(signal).catch(passOver);
  });
  lockouts.add(explainLockout);
  followOtherTabs(reopen);
  startRouter(SCREENS, openSession());
}

// The server forbids frames too, but a proxy may drop that header.
if (top === self) start();
else fill(byId("screen"), h("p", "page", "This page does not work inside another."));
