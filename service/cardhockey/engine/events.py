"""What has happened in a match, whatever its rule set.

Events are stored for good. A new field needs a default, and no field is ever renamed.
"""

from dataclasses import dataclass, field, fields
from functools import lru_cache
from typing import ClassVar, Literal, TypeAlias

from cardhockey.engine import commands
from cardhockey.engine.cards import Card, Cards
from cardhockey.engine.commands import (
    Abandonment,
    Command,
    Lineup,
    Move,
    Setup,
    Substitution,
    Visibility,
)
from cardhockey.engine.seats import Occupant, Score, Seat

Call: TypeAlias = Literal["goal", "block", "pass", "steal", "check", "rumble"]
Winner: TypeAlias = Literal["home", "away", "draw"]
Finish: TypeAlias = Literal["full_time", "sudden_death", "overtime_limit", "resignation", "forfeit"]
Hands: TypeAlias = tuple[Cards | None, Cards | None, Cards | None, Cards | None]


@dataclass(frozen=True, slots=True)
class Event:
    type: ClassVar[str]
    # Whether a move chosen before this event is out of date after it.
    moves_on: ClassVar[bool] = True

    def cause(self) -> Command | None:
        """The command whose first event this is, or None if it only follows from other events."""
        return None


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
class MatchCreated(Setup, Event):
    """The match and its terms. `seed` and `decks` are hidden."""

    type = "match_created"
    revision: int
    commitment: str

    def cause(self) -> Command:
        return commands.Create(**{term.name: getattr(self, term.name) for term in fields(Setup)})


@dataclass(frozen=True, slots=True)
class MatchBranched(Event):
    """The events so far were copied from match `source`. Play goes on with these seats."""

    type = "match_branched"
    source: str
    seats: Lineup
    creator: str | None = None
    turn_seconds: float | None = None
    visibility: Visibility = "unlisted"
    imported: bool = False

    def cause(self) -> Command:
        return commands.Branch(
            self.source, self.seats, self.creator, self.turn_seconds, self.visibility, self.imported
        )


@dataclass(frozen=True, slots=True)
class SeatFilled(Event):
    """A player or a bot took a seat."""

    type = "seat_filled"
    seat: Seat
    occupant: Occupant

    def cause(self) -> Command:
        return commands.TakeSeat(self.seat, self.occupant)


@dataclass(frozen=True, slots=True)
class SeatOpened(Event):
    """A player left a seat, or declined it, before the start."""

    type = "seat_opened"
    seat: Seat

    def cause(self) -> Command:
        return commands.OpenSeat(self.seat)


@dataclass(frozen=True, slots=True)
class SeatHandedOver(Event):
    """A bot plays for an absent player, who still owns the seat."""

    type = "seat_handed_over"
    moves_on = False
    seat: Seat
    bot: str

    def cause(self) -> Command:
        return commands.HandOver(self.seat, self.bot)


@dataclass(frozen=True, slots=True)
class SeatReclaimed(Event):
    """The seat's owner is back."""

    type = "seat_reclaimed"
    moves_on = False
    seat: Seat

    def cause(self) -> Command:
        return commands.Reclaim(self.seat)


@dataclass(frozen=True, slots=True)
class ClockRestarted(Event):
    """The service was down during this turn, so the seat has its full time again."""

    type = "clock_restarted"
    moves_on = False

    def cause(self) -> Command:
        return commands.RestartClock()


@dataclass(frozen=True, slots=True)
class PeriodStarted(Event):
    """A new deck and an empty table."""

    type = "period_started"
    period: int
    leader: Seat


@dataclass(frozen=True, slots=True)
class CardsDealt(Event):
    """Each seat got `size` cards. The hand of a seat that the viewer does not hold is null."""

    type = "cards_dealt"
    size: int
    hands: Hands


@dataclass(frozen=True, slots=True)
class CardPlayed(MoveMade):
    """A card and its call. `substitute` says why, if the move was made for the seat."""

    type = "card_played"
    card: Card
    call: Call | None = None

    def move(self) -> Move:
        return commands.Play(self.seat, self.card)


# There are few different cards played, and finding one again is quicker than making it.
card_played = lru_cache(maxsize=None, typed=True)(CardPlayed)


@dataclass(frozen=True, slots=True)
class PeriodEnded(Event):
    """All 52 cards were played. `score` is that of the match so far."""

    type = "period_ended"
    period: int
    score: Score


@dataclass(frozen=True, slots=True)
class TeamResigned(Event):
    """A seat gave the match up for its team."""

    type = "team_resigned"
    seat: Seat

    def cause(self) -> Command:
        return commands.Resign(self.seat)


@dataclass(frozen=True, slots=True)
class MatchFinished(Event):
    """The result. No event follows."""

    type = "match_finished"
    winner: Winner
    reason: Finish
    score: Score


@dataclass(frozen=True, slots=True)
class MatchAbandoned(Event):
    """The match ended without a result. No event follows."""

    type = "match_abandoned"
    reason: Abandonment

    def cause(self) -> Command:
        return commands.Abandon(self.reason)


COMMON_EVENTS: tuple[type[Event], ...] = (
    MatchCreated,
    MatchBranched,
    SeatFilled,
    SeatOpened,
    SeatHandedOver,
    SeatReclaimed,
    ClockRestarted,
    PeriodStarted,
    CardsDealt,
    CardPlayed,
    PeriodEnded,
    TeamResigned,
    MatchFinished,
    MatchAbandoned,
)
