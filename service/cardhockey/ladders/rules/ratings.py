"""A ladder's ratings: the tournaments' fit, measured from an anchor, for thousands of versions.

The fit is that of a round robin. Up to 250 versions the intervals are worked out in full. Past
that, the 200 that have played most are treated singly and the rest in 50 bands of strength, which
changes an interval's width by a few percent at most.
"""

from math import hypot
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardhockey.contests.rules.ratings import FAINT_PULL, Array, Model, Pairs, fit, in_elo, tabulate

# The versions that have played most are a group each. The rest share this many bands of strength.
_ALONE, _BANDS = 200, 50
_ROUGH_STEPS = 6
_DAMPING = 0.8  # or two versions that mostly met each other would overshoot in turn


class Rating(NamedTuple):
    """In Elo above the anchor, with its 95% interval."""

    rating: float
    low: float
    high: float
    # The margin that would be left if its opponents' ratings were exact. The rest of the interval
    # is doubt about the scale, which moves neighbours together.
    own_margin: float = 0.0


def told_apart(higher: Rating, lower: Rating) -> bool:
    """Whether the gap between two neighbours is more than luck would give 95% of the time."""
    one, other = higher.high - higher.rating, lower.high - lower.rating
    margin = hypot(higher.own_margin, lower.own_margin)
    # Whatever the two errors share, the gap's lies between their difference and their sum.
    return higher.rating - lower.rating > min(max(margin, abs(one - other)), one + other)


def rate(pairs: Pairs, anchor: str) -> dict[str, Rating]:
    """Rate everyone with a complete pair. The anchor is 0, and until it has played nobody is rated.

    Pass the results of replaced versions too: they still say how strong their opponents are.
    """
    versions, pairings, counts = tabulate(pairs)
    if anchor not in versions:
        return {}
    zero = versions.index(anchor)
    order = np.lexsort(pairings.T)  # so that not even rounding depends on the order of play
    pairings, counts = pairings[order], counts[order]
    played = np.bincount(pairings.ravel(), counts.sum(axis=1).repeat(2)).astype(float)
    played[zero] = np.inf  # so that it is never in a band
    strengths = np.zeros(len(versions))
    if len(versions) > _ALONE + _BANDS:  # bands of strength need a first idea of the strengths
        rough = _GroupedModel(_groups(played, strengths), pairings, counts)
        strengths = fit(rough, steps=_ROUGH_STEPS).strengths
    model = _GroupedModel(_groups(played, strengths), pairings, counts)
    strengths, curvature, noise = fit(model, strengths)
    ratings = in_elo(strengths - strengths[zero], model.variances_from(zero, curvature, noise))
    own = in_elo(np.zeros(model.size), model.total(noise) / model.total(curvature) ** 2)
    return {
        version: Rating(*rating, around_zero.high)
        for version, rating, around_zero in zip(versions, ratings, own, strict=True)
    }


def _groups(played: Array, strengths: Array) -> NDArray[np.int_]:
    """Each version's group, numbered from zero."""
    groups = np.arange(len(played))
    if len(played) > _ALONE + _BANDS:
        alone, banded = np.split(np.argsort(-played, kind="stable"), [_ALONE])
        banded = banded[np.argsort(strengths[banded], kind="stable")]
        groups[alone] = np.arange(_ALONE)
        groups[banded] = _ALONE + np.arange(len(banded)) * _BANDS // len(banded)
    return groups


class _GroupedModel(Model):
    """The model with matrices over groups of versions, so that its cost follows the pairings.

    A version's error is taken to be its group's, which is solved in full, plus its own within the
    group, which follows from its pairings alone. Where each version is a group, this is exact.
    """

    def __init__(self, groups: NDArray[np.int_], pairings: NDArray[np.int_], counts: Array) -> None:
        super().__init__(len(groups), pairings, counts)
        self._groups, self._sizes = groups, np.bincount(groups)
        self._between_groups = Model(len(self._sizes), groups[pairings], counts)

    def total(self, weights: Array) -> Array:
        """The information about each version."""
        return self._gather(weights, weights) + FAINT_PULL

    def information(self, weights: Array, pull: float) -> Array:
        pulls = np.diag(pull * self._sizes)
        return np.asarray(self._between_groups.information(weights, 0) + pulls, dtype=float)

    def spans(self, weights: Array, inverse: Array) -> Array:
        within = self._within_groups(weights, weights)
        between = self._between_groups.spans(weights, inverse)
        return np.asarray(between + within[self.first] + within[self.second], dtype=float)

    def step(self, weights: Array, slope: Array) -> Array:
        """A two-grid step: move whole groups, then each version by the slope that is left."""
        information = self.information(weights, FAINT_PULL)
        moves = np.linalg.solve(information, np.bincount(self._groups, slope))[self._groups]
        taken_up = self.by_entrant(weights * (moves[self.first] - moves[self.second]))
        left = slope - taken_up - FAINT_PULL * moves
        return np.asarray(moves + _DAMPING * left / self.total(weights), dtype=float)

    def variances_from(self, anchor: int, curvature: Array, noise: Array) -> Array:
        """The sandwich variance of each version's distance from the anchor."""
        inverse = np.linalg.inv(self.information(curvature, FAINT_PULL))
        anchored = inverse - inverse[self._groups[anchor]]
        between = (anchored @ self.information(noise, FAINT_PULL) * anchored).sum(axis=1)
        within = self._within_groups(curvature, noise)
        return np.asarray(between[self._groups] + within, dtype=float)

    def _within_groups(self, weights: Array, noise: Array) -> Array:
        """The variance of each version about its group: its own luck, and its opponents'."""
        scale = (1 - 1 / self._sizes[self._groups]) / self.total(weights) ** 2
        luck = self.total(noise)
        own = scale * luck
        borrowed = self._gather(weights**2 * own[self.second], weights**2 * own[self.first])
        return np.asarray(scale * (luck + borrowed), dtype=float)

    def _gather(self, for_first: Array, for_second: Array) -> Array:
        firsts = np.bincount(self.first, for_first, self.size)
        return np.asarray(firsts + np.bincount(self.second, for_second, self.size), dtype=float)
