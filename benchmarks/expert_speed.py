"""Play-outs a second of CPU: the expert, its kernel as NumPy batches, and OpenSpiel's ISMCTS.

    pip install ".[benchmark]" && python benchmarks/expert_speed.py

Every line covers the turns of whole 52-card deals, so a play-out averages half a deal.

A whole search includes reading the view and guessing the hidden cards. OpenSpiel is only a rough
yardstick: it plays a different game of the same length, its play-outs are random, and it also
builds a tree. The compiled play-outs and the NumPy batches are the same play-outs, and must give
the same results.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from random import Random

import numpy as np
import pyspiel

from cardhockey.bots.expert import playouts, search
from cardhockey.bots.expert.games import BLOCKING, KINDS, MATCHING
from cardhockey.bots.expert.periods import BITS, COPIES, JACK_SLOT, PLIES, SLOT_OF, SLOTS, count
from cardhockey.bots.expert.position import Position
from cardhockey.bots.expert.styles import COUNTER
from cardhockey.bots.simple import CounterBot
from cardhockey.bots.turns import play_out
from cardhockey.engine import Create, rank_of, view

SIMULATIONS = 2000


def turns(ruleset, matches):
    """Views in which there is a choice of ranks."""
    for seed in range(matches):
        for _, match in play_out(Create(ruleset=ruleset, seed=str(seed)), [CounterBot()] * 4):
            if match.turn is not None and len(set(map(rank_of, match.hands[match.turn]))) > 1:
                yield view(match, [match.turn])


class CountingPosition(Position):
    played_out = 0

    def play_out(self, deals, choices):
        self.played_out += len(deals) * len(choices)
        return super().play_out(deals, choices)


def whole_search(ruleset):
    """The time includes reading the view and guessing the deals."""
    views, rng, played_out = list(turns(ruleset, 3)), Random(0), 0
    search.ExpertBot()
    began = time.process_time()
    for seen in views:
        position = CountingPosition(seen)
        search.race(position, rng)
        played_out += position.played_out
    return played_out / (time.process_time() - began)


def numpy_play_out(position, deals, choices):
    """`Position.play_out` with the whole batch moving in step, for classic and counters only."""
    slots, state = np.array(SLOTS), position.state
    ranks = np.repeat([SLOT_OF[position.cards[n]] // BITS for n in choices], len(deals))
    deals, batch = np.tile(deals, (len(choices), 1, 1)), np.arange(len(ranks))
    hands = count(deals[:, playouts.HANDS].T[..., None], slots).astype(np.int16)
    gone = np.tile(count(state.gone, slots).astype(np.int16), (len(ranks), 1))
    top, leads = np.full(len(ranks), state.top // BITS), np.full(len(ranks), state.lead)
    appeals = position.appeals[COUNTER * KINDS * COPIES**2 :][: KINDS * COPIES**2].astype(np.int64)
    for ply in range(state.ply, PLIES):
        hand = hands[ply % 4]
        if ply > state.ply:
            kinds = np.where(
                slots == JACK_SLOT, BLOCKING, (slots == BITS * top[:, None]) * MATCHING
            )
            luck = playouts.scramble(deals[:, playouts.LUCK, ply % 4] + ply)
            appeal = appeals.take((kinds * COPIES + gone) * COPIES + hand - 1, mode="clip")
            appeal = appeal * playouts.FINE + playouts.NOISE[luck[:, None] >> slots & 255]
            ranks = np.where(hand > 0, appeal * 64 + slots, -1 << 62).argmax(axis=1)
        hand[batch, ranks] -= 1
        gone[batch, ranks] += 1
        goals = ranks == top
        leads += goals * (-1) ** (ply - state.ply)
        top = np.where(goals | (ranks == JACK_SLOT // BITS), -1, ranks)
    return leads.reshape(len(choices), -1)


def kernels():
    """The same play-outs both ways, in batches of every rank on all of a move's deals."""
    seconds, played_out = {Position.play_out: 0.0, numpy_play_out: 0.0}, 0
    for seen in turns("classic", 1):
        position, results = Position(seen), []
        deals = position.sample(1, search.SAMPLES, Random(0))
        deals[:, playouts.STYLE] = COUNTER
        for kernel in seconds:
            began = time.process_time()
            results.append(kernel(position, deals, np.arange(len(position.cards))))
            seconds[kernel] += time.process_time() - began
        np.testing.assert_array_equal(*results)
        played_out += results[0].size
    return [played_out / each for each in seconds.values()]


def open_spiel_hearts(deals=3):
    """One random play-out a simulation. Passing is off, so that a deal is 52 cards here too."""
    game, rng = pyspiel.load_game("hearts", {"pass_cards": False}), Random(0)
    bot = pyspiel.ISMCTSBot(0, pyspiel.RandomRolloutEvaluator(1, 0), 2.0, SIMULATIONS)
    seconds, searches = 0.0, 0
    for _ in range(deals):
        state = game.new_initial_state()
        while not state.is_terminal():
            action = rng.choice(state.legal_actions())
            if not state.is_chance_node() and len(state.legal_actions()) > 1:
                began = time.process_time()
                action = bot.step(state)
                seconds += time.process_time() - began
                searches += 1
            state.apply_action(action)
    return searches * SIMULATIONS / seconds


def start_up():
    """Seconds of CPU for a new process to make an expert: with an empty cache, then a full one."""
    script = (
        "import time; from cardhockey.bots.house import HOUSE_BOTS;"
        " HOUSE_BOTS['expert'].make(); print(time.process_time())"
    )
    with tempfile.TemporaryDirectory() as cache:
        env = {**os.environ, "NUMBA_CACHE_DIR": cache}
        return [
            float(subprocess.check_output([sys.executable, "-c", script], env=env)) for _ in "12"
        ]


def main():
    peer = open_spiel_hearts()
    compiled, batched = kernels()
    rates = {
        f"OpenSpiel {pyspiel.__version__} ISMCTS, hearts": peer,
        "expert, whole search, classic": whole_search("classic"),
        "expert, whole search, pub": whole_search("pub"),
        "Play-outs alone, compiled": compiled,
        "Play-outs alone, NumPy batches": batched,
    }
    print("| | Play-outs a second | Times OpenSpiel |\n|---|---|---|")
    for name, rate in rates.items():
        print(f"| {name} | {round(rate, -3):,.0f} | {rate / peer:.1f} |")
    print("\nStart-up: {:.1f} s the first time, then {:.1f} s".format(*start_up()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.parse_args()
    main()
