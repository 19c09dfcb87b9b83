"""Steps a second of CPU in the training environments, and in OpenSpiel's spades.

    pip install ".[training,benchmark]"
    python benchmarks/training.py

A step is a move of the learner's, with its observation and its mask. The other team's moves are
not steps, so a step of `vector_env` is two moves of the game, where the others' steps are one. Each
learner takes its first legal action. The rows take turns, and each figure is a median.
"""

import argparse
import time
from collections.abc import Iterator
from random import Random
from statistics import median

import pyspiel

from cardhockey.training import env, vector_env

Run = Iterator[int]  # it does a little work for each item, which says how many steps that was


def first_legal(seen):
    return seen["action_mask"].argmax(axis=-1)


def pettingzoo(ruleset: str) -> Run:
    game = env(ruleset)
    game.reset(seed=0)
    while True:
        steps = 0
        for _ in game.agent_iter():
            seen, _, over, _, _ = game.last()
            game.step(None if over else first_legal(seen))
            steps += not over
        game.reset()
        yield steps


def spades() -> Run:
    """By its quickest way from Python: the observation fills one array, and a deal is shuffled."""
    from open_spiel.python.observation import make_observation

    game, rng, deck = pyspiel.load_game("spades"), Random(0), list(range(52))
    observation = make_observation(game)
    while True:
        state, steps = game.new_initial_state(), 0
        rng.shuffle(deck)
        for card in deck:
            state.apply_action(card)
        while not state.is_terminal():
            observation.set_from(state, state.current_player())
            state.apply_action(state.legal_actions()[0])
            steps += 1
        yield steps


def batched(ruleset: str, num_envs: int, opponents) -> Run:
    game = vector_env(ruleset, num_envs, opponents)
    seen, _ = game.reset(seed=0)
    while True:
        for _ in range(26):
            seen, *_ = game.step(first_legal(seen))
        yield 26 * num_envs


def per_second(run: Run, seconds: float) -> float:
    began, steps = time.process_time(), 0
    while (spent := time.process_time() - began) < seconds:
        steps += next(run)
    return steps / spent


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seconds", type=float, default=0.3, help="for each row in each round")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()

    runs = {("OpenSpiel", "spades"): spades()}
    for game in ("classic", "pub"):
        runs["`env`", game] = pettingzoo(game)
        for size in (1, 64, 1024):
            runs[f"`vector_env`, {size:,} against `counter`", game] = batched(game, size, "counter")
        runs["`vector_env`, 1,024 against `skilled`", game] = batched(game, 1024, "skilled")
        runs["`vector_env`, 1,024 against a function", game] = batched(game, 1024, first_legal)
        runs["`vector_env`, 1 against `expert`", game] = batched(game, 1, "expert")
    for run in runs.values():
        next(run)
    rounds = [[per_second(run, args.seconds) for run in runs.values()] for _ in range(args.rounds)]
    rates = dict(zip(runs, map(median, zip(*rounds, strict=True)), strict=True))

    print("| Environment | Game | Steps a second | Times `env` | Times OpenSpiel |")
    print("|---" * 5 + "|")
    for (name, game), rate in rates.items():
        ours = rates.get(("`env`", game), rates["`env`", "classic"])
        times = f"{rate / ours:.2f} | {rate / rates['OpenSpiel', 'spades']:.2f}"
        print(f"| {name} | {game} | {rate:,.0f} | {times} |")


if __name__ == "__main__":
    main()
