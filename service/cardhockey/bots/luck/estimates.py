"""Numbers that come from sampling, with their error."""

from collections.abc import Iterable
from math import fsum, sqrt
from typing import NamedTuple

_STANDARD_ERRORS = 1.96


class Estimate(NamedTuple):
    goals: float = 0.0
    variance: float = 0.0

    def times(self, factor: float) -> "Estimate":
        return Estimate(self.goals * factor, self.variance * factor * factor)

    @property
    def error(self) -> float:
        """Half the width of the 95% interval."""
        return _STANDARD_ERRORS * sqrt(self.variance)


def total(estimates: Iterable[Estimate]) -> Estimate:
    """Of estimates that were sampled independently."""
    terms = list(estimates)
    return Estimate(fsum(each.goals for each in terms), fsum(each.variance for each in terms))
