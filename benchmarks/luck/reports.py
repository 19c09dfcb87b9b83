"""The benchmark's three reports, as tables with intervals."""

from itertools import pairwise

import numpy as np

RESAMPLES = 2000


def estimate(statistic, *by_deal, form="+.2f"):
    """A statistic of some arrays, with the interval found by resampling their first axis."""
    count = len(by_deal[0])
    draws = np.random.default_rng(0).integers(count, size=(RESAMPLES, count))
    with np.errstate(divide="ignore", invalid="ignore"):  # a small resample can miss a whole bin
        others = [statistic(*(each[draw] for each in by_deal)) for draw in draws]
    low, high = np.nanpercentile(others, [2.5, 97.5], method="nearest")
    return f"{statistic(*by_deal):{form}} ({low:{form}} to {high:{form}})"


def print_table(columns, rows):
    print("|", " | ".join(columns), "|")
    print("|---" * len(columns) + "|")
    for row in rows:
        print("|", " | ".join(map(str, row)), "|")


MEASURES = {
    "Margin": lambda match: match.lead,
    "Deal": lambda match: match.margin.deal,
    "Decisions": lambda match: match.margin.decisions,
    "Remainder": lambda match: match.margin.remainder,
}


def show_means(series):
    """The mean of each part, in goals a match for the first bot. Of equal bots, the first is home.
    The last column is the mean error that one match's `decisions` is given.
    """
    print_table(["Game", "Bots", *MEASURES, "Error"], map(_means_row, series))
    print("\nA mirrored pair's deals cancel exactly. From home's side, counting each deal once:\n")
    print_table(["Game", "Deals", "Mean of `deal`", "Standard deviation"], _deals(series))


def _means_row(one):
    error = np.abs(one.values(lambda match: match.margin.error.decisions)).mean()
    means = (estimate(np.mean, one.values(measure)) for measure in MEASURES.values())
    return one.game, one.name, *means, f"{error:.2f}"


def _deals(series):
    for game in dict.fromkeys(one.game for one in series):
        own = (one for one in series if one.game == game)
        deals = np.concatenate([one.values(MEASURES["Deal"])[:, 0] for one in own])
        yield game, len(deals), estimate(np.mean, deals), f"{deals.std(ddof=1):.2f}"


def apart(values):
    """The variance of a match, when every match has a deal of its own."""
    return values.var(axis=0, ddof=1).mean()


def mirrored(values):
    """The same, when each deal is played from both sides."""
    return 2 * values.mean(axis=1).var(ddof=1)


def show_savings(series):
    """How many times fewer matches measure the gap between two bots equally well. Each figure is a
    ratio of variances, so below 1 is worse. Sides alternate, so the seating adds to no variance.
    """
    columns = [
        "Mirrored pairs, against raw margins",
        "Margin less `deal`, against raw margins",
        "`decisions`, against raw margins",
        "`decisions`, against mirrored pairs",
    ]
    print_table(
        ["Game", "Bots", *columns], (_savings_row(one) for one in series if one.first != one.second)
    )


def _savings_row(one):
    raw = one.values(lambda match: match.lead)
    less_deal = one.values(lambda match: match.lead - match.margin.deal)
    decisions = one.values(lambda match: match.margin.decisions)

    def saving(before, after, values):
        return estimate(lambda old, new: before(old) / after(new), raw, values, form=".1f")

    return (
        one.game,
        one.name,
        saving(apart, mirrored, raw),
        saving(apart, apart, less_deal),
        saving(apart, apart, decisions),
        saving(mirrored, apart, decisions),
    )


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


def show_calibration(series):
    """How often a side won when it was given each chance, and the Brier score, where lower is
    better. The baseline knows only the score, the side and the cards left, and is fitted to these
    very results.
    """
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
