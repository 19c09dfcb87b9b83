"""Adding up matches."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import sqrt
from operator import add, sub
from typing import Any, NamedTuple, TypeAlias

from cardhockey.engine import Score, Team
from cardhockey.engine.events import Finish, Winner
from cardhockey.ids import Entrant

# How many pairs gave a pairing's first entrant 0, ½, 1, 1½ and 2 points.
PairCounts: TypeAlias = tuple[int, int, int, int, int]

NO_PAIRS: PairCounts = (0, 0, 0, 0, 0)


def pair_counts(counts: list[int]) -> PairCounts:
    return counts[0], counts[1], counts[2], counts[3], counts[4]


class Outcome(NamedTuple):
    winner: Winner | None  # None if both sides forfeited
    reason: Finish
    score: Score
    walkover: bool = False

    def half_points(self, team: Team) -> int:
        return 1 if self.winner == "draw" else 2 * (self.winner == team)


class Rating(NamedTuple):
    """In Elo, with its interval."""

    rating: float
    low: float
    high: float


def interval(rated: Sequence[Any] | None) -> tuple[float | None, float | None, float | None]:
    """The rating and its bounds, which come first in every kind of rating, or three nulls."""
    return (rated[0], rated[1], rated[2]) if rated else (None, None, None)


class Share(NamedTuple):
    """Of the points in some matches, from 0 to 1, with its 95% interval."""

    score: float | None = None
    low: float | None = None
    high: float | None = None
    matches: int = 0


def share_of(counts: PairCounts) -> Share:
    """Wilson's interval, narrowed by as much as pairs vary less than two matches apart would."""
    if not (pairs := sum(counts)):
        return Share()
    score = sum(points * count for points, count in enumerate(counts)) / 4 / pairs
    found = sum(count * (points / 4 - score) ** 2 for points, count in enumerate(counts))
    expected = pairs * score * (1 - score) / 2
    width = 1.96**2 / (2 * pairs) * (found + 1) / (expected + 1)  # a few pairs show little of it
    margin = sqrt(width * score * (1 - score) + width**2 / 4)
    low, high = (abs(score + width / 2 + side) / (1 + width) for side in (-margin, margin))
    return Share(round(score, 3), round(low, 3), round(high, 3), 2 * pairs)


class Tally(NamedTuple):
    """Some matches, from one entrant's side. Forfeits and resignations are among the losses."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    goals_for: int = 0
    goals_against: int = 0
    forfeits: int = 0
    forfeit_wins: int = 0
    resignations: int = 0
    resignation_wins: int = 0
    double_forfeits: int = 0  # among the forfeits, and the opponent's too

    @classmethod
    def of(cls, outcome: Outcome, team: Team) -> "Tally":
        if outcome.winner is None:
            return cls(losses=1, forfeits=1, double_forfeits=1)
        won, lost = int(outcome.winner == "home"), int(outcome.winner == "away")
        forfeit, resigned = outcome.reason == "forfeit", outcome.reason == "resignation"
        given_up = (lost * forfeit, won * forfeit, lost * resigned, won * resigned)
        home = cls(won, 1 - won - lost, lost, *outcome.score, *given_up)
        return home if team == "home" else home.reversed()

    @classmethod
    def total(cls, tallies: Iterable["Tally"]) -> "Tally":
        return cls(*map(sum, zip(*tallies, strict=True)))

    def plus(self, other: "Tally") -> "Tally":
        return Tally._make(map(add, self, other))

    def minus(self, other: "Tally") -> "Tally":
        return Tally._make(map(sub, self, other))

    def reversed(self) -> "Tally":
        """The same matches from the opponent's side."""
        both = self.double_forfeits
        return Tally(
            self.losses - both,
            self.draws,
            self.wins + both,
            self.goals_against,
            self.goals_for,
            self.forfeit_wins + both,
            self.forfeits - both,
            self.resignation_wins,
            self.resignations,
            both,
        )

    @property
    def matches(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    @property
    def given_up(self) -> int:
        return self.forfeits + self.resignations

    @property
    def goal_difference(self) -> int:
        return self.goals_for - self.goals_against


def crosstable(
    tallies: Iterable[tuple[Entrant, Entrant, Tally]],
) -> dict[tuple[Entrant, Entrant], Tally]:
    """Each entrant's matches against each opponent, from tallies that are the first's."""
    cells: dict[tuple[Entrant, Entrant], Tally] = {}
    reverse = cache(Tally.reversed)  # in a large field, most pairings have a tally like another's
    for first, second, tally in tallies:
        earlier = cells.get((first, second))
        total = earlier.plus(tally) if earlier else tally
        cells[first, second], cells[second, first] = total, reverse(total)
    return cells
