"""How many times fewer matches measure the gap between two bots equally well. Each figure is a
ratio of variances, so below 1 is worse. Sides alternate, so the seating adds to no variance.
"""

from benchmarks.luck.reporting import estimate, print_table


def apart(values):
    """The variance of a match, when every match has a deal of its own."""
    return values.var(axis=0, ddof=1).mean()


def mirrored(values):
    """The same, when each deal is played from both sides."""
    return 2 * values.mean(axis=1).var(ddof=1)


def show(series):
    columns = [
        "Mirrored pairs, against raw margins",
        "Margin less `deal`, against raw margins",
        "`decisions`, against raw margins",
        "`decisions`, against mirrored pairs",
    ]
    print_table(
        ["Game", "Bots", *columns], (_row(one) for one in series if one.first != one.second)
    )


def _row(one):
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
