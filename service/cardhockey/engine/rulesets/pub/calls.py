"""The call on a card in the pub game, where it leaves the puck, and who drinks."""

from typing import Literal, TypeAlias

from cardhockey.engine.cards import JACK, Card, rank_of
from cardhockey.engine.commands import Play
from cardhockey.engine.events import Event, card_played
from cardhockey.engine.rulesets.pub.board import PubBoard
from cardhockey.engine.rulesets.pub.events import DrinksOrdered, PuckMoved
from cardhockey.engine.seats import Team, opponents_of, team_of
from cardhockey.engine.state import Events

PubCall: TypeAlias = Literal["pass", "steal", "goal", "check", "rumble"]

# (drinks, shotguns) for each opponent
ROUNDS = {"pass": (1, 0), "steal": (1, 0), "goal": (2, 0), "check": (2, 0), "rumble": (0, 1)}


def play_card(board: PubBoard, play: Play, *, puck_lapses: bool) -> Events:
    team = team_of(play.seat)
    call = _call_on(board, play.card, team)
    events: list[Event] = [card_played(play.seat, play.card, call)]

    puck = board.puck
    if call in ("pass", "steal"):
        puck = team
    elif call or (puck_lapses and puck == team):
        puck = None
    if puck != board.puck:
        events.append(PuckMoved(puck))

    if call:
        events.append(DrinksOrdered(call, opponents_of(play.seat), board.skippy, *ROUNDS[call]))
    return tuple(events)


def _call_on(board: PubBoard, card: Card, team: Team) -> PubCall | None:
    if not board.ice:
        return None
    taking: PubCall = "pass" if board.puck in (None, team) else "steal"
    if rank_of(card) == JACK:
        return taking
    match board.run_after(card):
        case 2:
            return "goal" if board.puck == team else taking
        case 3:
            return "check"
        case 4:
            return "rumble"
    return None
