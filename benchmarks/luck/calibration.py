"""How often a side won when it was given each chance, and the Brier score, where lower is better.
The baseline knows only the score, the side and the cards left, and is fitted to these very results.
"""

from itertools import pairwise

import numpy as np

from benchmarks.luck.reporting import estimate, print_table

EDGES = (0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1)
CARDS = 3 * 52
GROUPS = {
    "All": lambda one: True,
    "Equal bots": lambda one: one.first == one.second,
    "With decliner or expert": lambda one: {"decliner", "expert"} & {one.first, one.second},
}


class Moments:
    """The checked positions of some series, as columns."""

    def __init__(self, series):
        deals = [deal for one in series for deal in one.deals]
        rows = [(n, *at) for n, deal in enumerate(deals) for match in deal for at in match.moments]
        deal, self.chance, self.won, self.lead, self.cards, self.home = np.array(rows, float).T
        self._deal = deal.astype(int)

    def mean(self, values, among=True, form=".3f"):
        """The positions of a deal are alike, so the interval resamples whole deals."""
        weights = np.ones_like(values) * among
        totals, counts = (np.bincount(self._deal, each) for each in (values * weights, weights))
        return estimate(lambda total, count: total.sum() / count.sum(), totals, counts, form=form)

    def from_the_score(self):
        """Logistic regression, by Newton's method with a slight ridge."""
        left = np.maximum(CARDS - self.cards, 0)
        side, late = 2 * self.home - 1, 1 / np.sqrt(left + 1)
        terms = [np.ones_like(left), late, self.lead, self.lead * late, side, side * left / CARDS]
        features, weights = np.transpose(terms), np.zeros(len(terms))
        for _ in range(25):
            chance = (1 + np.tanh(features @ weights / 2)) / 2
            curvature = features.T * chance * (1 - chance) @ features + 0.01 * np.eye(len(terms))
            weights += np.linalg.solve(curvature, features.T @ (self.won - chance) - 0.01 * weights)
        return chance


def show(series):
    games = {one.game: [each for each in series if each.game == one.game] for one in series}
    print_table(
        ["Game", "Chance given", "Positions", "Mean chance", "Won"],
        ((game, *row) for game, own in games.items() for row in _bins(Moments(own))),
    )
    print()
    print_table(
        ["Game", "Matches", "Brier score", "From the score alone", "Difference"],
        (
            (game, group, *_briers(Moments(filter(belongs, own))))
            for game, own in games.items()
            for group, belongs in GROUPS.items()
        ),
    )


def _bins(moments):
    bins = np.digitize(moments.chance, EDGES[1:-1])
    for number, (low, high) in enumerate(pairwise(EDGES)):
        if (inside := bins == number).any():
            given, won = moments.chance[inside].mean(), moments.mean(moments.won, inside, ".1%")
            yield f"{low:.0%} to {high:.0%}", f"{inside.sum():,}", f"{given:.1%}", won


def _briers(moments):
    ours, baseline = ((p - moments.won) ** 2 for p in (moments.chance, moments.from_the_score()))
    return (
        f"{ours.mean():.3f}",
        f"{baseline.mean():.3f}",
        moments.mean(ours - baseline, form="+.3f"),
    )
