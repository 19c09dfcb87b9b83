"""Whether the parts of the margin and the chances of winning mean what they say.

    python -m benchmarks.luck              # about three minutes of CPU
    python -m benchmarks.luck --scale 3    # more matches, for narrower intervals

Brackets hold 95% intervals, from resampling the deals. No seed here was used in tuning.
"""

import argparse
import time

from benchmarks.luck import calibration, means, savings
from benchmarks.luck.matches import LINEUPS, RULESETS, play

MATCHES = 28  # of each lineup in each game


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the matches")
    parser.add_argument("--seed", default="benchmark")
    args = parser.parse_args()
    pairs = max(round(args.scale * MATCHES / 2), 4)
    series = [play(game, *bots, pairs, args.seed) for game in RULESETS for bots in LINEUPS]
    for report in (means, savings, calibration):
        print(f"\n{report.__doc__}")
        report.show(series)
    print(f"\n{2 * pairs} matches in each row, and {time.process_time():.0f} s of CPU in all.")


if __name__ == "__main__":
    main()
