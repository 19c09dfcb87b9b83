"""What has happened in a match, whatever its rule set.

Events are stored for good. A new field needs a default, and no class or field is ever renamed.
An event that records a host's command inherits that command's fields.
"""

from dataclasses import dataclass, field, fields
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal, Self, TypeAlias

from cardhockey.engine import commands, plain
from cardhockey.engine.cards import Card, Cards
from cardhockey.engine.commands import Command, HostCommand, Move, Substitution
from cardhockey.engine.seats import Score, Seat
from cardhockey.text import snake_case

CALLS = ["goal"]  # which scores in every game. Registering a rule set adds its own
Call: TypeAlias = Annotated[str, plain.Words(CALLS)]
Winner: TypeAlias = Literal["home", "away", "draw"]
Finish: TypeAlias = Literal["full_time", "sudden_death", "overtime_limit", "resignation", "forfeit"]
Hands: TypeAlias = tuple[Cards | None, Cards | None, Cards | None, Cards | None]


@dataclass(frozen=True, slots=True)
class Event:
    type: ClassVar[str]  # unless it is set, `CardPlayed` has `card_played`
    # The names of the fields that everyone may see. Any other field is hidden, and so is the whole
    # of an event whose own class does not set this.
    shown: ClassVar[str]
    # Whether a move chosen before this event is out of date after it.
    moves_on: ClassVar[bool] = True

    def __init_subclass__(cls) -> None:
        cls.type = vars(cls).get("type") or snake_case(cls.__name__)

    @classmethod
    def of(cls, command: HostCommand, **more: Any) -> Self:
        """The event that records a host's command."""
        return cls(**{each.name: getattr(command, each.name) for each in fields(command)} | more)

    def cause(self) -> Command | None:
        """The command whose first event this is, or None if it only follows from other events."""
        return self if isinstance(self, HostCommand) else None


@dataclass(frozen=True, slots=True)
class MoveMade(Event):
    """The first event of a move that a substitute can make."""

    seat: Seat
    substitute: Substitution | None = field(default=None, kw_only=True)

    def move(self) -> Move:
        raise NotImplementedError

    def cause(self) -> Command:
        move = self.move()
        return commands.Substitute(move, self.substitute) if self.substitute else move


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchCreated(commands.Create, Event):
    """The match and its terms. `seed` and `decks` are hidden."""

    shown = """ruleset options scripted seats countries turn_seconds fault_limit visibility creator
        tournament rematch_of imported revision commitment"""
    revision: int
    commitment: str


@dataclass(frozen=True, slots=True)
class MatchBranched(commands.Branch, Event):
    """The events so far were copied from match `source`. Play goes on with these seats."""

    shown = "source seats creator turn_seconds visibility imported"


@dataclass(frozen=True, slots=True)
class SeatFilled(commands.TakeSeat, Event):
    """A player or a bot took a seat."""

    shown = "seat occupant"


@dataclass(frozen=True, slots=True)
class SeatOpened(commands.OpenSeat, Event):
    """A player left a seat, or declined it, before the start."""

    shown = "seat"


@dataclass(frozen=True, slots=True)
class SeatHandedOver(commands.HandOver, Event):
    """A bot plays for an absent player, who still owns the seat."""

    shown = "seat bot"
    moves_on = False


@dataclass(frozen=True, slots=True)
class SeatReclaimed(commands.Reclaim, Event):
    """The seat's owner is back."""

    shown = "seat"
    moves_on = False


@dataclass(frozen=True, slots=True)
class ClockRestarted(commands.RestartClock, Event):
    """The service was down during this turn. The seat has `seconds` left, or all if null."""

    shown = "seconds"
    moves_on = False


@dataclass(frozen=True, slots=True)
class PeriodStarted(Event):
    """A new deck and an empty table."""

    shown = "period leader"
    period: int
    leader: Seat


@dataclass(frozen=True, slots=True)
class CardsDealt(Event):
    """Each seat got `size` cards. The hand of a seat that the viewer does not hold is null."""

    shown = "size"  # and `redact` gives each viewer their own hands
    size: int
    hands: Hands


@dataclass(frozen=True, slots=True)
class CardPlayed(MoveMade):
    """A card and its call. `substitute` says why, if the move was made for the seat."""

    shown = "seat substitute card call"
    card: Card
    call: Call | None = None

    def move(self) -> Move:
        return commands.Play(self.seat, self.card)


# There are few different cards played, and finding one again is quicker than making it.
card_played = lru_cache(maxsize=None, typed=True)(CardPlayed)


@dataclass(frozen=True, slots=True)
class PeriodEnded(Event):
    """All 52 cards were played. `score` is that of the match so far."""

    shown = "period score"
    period: int
    score: Score


@dataclass(frozen=True, slots=True)
class TeamResigned(Event):
    """A seat gave the match up for its team."""

    shown = "seat"
    seat: Seat

    def cause(self) -> Command:
        return commands.Resign(self.seat)


@dataclass(frozen=True, slots=True)
class MatchFinished(Event):
    """The result. No event follows."""

    shown = "winner reason score"
    winner: Winner
    reason: Finish
    score: Score


@dataclass(frozen=True, slots=True)
class MatchAbandoned(commands.Abandon, Event):
    """The match ended without a result. No event follows."""

    shown = "reason"


_ABOVE: list[Any] = [each for each in globals().values() if isinstance(each, type)]
# `Hidden` is not among them, since it is never stored.
COMMON_EVENTS: dict[str, type[Event]] = {it.type: it for it in _ABOVE if hasattr(it, "shown")}


@dataclass(frozen=True, slots=True)
class Hidden(Event):
    """An event that is not shown. It stands in its place, so that versions have no gaps."""

    shown = ""
