"""Whether the parts of the margin and the chances of winning mean what they say.

    python -m benchmarks.luck              # about three minutes of CPU
    python -m benchmarks.luck --scale 3    # more matches, for narrower intervals

Brackets hold 95% intervals, from resampling the deals. No seed here was used in tuning.

Different bots play each deal from both sides. `decliner` is `counter`, except that it passes up one
match in four. Neither it nor `expert` is among the styles that the analysis knows.

Of equal bots, the first is home, and the margin also holds the `seating`. Error is the mean error
that one match's `decisions` is given. The two matches of a mirrored pair cancel each other's `deal`
exactly, so those zeros prove nothing, and `deal` is also given from home's side with each deal
counted once.

The chances are checked at every eleventh card, from both sides.
"""

import argparse
import inspect
import time
from typing import NamedTuple

import numpy as np

from benchmarks.expert import Decliner
from benchmarks.luck import reports
from cardhockey.bots.analysis import Margin, margin_of
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.bots.luck.chances import chances_in
from cardhockey.bots.turns import play_out
from cardhockey.engine import Create

RULESETS = ("classic", "pub")
BOTS = {name: spec.make for name, spec in HOUSE_BOTS.items()} | {"decliner": Decliner}
# The analysis has no style that is quite `decliner` or `expert`.
LINEUPS = (
    ("counter", "counter"),
    ("greedy", "greedy"),
    ("random", "random"),
    ("counter", "random"),
    ("counter", "decliner"),
    ("decliner", "greedy"),
    ("expert", "counter"),
)
EVERY = 11  # cards between the chances that are checked


class Moment(NamedTuple):
    """A position before the end, from one team's side."""

    chance: float
    won: bool
    lead: int
    cards: int  # played so far
    home: bool


class Played(NamedTuple):
    sign: int  # 1 if the first bot was home
    lead: int  # home's
    margin: Margin
    moments: list[Moment]


class Series(NamedTuple):
    """Two bots on many deals. Each deal is played from both sides, unless the bots are the same."""

    game: str
    first: str
    second: str
    deals: list[list[Played]]

    @property
    def name(self):
        return f"{self.first} v {self.second}"

    def values(self, measure):
        """`[deal, match]` -> a measure of the match, turned from home's side to the first bot's."""
        return np.array([[each.sign * measure(each) for each in deal] for deal in self.deals])


def play(game, first, second, pairs, seed):
    signs = (1,) if first == second else (1, -1)
    deals = [
        [
            _play(game, (first, second), sign, f"{seed}:{game}:{first}:{second}:{n}")
            for sign in signs
        ]
        for n in range(2 * pairs // len(signs))
    ]
    return Series(game, first, second, deals)


def _play(game, names, sign, seed):
    bots = [BOTS[name]() for name in names[::sign] * 2]
    steps = list(play_out(Create(ruleset=game, seed=seed), bots))
    events, end = [event for step in steps for event in step.events], steps[-1].match
    after = {step.match.version - len(step.events) + 1: step.match for step in steps}
    moments = []
    for chance in chances_in(events, EVERY):
        if not (then := after[chance.version]).over:
            lead, cards = then.score.home - then.score.away, then.cards_played
            moments.append(Moment(chance.home, end.winner == "home", lead, cards, home=True))
            moments.append(Moment(chance.away, end.winner == "away", -lead, cards, home=False))
    return Played(sign, end.score.home - end.score.away, margin_of(events), moments)


MATCHES = 28  # of each lineup in each game


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the matches")
    parser.add_argument("--seed", default="benchmark")
    args = parser.parse_args()
    pairs = max(round(args.scale * MATCHES / 2), 4)
    series = [play(game, *bots, pairs, args.seed) for game in RULESETS for bots in LINEUPS]
    for report in (reports.show_means, reports.show_savings, reports.show_calibration):
        print(f"\n{inspect.getdoc(report)}")
        report(series)
    print(f"\n{2 * pairs} matches in each row, and {time.process_time():.0f} s of CPU in all.")


if __name__ == "__main__":
    main()
