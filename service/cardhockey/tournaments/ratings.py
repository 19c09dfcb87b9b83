"""Bradley-Terry ratings on the Elo scale, with 95% intervals.

One observation is a pair: two matches with sides swapped. Firth's correction keeps ratings finite
at a score of 100%. The intervals come from a sandwich estimate, which measures how much pairs
really vary, so they narrow by as much as mirrored deals and draws allow, and no more.
"""

from collections.abc import Mapping, Sequence
from math import log
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]

_ELO = 400 / log(10)
_SCORES = np.linspace(0, 1, 5)
_Z = 1.959964
# A faint pull toward zero, which matters only between groups that have not met yet.
_PULL = (_ELO / 2000) ** 2
# The weight, in even pairs, of the belief that pairs vary as two independent matches would, and of
# the belief that one pairing varies as the others do.
_PRIOR_PAIRS, _POOLED_PAIRS = 2.0, 10.0
_EVEN_VARIANCE = 0.125


class Rating(NamedTuple):
    rating: float
    low: float
    high: float


def rate(pairs: Mapping[tuple[str, str], Sequence[int]]) -> dict[str, Rating]:
    """Rate everyone with a complete pair. Each value counts the first's scores of 0 to 2 points."""
    played = {pairing: counts for pairing, counts in pairs.items() if any(counts)}
    places = {who: at for at, who in enumerate(sorted({who for two in played for who in two}))}
    if not places:
        return {}
    fit = _Fit(
        len(places),
        np.array([[places[first], places[second]] for first, second in played]),
        np.array(list(played.values()), dtype=float),
    )
    strengths = fit.strengths()
    ratings, margins = _ELO * strengths, _Z * _ELO * fit.errors(strengths)
    return {
        who: Rating(*(round(float(ratings[at] + side * margins[at]), 2) + 0 for side in (0, -1, 1)))
        for who, at in places.items()
    }


class _Fit:
    """The model over a list of pairings. Strengths are in log odds."""

    def __init__(self, size: int, pairings: NDArray[np.int_], counts: Array) -> None:
        self._size, self._counts = size, counts
        self._first, self._second = pairings.T
        self._matches, self._points = 2 * counts.sum(axis=1), 2 * counts @ _SCORES

    def strengths(self) -> Array:
        strengths = np.zeros(self._size)
        for _ in range(100):
            chance, _, leverage = self._linearise(strengths)
            surplus = self._points - self._matches * chance + leverage * (0.5 - chance)
            slope = self._spread(surplus) - _PULL * strengths
            # The correction adds `leverage` drawn matches, and they count in the curvature too.
            curvature = self._laplacian((self._matches + leverage) * chance * (1 - chance))
            step = np.linalg.solve(curvature + _PULL * np.eye(self._size), slope)
            longest = np.abs(step).max()
            strengths += step / max(1.0, longest / 2)
            if longest < 1e-6:
                break
        centred: Array = strengths - strengths.mean()
        return centred

    def errors(self, strengths: Array) -> Array:
        chance, inverse, leverage = self._linearise(strengths)
        pairs = self._matches / 2
        squares = (self._counts * (_SCORES - chance[:, None]) ** 2).sum(axis=1)
        expected = np.maximum(pairs - leverage, 0) * chance * (1 - chance) / 2
        prior, pooled = _PRIOR_PAIRS * _EVEN_VARIANCE, _POOLED_PAIRS * _EVEN_VARIANCE
        overall = (squares.sum() + prior) / (expected.sum() + prior)
        dispersion = (squares + pooled * overall) / (expected + pooled)

        noise = self._laplacian(dispersion * self._matches * chance * (1 - chance))
        centred = inverse - inverse.mean(axis=0)
        variances = (centred @ (noise + _PULL * np.eye(self._size)) * centred).sum(axis=1)
        errors: Array = np.sqrt(variances)
        return errors

    def _linearise(self, strengths: Array) -> tuple[Array, Array, Array]:
        """Each pairing's expected score, the inverse information, and each pairing's leverage."""
        first, second = self._first, self._second
        chance = 0.5 + 0.5 * np.tanh((strengths[first] - strengths[second]) / 2)
        weights = self._matches * chance * (1 - chance)
        inverse = np.linalg.inv(self._laplacian(weights) + _PULL * np.eye(self._size))
        spans = inverse[first, first] + inverse[second, second] - 2 * inverse[first, second]
        return chance, np.asarray(inverse, dtype=float), weights * spans

    def _spread(self, values: Array) -> Array:
        """Each pairing's value, added to its first entrant and taken from its second."""
        gains = np.bincount(self._first, values, self._size)
        return np.asarray(gains - np.bincount(self._second, values, self._size), dtype=float)

    def _laplacian(self, weights: Array) -> Array:
        cells = np.bincount(self._first * self._size + self._second, weights, self._size**2)
        links = cells.reshape(self._size, self._size)
        links = links + links.T
        return np.asarray(np.diag(links.sum(axis=1)) - links, dtype=float)
