"""A third game, in one file: a single period in which aces score, and each seat may shout once.

Importing this registers it for good, so only a process of its own may do so.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from cardhockey.engine import DECK, Card, Move, Refusal, rank_of
from cardhockey.engine.events import CardPlayed, Event, MoveMade, PeriodStarted
from cardhockey.engine.rulesets import register
from cardhockey.engine.seats import at_seat
from cardhockey.engine.state import Ruleset


@dataclass(frozen=True, slots=True)
class Shout(Move):
    """Shout "Car!"."""

    type = "shout"
    loudness: int = field(metadata={"limits": (1, 3)})


@dataclass(frozen=True, slots=True)
class Shouted(MoveMade):
    """A seat warned the others of a car."""

    type = "shouted"
    shown = "seat substitute loudness"
    loudness: int
    dropped: Card | None = None  # not shown

    def move(self):
        return Shout(self.seat, self.loudness)


@dataclass(frozen=True, slots=True)
class DriverPeeked(Event):
    """The driver saw a card. This event is not shown."""

    type = "driver_peeked"
    card: Card


class Hoarse(Refusal):
    """The seat has shouted already."""

    code = "hoarse"


class StreetBoard(NamedTuple):
    shouted: tuple[bool, ...] = (False,) * 4
    match_rank: str | None = "A"
    peeked: Card | None = None  # not shown


class Street(Ruleset):
    id = "street"
    name = "Street"
    revision = 1
    moves = (Shout,)
    events = (Shouted, DriverPeeked)
    refusals = (Hoarse,)
    calls = ("goal", "dribble")
    new_board = StreetBoard()
    per_seat = ("shouted",)
    shown = "shouted match_rank"

    def start_period(self, match, period):
        return PeriodStarted(period, 0), match.deal(period, 0, 13)

    def play(self, match, play):
        return (
            CardPlayed(play.seat, play.card, {"A": "goal", "2": "dribble"}.get(rank_of(play.card))),
        )

    def other_moves(self, match, seat):
        return (Shout(seat, 2),) if seat == match.turn and not match.board.shouted[seat] else ()

    def decide(self, match, move):
        if match.board.shouted[move.seat]:
            raise Hoarse("One shout is all that you have.")
        card = next(iter(match.hands[move.seat]), None)
        return Shouted(move.seat, move.loudness, card), *([DriverPeeked(card)] if card else [])

    def result(self, match):
        over = len(match.played) == len(DECK)
        return (match.score.leader or "draw", "full_time") if over else None

    def evolve(self, board, event):
        match event:
            case Shouted(seat=seat):
                return board._replace(shouted=at_seat(board.shouted, seat, True))
            case DriverPeeked(card=card):
                return board._replace(peeked=card)
        return board


register(Street())
