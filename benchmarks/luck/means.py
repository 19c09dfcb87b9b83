"""The mean of each part, in goals a match for the first bot. Of equal bots, the first is home.
The last column is the mean error that one match's `decisions` is given.
"""

import numpy as np

from benchmarks.luck.reporting import estimate, print_table

MEASURES = {
    "Margin": lambda match: match.lead,
    "Deal": lambda match: match.margin.deal,
    "Decisions": lambda match: match.margin.decisions,
    "Remainder": lambda match: match.margin.remainder,
}


def show(series):
    print_table(["Game", "Bots", *MEASURES, "Error"], map(_row, series))
    print("\nA mirrored pair's deals cancel exactly. From home's side, counting each deal once:\n")
    print_table(["Game", "Deals", "Mean of `deal`", "Standard deviation"], _deals(series))


def _row(one):
    error = np.abs(one.values(lambda match: match.margin.error.decisions)).mean()
    means = (estimate(np.mean, one.values(measure)) for measure in MEASURES.values())
    return one.game, one.name, *means, f"{error:.2f}"


def _deals(series):
    for game in dict.fromkeys(one.game for one in series):
        own = (one for one in series if one.game == game)
        deals = np.concatenate([one.values(MEASURES["Deal"])[:, 0] for one in own])
        yield game, len(deals), estimate(np.mean, deals), f"{deals.std(ddof=1):.2f}"
