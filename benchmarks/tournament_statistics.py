"""How often the intervals hold the truth, and how often the sequential test errs.

python -m benchmarks.tournament_statistics [--runs N]

Results are drawn from known ratings, with a fixed seed, and go through the real formats.

The two matches of a mirrored pair share their luck 60% of the time.
"""

import argparse
from random import Random
from statistics import mean

from cardhockey.tournaments.rules.terms import Sprt
from tests.tournaments.simulation import coverage, sequential_test

FIELDS = [
    ("head_to_head", 2, 20),
    ("head_to_head", 2, 200),
    ("round_robin", 4, 10),
    ("round_robin", 12, 2),
    ("round_robin", 12, 10),
    ("swiss", 16, 10),
    ("swiss", 60, 2),
    ("swiss", 60, 10),
    ("knockout", 16, 10),
    ("round_robin", 4, 2),
]
GAPS = (50, 200, 400)
MIRRORING = (0.0, 0.6)


def intervals(runs: int) -> None:
    columns = [(gap, mirroring) for gap in GAPS for mirroring in MIRRORING]
    print(f"Coverage in %, of {runs:,} intervals, by widest gap in Elo (m: mirrored deals)")
    titles = "".join(f"{gap}{'m' if mirroring else ''}".rjust(7) for gap, mirroring in columns)
    print(f"{'format':14}{'entrants':>9}{'a pairing':>10}{titles}")
    for format_, entrants, matches in FIELDS:
        terms = {"format": format_, "matches_per_pairing": matches}
        shares = (coverage(Random(0), runs // entrants, entrants, *at, **terms) for at in columns)
        cells = "".join(f"{100 * share:7.1f}" for share in shares)
        print(f"{format_:14}{entrants:9}{matches:10}{cells}", flush=True)


def verdicts(runs: int) -> None:
    print(f"\nFalse verdicts in %, of {runs:,} tests with alpha = beta = 5%, and the mean length")
    print(f"{'elo1':>5}{'mirrored':>10}{'false h1':>10}{'pairs':>7}{'false h0':>10}{'pairs':>7}")
    for test in (Sprt(0, 20), Sprt(0, 50), Sprt(0, 200)):
        for mirroring in MIRRORING:
            rng, line = Random(0), f"{test.elo1:5}{'yes' if mirroring else 'no':>10}"
            for elo, false in ((test.elo0, "h1"), (test.elo1, "h0")):
                ends = [sequential_test(rng, test, elo, mirroring) for _ in range(runs)]
                line += f"{100 * mean(verdict == false for verdict, _ in ends):10.1f}"
                line += f"{mean(pairs for _, pairs in ends):7.0f}"
            print(line, flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--runs", type=int, default=3000)
    arguments = parser.parse_args()
    intervals(arguments.runs)
    verdicts(arguments.runs)
