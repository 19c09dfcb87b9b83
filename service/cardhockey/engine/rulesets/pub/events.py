"""What happens only in the pub game."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from cardhockey.engine.cards import Cards
from cardhockey.engine.commands import Command, Move
from cardhockey.engine.events import Event, MoveMade
from cardhockey.engine.rulesets.pub.moves import CleanIce, Deal
from cardhockey.engine.seats import Seat, Team

Occasion: TypeAlias = Literal[
    "pass", "steal", "goal", "check", "rumble", "dirty_ice", "touched_ice"
]


@dataclass(frozen=True, slots=True)
class SizeChosen(MoveMade):
    """The dealer chose the size of the next hand."""

    type = "size_chosen"
    shown = "seat substitute size"
    size: int

    def move(self) -> Move:
        return Deal(self.seat, self.size)


@dataclass(frozen=True, slots=True)
class PuckMoved(Event):
    """A team took the puck, or it came loose (null)."""

    type = "puck_moved"
    shown = "puck"
    moves_on = False
    puck: Team | None


@dataclass(frozen=True, slots=True)
class DrinksOrdered(Event):
    """Each of `seats` drinks or shotguns this many. Skippy, seat `fetched_by`, brings them."""

    type = "drinks_ordered"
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

    type = "ice_cleaned"
    shown = "seat substitute cards"
    moves_on = False
    cards: Cards

    def move(self) -> Move:
        return CleanIce(self.seat, self.cards)


@dataclass(frozen=True, slots=True)
class IceLeftDirty(Event):
    """Skippy had left these cards on the ice at the deal. They are swept now."""

    type = "ice_left_dirty"
    shown = "seat cards"
    seat: Seat
    cards: Cards


@dataclass(frozen=True, slots=True)
class IceTouched(Event):
    """A seat other than Skippy touched the ice, which stays as it is."""

    type = "ice_touched"
    shown = "seat"
    moves_on = False
    seat: Seat

    def cause(self) -> Command:
        return CleanIce(self.seat)


PUB_EVENTS = (SizeChosen, PuckMoved, DrinksOrdered, IceCleaned, IceLeftDirty, IceTouched)
