"""What a contest's bots have cost so far, and so how long its other matches will take."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median
from typing import NamedTuple


class Cost(NamedTuple):
    """A worker's time, over this many seats of whole matches."""

    seconds: float
    seats: float


class Work(NamedTuple):
    """Matches, and the time that one worker would take over them, if that is known."""

    matches: float = 0
    seconds: float | None = 0.0

    @classmethod
    def of(cls, parts: Iterable["Work"]) -> "Work":
        matches, seconds = zip(cls(), *parts, strict=True)
        return cls(sum(matches), None if None in seconds else sum(seconds))


@dataclass(frozen=True)
class Costs:
    measured: Mapping[str, Cost] = field(default_factory=dict)  # by the occupant of a seat
    slow: Set[str] = frozenset()  # their matches are played apart, so that they hold up no other

    def of_seat(self, bot: str | None) -> float:
        """A bot that has not played yet is taken for a typical one."""
        cost = self.measured.get(bot or "")
        return cost.seconds / cost.seats if cost else self._typical

    def of_side(self, bot: str | None, matches: float, partner: str | None = None) -> Work:
        """One side of these matches, which is half of each."""
        seconds = matches * (self.of_seat(bot) + self.of_seat(partner or bot))
        return Work(matches / 2, seconds if self.measured or not matches else None)

    @cached_property
    def _typical(self) -> float:
        return median([each.seconds / each.seats for each in self.measured.values()] or [1.0])
