"""What a seat may do, and what happens, only in the pub game."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from cardhockey.engine.cards import DECK, Cards
from cardhockey.engine.commands import Command, Move
from cardhockey.engine.events import Event, MoveMade
from cardhockey.engine.seats import Seat, Team


@dataclass(frozen=True, slots=True)
class Deal(Move):
    """As the dealer, deal this many cards to each seat."""

    type = "deal"
    size: int = field(metadata={"limits": (4, 5)})


@dataclass(frozen=True, slots=True)
class CleanIce(Move):
    """Sweep all but the top card off the ice, or only `cards`."""

    type = "clean_ice"
    cards: Cards | None = field(
        default=None,
        metadata={
            "description": "The cards to sweep. The default is all but the top one.",
            "limits": (1, len(DECK)),
        },
    )


Occasion: TypeAlias = Literal[
    "pass", "steal", "goal", "check", "rumble", "dirty_ice", "touched_ice"
]


@dataclass(frozen=True, slots=True)
class SizeChosen(MoveMade):
    """The dealer chose the size of the next hand."""

    shown = "seat substitute size"
    size: int

    def move(self) -> Move:
        return Deal(self.seat, self.size)


@dataclass(frozen=True, slots=True)
class PuckMoved(Event):
    """A team took the puck, or it came loose (null)."""

    shown = "puck"
    moves_on = False
    puck: Team | None


@dataclass(frozen=True, slots=True)
class DrinksOrdered(Event):
    """Each of `seats` drinks or shotguns this many. Skippy, seat `fetched_by`, brings them."""

    shown = "reason seats fetched_by drinks shotguns"
    moves_on = False
    reason: Occasion
    seats: tuple[Seat, ...]
    fetched_by: Seat
    drinks: int = 0
    shotguns: int = 0


@dataclass(frozen=True, slots=True)
class IceCleaned(MoveMade):
    """Skippy swept these cards off the ice."""

    shown = "seat substitute cards"
    moves_on = False
    cards: Cards

    def move(self) -> Move:
        return CleanIce(self.seat, self.cards)


@dataclass(frozen=True, slots=True)
class IceLeftDirty(Event):
    """Skippy had left these cards on the ice at the deal. They are swept now."""

    shown = "seat cards"
    seat: Seat
    cards: Cards


@dataclass(frozen=True, slots=True)
class IceTouched(Event):
    """A seat other than Skippy touched the ice, which stays as it is."""

    shown = "seat"
    moves_on = False
    seat: Seat

    def cause(self) -> Command:
        return CleanIce(self.seat)


PUB_EVENTS = (SizeChosen, PuckMoved, DrinksOrdered, IceCleaned, IceLeftDirty, IceTouched)
