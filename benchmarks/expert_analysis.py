"""How analysis ranks the house bots over many classic matches, and what it costs.

    python benchmarks/expert_analysis.py [MATCHES]

The four bots share each table, in every seating in turn.
"""

import argparse
import time
from itertools import cycle, permutations
from statistics import mean, stdev

from cardhockey.bots.analysis import analyse
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.bots.turns import play_out
from cardhockey.engine import Create


def main(matches):
    totals, seconds = {name: [] for name in HOUSE_BOTS}, []
    for number, seated in zip(range(matches), cycle(permutations(HOUSE_BOTS))):
        bots = [HOUSE_BOTS[name].make() for name in seated]
        steps = play_out(Create(seed=f"analysis:{number}"), bots)
        events = [event for step in steps for event in step.events]
        began = time.process_time()
        for total in analyse(events).seats:
            totals[seated[total.seat]].append(total)
        seconds.append(time.process_time() - began)

    print("| Bot | Goals lost a match | Mistakes a match |\n|---|---|---|")
    for name in sorted(totals, key=lambda name: mean(total.loss for total in totals[name])):
        losses = [total.loss for total in totals[name]]
        reach = 1.96 * stdev(losses) / matches**0.5
        mistakes = mean(total.mistakes for total in totals[name])
        print(f"| {name} | {mean(losses):.2f} ± {reach:.2f} | {mistakes:.1f} |")
    print(f"\n{matches} matches: {mean(seconds):.2f} s of CPU each, at most {max(seconds):.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("matches", nargs="?", type=int, default=48)
    main(parser.parse_args().matches)
