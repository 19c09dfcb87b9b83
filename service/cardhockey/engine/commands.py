"""What can be asked of a match. Moves are a seat's; the other commands are the host's."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal, TypeAlias

from cardhockey.engine.cards import Card, Cards
from cardhockey.engine.deals import check_deck
from cardhockey.engine.seats import Countries, Occupant, Seat

Visibility: TypeAlias = Literal["unlisted", "public", "private"]  # the last only by a contest
# Why a move was made for a seat instead of by it. All but `stand_in` are faults.
Substitution: TypeAlias = Literal["timeout", "crash", "illegal_move", "stand_in"]
Abandonment: TypeAlias = Literal["cancelled", "idle"]
MAX_DECKS = 13  # the most periods that a match can have
Deck: TypeAlias = Annotated[Cards, check_deck]
Lineup: TypeAlias = tuple[Occupant, Occupant, Occupant, Occupant]


@dataclass(frozen=True, slots=True)
class Move:
    """What a seat does. Every game has `Play` and `Resign`, and a rule set may add others.

    A field's metadata may give the API its `description`, and the `limits` of its value or length.
    """

    type: ClassVar[str]
    seat: Seat


@dataclass(frozen=True, slots=True)
class Play(Move):
    """Play a card from the hand."""

    type = "play"
    card: Card


@dataclass(frozen=True, slots=True)
class Resign(Move):
    """Give the match up for the team."""

    type = "resign"


@dataclass(frozen=True, slots=True, kw_only=True)
class Create:
    """Begin a match on these terms. It needs a `seed`: the engine draws no random numbers."""

    ruleset: str = "classic"
    options: Mapping[str, bool] = field(default_factory=dict)
    seed: str | None = None
    decks: tuple[Deck, ...] | None = None  # these replace the first periods' shuffles
    scripted: bool = False
    seats: Lineup = ("guest:South", "guest:West", "guest:North", "guest:East")
    countries: Countries = Countries()  # noqa: RUF009 (immutable)
    turn_seconds: float | None = None
    fault_limit: int | None = None  # this many faults by one team forfeit the match
    visibility: Visibility = "unlisted"
    creator: str | None = None
    tournament: str | None = None
    rematch_of: str | None = None
    imported: bool = False
    metadata: str | None = None  # a client's own JSON, which the rules never read
    ladder: str | None = None


@dataclass(frozen=True, slots=True)
class Branch:
    """Carry on from this position as a new, scripted match with these seats."""

    source: str
    seats: Lineup
    creator: str | None = None
    turn_seconds: float | None = None
    visibility: Visibility = "unlisted"
    imported: bool = False
    metadata: str | None = None


@dataclass(frozen=True, slots=True)
class TakeSeat:
    seat: Seat
    occupant: Occupant


@dataclass(frozen=True, slots=True)
class OpenSeat:
    seat: Seat


@dataclass(frozen=True, slots=True)
class HandOver:
    seat: Seat
    bot: str


@dataclass(frozen=True, slots=True)
class Reclaim:
    seat: Seat


@dataclass(frozen=True, slots=True)
class Substitute:
    """Make a move on a seat's behalf, and record why."""

    move: Move
    reason: Substitution


@dataclass(frozen=True, slots=True)
class RestartClock:
    seconds: float | None = None


@dataclass(frozen=True, slots=True)
class Abandon:
    reason: Abandonment


Seating: TypeAlias = TakeSeat | OpenSeat | HandOver | Reclaim
HostCommand: TypeAlias = Seating | Create | Branch | RestartClock | Abandon
Command: TypeAlias = Move | Substitute | HostCommand
