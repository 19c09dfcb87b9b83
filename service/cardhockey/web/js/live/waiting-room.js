/** Before the start: friends arrive by the link and choose their seats. */

/** @import { SeatView } from "../api/types.js" */
/** @import { Feed } from "./feed.js" */
import { post } from "../api/http.js";
import { changeSettings, ensureAccount, session } from "../api/session.js";
import { castOf, sitterOf } from "../game/cast.js";
import { GAMES } from "../game/games.js";
import { botLevel, levelChooser } from "../game/levels.js";
import { TEAMS } from "../game/position.js";
import { count } from "../game/words.js";
import { go, reopen } from "../router.js";
import { openRules } from "../screens/rules.js";
import { avatar, flag } from "../ui/art.js";
import { button, hint, page, panel } from "../ui/controls.js";
import { h, redraw, set } from "../ui/dom.js";
import { field, textInput } from "../ui/fields.js";
import { announce, complain } from "../ui/notices.js";
import { sharePanel } from "../ui/share.js";

/** @param {Feed} feed */
export function waitingRoom(feed) {
  const { id, ruleset, turn_seconds, creator } = feed.view;
  const lineups = h("div", "lineups");
  const actions = h("div", "row");
  const hosting = creator !== null && creator === session.player;
  const name = textInput({
    value: session.settings.name,
    required: true,
    autocomplete: "nickname",
  });
  const saveName = async () =>
    name.value !== session.settings.name && changeSettings({ name: name.value });
  name.addEventListener("change", () => saveName().then(feed.refresh).catch(complain));

  /** @param {number} seat */
  async function sit(seat) {
    await saveName();
    await ensureAccount();
    if (castOf(feed.view).mine.length) await feed.ask("leave");
    await feed.ask("join", { seat });
  }

  /** @param {SeatView} seat */
  function chair(seat) {
    const sitter = sitterOf(seat);
    if (sitter) {
      const mine = seat.player?.id === session.player;
      return h(
        "li",
        `chair who ${mine ? "mine" : ""}`,
        avatar(sitter.avatar),
        h("bdi", {}, sitter.name),
        mine && h("span", "unseen", " (you)"),
      );
    }
    if (seat.invited && seat.invited.id !== session.player)
      return h("li", "chair open", hint("Kept for ", h("bdi", {}, seat.invited.name)));
    const take = button("Sit here", () => sit(seat.seat), {
      look: castOf(feed.view).mine.length ? "" : "primary",
    });
    return h("li", "chair open", set(take, { "aria-label": `Sit here, in seat ${seat.seat + 1}` }));
  }

  /** @param {string} action */
  const andLeave = (action) => async () => {
    await post(`${feed.path}/${action}`);
    go("#/lobby");
  };

  function draw() {
    const { seats, status } = feed.view;
    if (status !== "waiting") return void reopen();
    const { teams, mine } = castOf(feed.view);
    const invited = seats.some((seat) => seat.invited && seat.invited.id === session.player);
    redraw(lineups, [seats, session.player], () => {
      announce(
        `Waiting for ${count(seats.filter((seat) => !sitterOf(seat)).length, "more player")}.`,
      );
      return TEAMS.map((team) =>
        h(
          "div",
          { class: "lineup stack", "data-team": team },
          flag(teams[team].country),
          h("h3", {}, teams[team].name),
          h("ul", "stack", seats.filter((seat) => seat.team === team).map(chair)),
        ),
      );
    });
    redraw(actions, [mine.length, invited], () => [
      hosting &&
        button("Start with bots", () => feed.ask("fill", { bot: botLevel() }), { look: "primary" }),
      hosting && button("Cancel match", andLeave("cancel")),
      !hosting && mine.length > 0 && button("Leave", andLeave("leave")),
      invited && button("Decline", andLeave("decline")),
    ]);
  }
  feed.onChange = draw;

  const panels = [
    panel("Line-ups", lineups, field("Your name", name), hosting && levelChooser(), actions),
    panel("Invite friends", sharePanel(`#/match/${id}`)),
  ];
  const terms = `${GAMES[ruleset].name} game${turn_seconds ? `, ${turn_seconds} s a move` : ""}. Play starts when all four seats are taken.`;
  return set(
    page(
      "Take a seat",
      button("Rules", () => openRules(ruleset), { icon: "help", look: "small" }),
      hint(terms),
      h("div", "columns", hosting ? panels.toReversed() : panels),
    ),
    { onshown: draw },
  );
}
