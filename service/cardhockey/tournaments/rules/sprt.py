"""A generalised sequential probability ratio test on pairs of matches.

A pair scores 0, ¼, ½, ¾ or 1. Each hypothesis fixes the mean score, and stands for the likeliest
distribution with that mean, so nothing is assumed about draws or about what mirroring saves.
"""

from collections.abc import Sequence
from math import log

from cardhockey.tournaments.rules.events import Verdict
from cardhockey.tournaments.rules.terms import Sprt

_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
# Wald's bounds assume known distributions. These are estimated, and with no margin simulated tests
# err right at their stated rates, or a little above.
_MARGIN = 0.2


def expected_score(elo: float) -> float:
    return float(1 / (1 + 10 ** (-elo / 400)))


def bounds(test: Sprt) -> tuple[float, float]:
    return log(test.beta) - _MARGIN, _MARGIN - log(test.alpha)


def log_likelihood_ratio(test: Sprt, counts: Sequence[int]) -> float:
    against_h0 = _misfit(counts, expected_score(test.elo0))
    return against_h0 - _misfit(counts, expected_score(test.elo1))


def verdict_at(test: Sprt, llr: float) -> Verdict | None:
    lower, upper = bounds(test)
    return "h1" if llr >= upper else "h0" if llr <= lower else None


def _misfit(counts: Sequence[int], mean: float) -> float:
    """The log likelihood lost by insisting on this mean.

    By Lagrange it is the greatest sum of n·log(1 + tilt·(score - mean)) over the tilts that keep
    every term's argument from being negative. The sum is concave, so Newton's method finds it.
    """
    seen = [(count, score - mean) for count, score in zip(counts, _SCORES, strict=True) if count]
    low, high, tilt = -1 / (1 - mean), 1 / mean, 0.0
    for _ in range(60):
        slope = bend = 0.0
        for count, gap in seen:
            pull = gap / (1 + tilt * gap)
            slope += count * pull
            bend += count * pull * pull
        if slope * slope <= 1e-12 * bend or high - low < 1e-9:
            break
        low, high = (tilt, high) if slope > 0 else (low, tilt)
        tilt += slope / bend
        if not low < tilt < high:
            tilt = (low + high) / 2
    return sum(count * log(1 + tilt * gap) for count, gap in seen)
