"""Bradley-Terry ratings on the Elo scale, with 95% intervals.

One observation is a pair: two matches with sides swapped. How much pairs really vary is measured,
so the intervals narrow by as much as mirrored deals and draws allow, and no more. Ladders share the
model and `fit`.

In a round robin or a head to head, Firth's correction keeps the rating finite for a score of 100%,
and the variance is a sandwich estimate. In a Swiss or a knockout, the ratings are drawn toward zero
by a normal prior that is as wide as the field appears to be. A Swiss gets the whole of that pull,
and a knockout gets 0.4 of it.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from math import log
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardhockey.contests.rules.results import Rating

Array: TypeAlias = NDArray[np.float64]
# How often the first of two scored 0, ½, 1, 1½ and 2 points in a pair.
Pairs: TypeAlias = Mapping[tuple[str, str], Sequence[int]]

_ELO = 400 / log(10)  # the fits work in log odds
_SCORES = np.linspace(0, 1, 5)
_Z = 1.959964
_STEPS, _CLOSE_ENOUGH = 100, 1e-4  # 0.02 Elo
# A faint pull toward zero, which matters only between groups that have not met yet.
FAINT_PULL = (_ELO / 2000) ** 2
# A field is taken to be as wide as it looks with one more entrant, this far from zero.
_USUAL_SPREAD = 150 / _ELO
# The weight of the belief that pairs vary as two independent matches would (two even pairs), and
# of the belief that one pairing varies as the others do (ten).
_INDEPENDENT, _POOLED = 2 / 8, 10 / 8


def rate(pairs: Pairs, *, shrinkage: float = 0, inflation: float = 1) -> dict[str, Rating]:
    """Rate everyone with a complete pair, so that the ratings average zero.

    The variances are multiplied by `inflation`.
    """
    entrants, pairings, counts = tabulate(pairs)
    if not entrants:
        return {}
    model = Model(len(entrants), pairings, counts)
    strengths, variances = _fit_with_prior(model, shrinkage) if shrinkage else _fit_centred(model)
    ratings = in_elo(strengths - strengths.mean(), inflation * variances)
    return dict(zip(entrants, ratings, strict=True))


def design_effect(
    pairings: Sequence[tuple[str, str]], scores: Sequence[int | None], panel: Collection[str]
) -> float:
    """How many times as much totals vary as they would if no two pairings shared a deal.

    `scores` go deal by deal, and within each by pairing. The `panel` has no totals.
    """
    by_deal = np.ma.masked_invalid(np.array(scores, dtype=float).reshape(-1, len(pairings)))
    luck = (by_deal - by_deal.mean(axis=0)).filled(0).T
    totals: dict[str, Array] = defaultdict(lambda: np.zeros(len(by_deal)))
    apart = 0.0
    for two, own, square in zip(pairings, luck, (luck**2).sum(axis=1), strict=True):
        for who, sign in zip(two, (1, -1), strict=True):
            if who not in panel:
                totals[who] += sign * own
                apart += square
    return max(sum(float(each @ each) for each in totals.values()) / apart, 1) if apart else 1


def tabulate(pairs: Pairs) -> tuple[list[str], NDArray[np.int_], Array]:
    """Everyone with a complete pair, each pairing as two places in that list, and its counts."""
    played = {pairing: counts for pairing, counts in pairs.items() if any(counts)}
    places = {who: at for at, who in enumerate(sorted({who for two in played for who in two}))}
    pairings = np.array([places[who] for two in played for who in two], dtype=int).reshape(-1, 2)
    return list(places), pairings, np.array(list(played.values()), dtype=float)


def in_elo(strengths: Array, variances: Array) -> list[Rating]:
    ratings, margins = _ELO * strengths, _Z * _ELO * np.sqrt(variances)
    return [
        Rating(*(round(rating + side * margin, 2) + 0 for side in (0, -1, 1)))
        for rating, margin in zip(ratings.tolist(), margins.tolist(), strict=True)
    ]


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


class Model:
    """Results by pairing. A pairing's weight is the information that its matches hold."""

    def __init__(self, size: int, pairings: NDArray[np.int_], counts: Array) -> None:
        self.size, self._counts = size, counts
        self.first, self.second = pairings.T
        self.matches, self._points = 2 * counts.sum(axis=1), 2 * counts @ _SCORES

    def near(self, strengths: Array, pull: float) -> _Local:
        chance = 0.5 + 0.5 * np.tanh((strengths[self.first] - strengths[self.second]) / 2)
        variance = chance * (1 - chance)
        weights = self.matches * variance
        inverse = np.linalg.inv(self.information(weights, pull)).astype(float)
        leverage = weights * self.spans(weights, inverse)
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
        gains = np.bincount(self.first, values, self.size)
        return np.asarray(gains - np.bincount(self.second, values, self.size), dtype=float)

    def information(self, weights: Array, pull: float) -> Array:
        cells = self.first * self.size + self.second
        links = np.bincount(cells, weights, self.size**2).reshape(self.size, self.size)
        links = links + links.T
        return np.asarray(np.diag(links.sum(axis=1) + pull) - links, dtype=float)

    def spans(self, weights: Array, inverse: Array) -> Array:
        """The variance of the difference in strength within each pairing."""
        first, second = self.first, self.second
        spans = inverse[first, first] + inverse[second, second] - 2 * inverse[first, second]
        return np.asarray(spans, dtype=float)

    def step(self, weights: Array, slope: Array) -> Array:
        """Newton's step toward the strengths at which the slope is zero."""
        return np.linalg.solve(self.information(weights, FAINT_PULL), slope).astype(float)


class Fit(NamedTuple):
    """Strengths, and the pairings' weights for a sandwich variance."""

    strengths: Array
    curvature: Array  # the bread
    noise: Array  # the filling


def fit(model: Model, start: Array | None = None, steps: int = _STEPS) -> Fit:
    """Maximum likelihood with Firth's correction, which is finite at a score of 100%."""
    strengths = np.zeros(model.size) if start is None else start.copy()
    for _ in range(steps):
        local = model.near(strengths, FAINT_PULL)
        # The correction amounts to `leverage` more matches, all drawn.
        slope = local.slope + model.by_entrant(local.leverage * (0.5 - local.chance))
        curvature = (model.matches + local.leverage) * local.chance * (1 - local.chance)
        if _take_step(strengths, model.step(curvature, slope)):
            break
    dispersions = (local.squares + _POOLED * local.dispersion) / (local.expected + _POOLED)
    return Fit(strengths, curvature, dispersions * curvature)


def _fit_centred(model: Model) -> tuple[Array, Array]:
    """Strengths, and the variance of each one's distance from their mean."""
    strengths, curvature, noise = fit(model)
    inverse = np.linalg.inv(model.information(curvature, FAINT_PULL))
    centred = inverse - inverse.mean(axis=0)
    return strengths, (centred @ model.information(noise, FAINT_PULL) * centred).sum(axis=1)


def _fit_with_prior(model: Model, shrinkage: float) -> tuple[Array, Array]:
    """Empirical Bayes: a normal prior as wide as the field appears, with that share of its pull.

    Where results decide who meets whom, lucky winners meet lucky winners. `fit` then spreads the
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
