"""The expert's play-outs a second of CPU, guessing the deals included.

python benchmarks/speed/playouts.py SECONDS

This is a script of its own so that it can be run on the packages of another commit.
"""

import sys
import time
from collections.abc import Iterator
from random import Random

from cardhockey.bots import CounterBot
from cardhockey.bots.expert import search
from cardhockey.bots.expert.position import Position
from cardhockey.engine import Create, View, advance, rank_of, view


class CountingPosition(Position):
    played_out = 0

    def play_out(self, deals, choices):
        self.played_out += len(deals) * len(choices)
        return super().play_out(deals, choices)


def turns(ruleset: str) -> Iterator[View]:
    """The views of one match among counters in which there is a choice of ranks."""
    match, rng = advance(None, Create(ruleset=ruleset, seed="play-outs")).match, Random(0)
    while not match.over:
        seen = next(each for seat in range(4) if (each := view(match, [seat])).legal_moves)
        if len(set(map(rank_of, seen.hand))) > 1:
            yield seen
        match = advance(match, CounterBot().choose(seen, rng)).match


def per_second(seconds: float) -> float:
    """Search every turn of a match of each game, again and again for at least this long."""
    views, played_out = [*turns("classic"), *turns("pub")], 0
    search.ExpertBot()  # builds its tables
    began = time.process_time()
    while not played_out or time.process_time() - began < seconds:
        rng = Random(0)
        for position in map(CountingPosition, views):
            search.race(position, rng)
            played_out += position.played_out
    return played_out / (time.process_time() - began)


if __name__ == "__main__":
    print(per_second(float(sys.argv[1])))
