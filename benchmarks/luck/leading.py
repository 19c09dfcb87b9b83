"""Measure what it costs to lead a period, for `LEADING` in cardhockey/bots/luck/margin.py.

    python -m benchmarks.luck.leading

The decks are shuffled by the kernel. None comes from a match's seed.
"""

import numpy as np

from cardhockey.bots.expert.games import VARIANTS
from cardhockey.bots.expert.playouts import tallies
from cardhockey.bots.expert.styles import COUNTER
from cardhockey.bots.luck.margin import LINEUPS, play_deck, size_orders
from cardhockey.engine import DECK

PERIODS = 300_000  # for each style


def main():
    for variant in VARIANTS:
        orders = size_orders(variant)
        leads = {
            style: np.ravel(
                [
                    play_deck(variant, sizes, style, tallies(DECK), PERIODS // len(orders), known=0)
                    for sizes in orders
                ]
            )
            for style in LINEUPS
        }
        counters, tables = leads[COUNTER], np.mean([*leads.values()])
        error = 1.96 * counters.std() / PERIODS**0.5
        print(f'"{variant.name}": Leading({counters.mean():.2f}, {tables:.3f}),  # ± {error:.3f}')


if __name__ == "__main__":
    main()
