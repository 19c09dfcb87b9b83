"""Bradley-Terry ratings on the Elo scale, with 95% intervals.

One observation is a pair: two matches with sides swapped. How much pairs really vary is measured,
so the intervals narrow by as much as mirrored deals and draws allow, and no more.
"""

from collections.abc import Mapping, Sequence
from math import log
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardhockey.tournaments.tally import Rating

Array: TypeAlias = NDArray[np.float64]

_ELO = 400 / log(10)  # the fits work in log odds
_SCORES = np.linspace(0, 1, 5)
_Z = 1.959964
_STEPS, _CLOSE_ENOUGH = 100, 1e-4  # 0.02 Elo
# A faint pull toward zero, which matters only between groups that have not met yet.
_FAINT_PULL = (_ELO / 2000) ** 2
# A field is taken to be as wide as it looks with one more entrant, this far from zero.
_USUAL_SPREAD = 150 / _ELO
# The weight of the belief that pairs vary as two independent matches would (two even pairs), and
# of the belief that one pairing varies as the others do (ten).
_INDEPENDENT, _POOLED = 2 / 8, 10 / 8


def rate(
    pairs: Mapping[tuple[str, str], Sequence[int]], *, shrinkage: float = 0
) -> dict[str, Rating]:
    """Rate everyone with a complete pair. Each value counts the first's scores of 0 to 2 points."""
    played = {pairing: counts for pairing, counts in pairs.items() if any(counts)}
    places = {who: at for at, who in enumerate(sorted({who for two in played for who in two}))}
    if not places:
        return {}
    model = _Model(
        len(places),
        np.array([[places[first], places[second]] for first, second in played]),
        np.array(list(played.values()), dtype=float),
    )
    strengths, variances = _fit_with_prior(model, shrinkage) if shrinkage else _fit(model)
    ratings, margins = _ELO * (strengths - strengths.mean()), _Z * _ELO * np.sqrt(variances)
    return {
        who: Rating(*(round(float(ratings[at] + side * margins[at]), 2) + 0 for side in (0, -1, 1)))
        for who, at in places.items()
    }


class _Local(NamedTuple):
    """The model near some strengths. All but the first two have a value for each pairing."""

    slope: Array  # of the log likelihood, pull included
    inverse: Array  # of the information, pull included
    chance: Array  # the first entrant's expected score
    leverage: Array
    squares: Array  # the pairs' squared residuals
    expected: Array  # what `squares` would be if the matches were independent

    @property
    def dispersion(self) -> float:
        return float((self.squares.sum() + _INDEPENDENT) / (self.expected.sum() + _INDEPENDENT))


class _Model:
    def __init__(self, size: int, pairings: NDArray[np.int_], counts: Array) -> None:
        self.size, self._counts = size, counts
        self._first, self._second = pairings.T
        self.matches, self._points = 2 * counts.sum(axis=1), 2 * counts @ _SCORES

    def near(self, strengths: Array, pull: float) -> _Local:
        first, second = self._first, self._second
        chance = 0.5 + 0.5 * np.tanh((strengths[first] - strengths[second]) / 2)
        variance = chance * (1 - chance)
        inverse = np.linalg.inv(self.information(self.matches, chance, pull)).astype(float)
        spans = inverse[first, first] + inverse[second, second] - 2 * inverse[first, second]
        leverage = self.matches * variance * spans
        return _Local(
            self.by_entrant(self._points - self.matches * chance) - pull * strengths,
            inverse,
            chance,
            leverage,
            (self._counts * (_SCORES - chance[:, None]) ** 2).sum(axis=1),
            np.maximum(self.matches / 2 - leverage, 0) * variance / 2,
        )

    def by_entrant(self, values: Array) -> Array:
        """Each pairing's value, added to its first entrant and taken from its second."""
        gains = np.bincount(self._first, values, self.size)
        return np.asarray(gains - np.bincount(self._second, values, self.size), dtype=float)

    def information(self, matches: Array, chance: Array, pull: float) -> Array:
        cells, weights = self._first * self.size + self._second, matches * chance * (1 - chance)
        links = np.bincount(cells, weights, self.size**2).reshape(self.size, self.size)
        links = links + links.T
        return np.asarray(np.diag(links.sum(axis=1) + pull) - links, dtype=float)


def _fit(model: _Model) -> tuple[Array, Array]:
    """Firth's correction, which is finite at a score of 100%, and a sandwich variance."""
    strengths = np.zeros(model.size)
    for _ in range(_STEPS):
        local = model.near(strengths, _FAINT_PULL)
        # The correction amounts to `leverage` more matches, all drawn.
        slope = local.slope + model.by_entrant(local.leverage * (0.5 - local.chance))
        curvature = model.information(model.matches + local.leverage, local.chance, _FAINT_PULL)
        if _take_step(strengths, np.linalg.solve(curvature, slope).astype(float)):
            break
    dispersions = (local.squares + _POOLED * local.dispersion) / (local.expected + _POOLED)
    noise = model.information(
        dispersions * (model.matches + local.leverage), local.chance, _FAINT_PULL
    )
    inverse = np.linalg.inv(curvature)
    centred = inverse - inverse.mean(axis=0)
    return strengths, (centred @ noise * centred).sum(axis=1)


def _fit_with_prior(model: _Model, shrinkage: float) -> tuple[Array, Array]:
    """Empirical Bayes: a normal prior as wide as the field appears, with that share of its pull.

    Where results decide who meets whom, lucky winners meet lucky winners. `_fit` then spreads the
    ratings too far, and in a Swiss its intervals hold the truth as little as 80% of the time.
    """
    strengths, pull = np.zeros(model.size), 1.0
    for _ in range(_STEPS):
        local = model.near(strengths, pull)
        settled = _take_step(strengths, local.inverse @ local.slope)
        # MacKay's update: the leverages add up to how many strengths the results determine.
        known = float(local.leverage.sum()) + 1
        spread = float(strengths @ strengths + _USUAL_SPREAD**2) / known
        before, pull = pull, local.dispersion / spread
        if settled and abs(pull / before - 1) < 0.001:
            break
    dispersion, pull = local.dispersion, shrinkage * pull
    for _ in range(_STEPS):
        local = model.near(strengths, pull)
        if _take_step(strengths, local.inverse @ local.slope):
            break
    centred = local.inverse - local.inverse.mean(axis=0)
    # The posterior variance, less the bias that it allows for and a weaker pull does not cause.
    variances = np.diag(centred) - (1 - shrinkage) * pull * (centred**2).sum(axis=1)
    doubt_about_spread = 2 / known * (pull * local.inverse @ strengths) ** 2
    return strengths, dispersion * variances + doubt_about_spread


def _take_step(strengths: Array, step: Array) -> bool:
    """Move the strengths, though not far at once. Returns whether they have settled."""
    longest = float(np.abs(step).max())
    strengths += step / max(1.0, longest / 2)
    return longest < _CLOSE_ENOUGH
