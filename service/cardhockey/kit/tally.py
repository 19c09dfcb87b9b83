"""A duel's result so far, in constant memory.

A deal played from both sides is one observation: its two matches are not independent, and luck
that they share cancels out.

The interval for goals is Student's t. The one for the score first adds 1.92 won and 1.92 lost pairs
of matches, as the Agresti-Coull interval does, so that a few wins are not taken for certainty.
"""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import NamedTuple

from cardhockey.engine import Match, Seat, team_of
from cardhockey.engine.seats import TEAMS
from cardhockey.runners.sandbox.budget import Usage

_Z = NormalDist().inv_cdf(0.975)
# Student's t at 97.5% for 1 to 4 degrees of freedom. Beyond them a series is within 0.1%.
_FEW_DEGREES = (12.706, 4.303, 3.182, 2.776)


class Estimate(NamedTuple):
    """A mean with its 95% interval. One pair alone gives no interval for goals."""

    mean: float
    low: float | None
    high: float | None


class Outcome(NamedTuple):
    """How a match ended for one team. After a forfeit, the points need not follow the goals."""

    points: float
    margin: int


@dataclass
class MoveStats:
    """How one bot behaved."""

    moves: int = 0
    seconds: float = 0.0
    slowest: float = 0.0
    faults: Counter[str] = field(default_factory=Counter)
    forfeits: int = 0
    first_fault: str | None = None
    usage: Usage = field(default_factory=Usage)

    def merge(self, later: "MoveStats") -> None:
        self.moves += later.moves
        self.seconds += later.seconds
        self.slowest = max(self.slowest, later.slowest)
        self.faults += later.faults
        self.forfeits += later.forfeits
        self.first_fault = self.first_fault or later.first_fault
        self.usage.merge(later.usage)


@dataclass
class Tally:
    """Everything is counted from the first bot's side."""

    outcomes: Counter[float] = field(default_factory=Counter)  # matches by points: 1, 0.5 or 0
    pair_points: Counter[float] = field(default_factory=Counter)  # pairs by mean points
    pair_margins: Counter[float] = field(default_factory=Counter)  # pairs by mean goal difference
    stats: tuple[MoveStats, MoveStats] = field(default_factory=lambda: (MoveStats(), MoveStats()))

    @property
    def matches(self) -> int:
        return self.outcomes.total()

    def add_pair(self, at_home: Outcome, away: Outcome) -> None:
        self.outcomes.update((at_home.points, away.points))
        self.pair_points[(at_home.points + away.points) / 2] += 1
        self.pair_margins[(at_home.margin + away.margin) / 2] += 1

    def merge(self, later: "Tally") -> None:
        self.outcomes += later.outcomes
        self.pair_points += later.pair_points
        self.pair_margins += later.pair_margins
        for own, more in zip(self.stats, later.stats, strict=True):
            own.merge(more)

    @property
    def score(self) -> Estimate:
        """The share of points, with a draw as half."""
        padded: dict[float, float] = dict(self.pair_points)
        for extreme in (0.0, 1.0):
            padded[extreme] = padded.get(extreme, 0) + _Z**2 / 2
        pairs, centre, squares = _moments(padded)
        reach = _Z * math.sqrt(squares) / pairs
        mean = _moments(self.pair_points)[1]
        return Estimate(mean, max(centre - reach, 0.0), min(centre + reach, 1.0))

    @property
    def goal_difference(self) -> Estimate:
        """Goals for less goals against, for one match, with Student's interval."""
        pairs, mean, squares = _moments(self.pair_margins)
        if pairs < 2:
            return Estimate(mean, None, None)
        reach = _student(int(pairs) - 1) * math.sqrt(squares / (pairs - 1) / pairs)
        return Estimate(mean, mean - reach, mean + reach)


def outcome_for(match: Match, seat: Seat) -> Outcome:
    (home, away), team = match.score, team_of(seat)
    points = float(match.winner == team) if match.winner in TEAMS else 0.5
    return Outcome(points, home - away if team == "home" else away - home)


def _moments(weights: Mapping[float, float]) -> tuple[float, float, float]:
    """The count, the mean, and the sum of squared distances from it."""
    count = math.fsum(weights.values())
    mean = math.fsum(value * weight for value, weight in weights.items()) / count
    return count, mean, math.fsum((value - mean) ** 2 * weight for value, weight in weights.items())


def _student(degrees: int) -> float:
    if degrees <= len(_FEW_DEGREES):
        return _FEW_DEGREES[degrees - 1]
    z = _Z
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / float(degrees**power) for power, term in enumerate(terms, 1))
