"""What an analysis says about luck and skill. docs/luck.md explains each part."""

from typing import NamedTuple

from cardhockey.engine import Seat


class MarginError(NamedTuple):
    """How far sampling may have moved each part, in goals, 19 times in 20."""

    deal: float
    decisions: float
    remainder: float


class SeatMargin(NamedTuple):
    """The goals that a seat's choices gained for its own team, against a card counter's."""

    seat: Seat
    decisions: float
    error: float


class PeriodMargin(NamedTuple):
    """The parts of home's goals less away's in one period."""

    period: int
    seating: float
    deal: float
    decisions: float
    remainder: float
    error: MarginError


class Margin(NamedTuple):
    """Home's goals less away's, in four parts that add up to it."""

    seating: float
    deal: float
    decisions: float
    remainder: float
    error: MarginError
    seats: tuple[SeatMargin, ...]
    periods: tuple[PeriodMargin, ...]


class Chance(NamedTuple):
    """How likely each result was after a card, to someone who saw all four hands."""

    version: int  # of the card_played event
    home: float
    away: float
    draw: float
