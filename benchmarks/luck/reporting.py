"""Intervals and tables."""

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
