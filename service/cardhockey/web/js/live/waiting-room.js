/** Before the start: friends arrive by the link and choose their seats. */

/** @import { SeatView } from "../api/types.js" */
/** @import { Feed } from "./feed.js" */
import { post } from "../api/http.js";
import { ensureAccount, session } from "../api/session.js";
import { lineupOf, isInvited, isOpen, occupantOf } from "../game/lineup.js";
import { GAMES } from "../game/games.js";
import { botLevel, levelChooser } from "../game/levels.js";
import { TEAMS } from "../game/position.js";
import { count } from "../game/words.js";
import { duration } from "../refusals/sentences.js";
import { go, reopen } from "../router.js";
import { NameField } from "../screens/name-field.js";
import { openRules } from "../screens/rules.js";
import { avatar, flag } from "../ui/art.js";
import { button, hint, page, panel } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { h, redraw, set } from "../ui/dom.js";
import { announce, toast } from "../ui/notices.js";
import { sharePanel } from "../ui/share.js";
import { AbsenceWatch } from "./absence.js";
import { openInviteDialog } from "./invite.js";

/** @param {Feed} feed */
export function waitingRoom(feed) {
  const { id, ruleset, turn_seconds, creator } = feed.view;
  const lineups = h("div", "lineups");
  const actions = h("div", "row");
  const aboutHost = h("p", { class: "hint", role: "status" });
  const hosting = creator !== null && creator === session.player;
  const name = new NameField("Your name", feed.signal);
  const watch = new AbsenceWatch(feed, drawActions);
  let before = feed.view.seats;
  /** @type {number | null} */
  let freed = null;

  /** @param {number} seat */
  async function sit(seat) {
    await name.save();
    await ensureAccount();
    await feed.ask("change-seat", { seat });
  }

  /** @param {SeatView} seat */
  function chair(seat) {
    const occupant = occupantOf(seat);
    if (occupant) {
      const mine = seat.player?.id === session.player;
      return h(
        "li",
        `chair who ${mine ? "mine" : ""}`,
        avatar(occupant.avatar),
        h("bdi", {}, occupant.name),
        mine && h("span", "unseen", " (you)"),
      );
    }
    if (seat.invited && seat.invited.id !== session.player)
      return h("li", "chair open", hint("Kept for ", h("bdi", {}, seat.invited.name)));
    const meant = seat.invited || !(lineupOf(feed.view).mine.length || isInvited(feed.view));
    const take = button("Sit here", () => sit(seat.seat), { look: meant ? "primary" : "" });
    return h("li", "chair open", set(take, { "aria-label": `Sit here, in seat ${seat.seat + 1}` }));
  }

  /** @param {string} action */
  const andLeave = (action) => async () => {
    await post(`${feed.path}/${action}`);
    go("#/lobby");
  };

  async function cancel() {
    const others = feed.view.seats.flatMap(({ player, invited }) => player ?? invited ?? []);
    const names = new Set(others.filter((it) => it.id !== session.player).map((it) => it.name));
    const whom = names.size ? `for you and for ${[...names].join(", ")}` : "before anyone has come";
    const consequence = `This closes the table ${whom}. Nobody can join by its link again.`;
    if (await confirmed("Cancel the match?", consequence, "Cancel it")) await andLeave("cancel")();
  }

  function noteDeclines() {
    const { seats } = feed.view;
    for (const { seat, invited } of before) {
      if (
        invited &&
        isOpen(seats[seat]) &&
        seats.every(({ player }) => player?.id !== invited.id)
      ) {
        freed = seat;
        if (invited.id !== session.player) toast(`${invited.name} is not coming.`);
      }
    }
    before = seats;
  }

  function drawLineups() {
    const { seats } = feed.view;
    const { teams } = lineupOf(feed.view);
    redraw(lineups, [seats, session.player], () => {
      announce(
        `Waiting for ${count(seats.filter((seat) => !occupantOf(seat)).length, "more player")}.`,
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
  }

  function drawActions() {
    const seated = lineupOf(feed.view).mine.length > 0;
    const invited = isInvited(feed.view);
    const host = seated ? watch.absence : null;
    const inCharge = hosting || host?.may_end;
    redraw(actions, [seated, invited, inCharge], () => [
      inCharge &&
        button("Start with bots", () => feed.ask("fill", { bot: botLevel() }), { look: "primary" }),
      hosting && button("Invite a player", () => openInviteDialog(feed, freed)),
      inCharge && button("Cancel match", cancel),
      !hosting && seated && button("Leave", andLeave("leave")),
      invited && button("Decline", andLeave("decline")),
    ]);
    redraw(aboutHost, host, () => {
      if (!host) return null;
      return host.may_end
        ? "The host has gone, so you can start or cancel the match."
        : `If the host is gone for ${duration(host.end_seconds)}, you can start or cancel the match.`;
    });
  }

  function draw() {
    if (feed.view.status !== "waiting") return void reopen();
    noteDeclines();
    drawLineups();
    drawActions();
  }
  feed.onChange = draw;

  // A host shares the link and then starts. A guest's first business is a seat.
  const seating = panel(
    "Line-ups",
    name.element,
    lineups,
    hosting ? levelChooser() : [actions, aboutHost],
  );
  const sharing = panel("Invite friends", sharePanel(`#/match/${id}`));
  const terms = `${GAMES[ruleset].name} game${turn_seconds ? `, ${turn_seconds} s a move` : ""}. Play starts when all four seats are taken.`;
  return set(
    page(
      "Take a seat",
      button("Rules", () => openRules(ruleset), { icon: "help", look: "small" }),
      hint(terms),
      hosting && actions,
      h("div", "columns", hosting ? [sharing, seating] : [seating, sharing]),
    ),
    { onshown: draw },
  );
}
