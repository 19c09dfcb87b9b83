/** @import { Kind } from "./contests/words.js" */
/** @import { Screen } from "./router.js" */
/** @import { Icon } from "./ui/icons.js" */
import { nameThisDevice } from "./account/device.js";
import { explainLockout } from "./account/lockout.js";
import { passOver, stayConnected } from "./api/connection.js";
import { followOtherTabs, lockouts, openSession, signIns } from "./api/session.js";
import { syncSettings } from "./api/settings.js";
import { orWayIn } from "./contests/way-in.js";
import { Alert } from "./inbox/alert.js";
import { inbox } from "./inbox/inbox.js";
import { newLadderScreen } from "./ladders/form.js";
import { LADDER } from "./ladders/organising.js";
import { reopen, startRouter } from "./router.js";
import { linkScreen, tokenScreen } from "./screens/arrival.js";
import { botScreen } from "./screens/bot.js";
import { botsScreen } from "./screens/bots.js";
import { consentScreen } from "./screens/consent.js";
import { contestsScreen } from "./screens/contests.js";
import { entrantScreen } from "./screens/entrant.js";
import { historyScreen, playerScreen } from "./screens/history.js";
import { homeScreen } from "./screens/home.js";
import { inboxScreen } from "./screens/inbox.js";
import { ladderScreen } from "./screens/ladder.js";
import { lobbyScreen } from "./screens/lobby.js";
import { matchScreen } from "./screens/match.js";
import { organiseScreen } from "./screens/organise.js";
import { providerScreen } from "./screens/provider.js";
import { replayScreen } from "./screens/replay.js";
import { settingsScreen } from "./screens/settings.js";
import { signInScreen } from "./screens/sign-in.js";
import { teamsScreen } from "./screens/teams.js";
import { tournamentScreen } from "./screens/tournament.js";
import { watchScreen } from "./screens/watch.js";
import { newTournamentScreen } from "./tournaments/form.js";
import { TOURNAMENT } from "./tournaments/organising.js";
import { byId, fill, h, set } from "./ui/dom.js";
import { icon } from "./ui/icons.js";
import { reasonFor } from "./ui/notices.js";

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

/** @param {Kind} kind @param {Screen} usual @returns {Screen} */
const contestScreen = (kind, usual) =>
  orWayIn(kind, async (visit) => {
    if (visit.query.has("watch")) return watchScreen(kind, visit);
    return visit.query.has("entrant") ? entrantScreen(kind, visit) : usual(visit);
  });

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
openSession().then(
  () =>
    startRouter({
      "": homeScreen,
      new: teamsScreen,
      match: matchScreen,
      inbox: inboxScreen,
      lobby: lobbyScreen,
      history: historyScreen,
      player: playerScreen,
      replay: replayScreen,
      tournaments: (visit) => contestsScreen("tournament", visit),
      tournament: contestScreen("tournament", tournamentScreen),
      organise: (visit) =>
        visit.id ? organiseScreen(TOURNAMENT, visit) : newTournamentScreen(visit),
      ladders: (visit) => contestsScreen("ladder", visit),
      ladder: contestScreen("ladder", ladderScreen),
      "organise-ladder": (visit) =>
        visit.id ? organiseScreen(LADDER, visit) : newLadderScreen(visit),
      bots: botsScreen,
      bot: botScreen,
      settings: settingsScreen,
      "sign-in": signInScreen,
      account: tokenScreen,
      link: linkScreen,
      provider: providerScreen,
      authorize: consentScreen,
    }),
  (error) => fill(byId("screen"), h("p", "page", reasonFor(error))),
);
