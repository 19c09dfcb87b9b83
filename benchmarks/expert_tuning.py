"""Learn the expert's skilled style by policy gradient, in compiled self-play.

    python benchmarks/expert_tuning.py classic    # or pub, pub-lapsing; rewrites its weights

A skilled team plays random periods against counter or against itself. At each of its turns every
rank in hand is played out on the true deal, and the appeals move toward the ranks that did best.
No deal comes from a match seed, so the benchmark's matches are never seen here.

It takes two to five minutes for each game.
"""

import argparse
import json
import math
import time

import numba
import numpy as np

from cardhockey.bots.expert import styles
from cardhockey.bots.expert.games import VARIANTS, game_of
from cardhockey.bots.expert.periods import COPIES, NEW_PERIOD, PLIES, SLOTS, count, play
from cardhockey.bots.expert.playouts import HANDS, LUCK, STYLE, choose, play_out, scramble
from cardhockey.bots.expert.styles import COUNTER, NAT, SKILLED, WEIGHTS, case_of, shape_of

CARD = "kind gone held"
TERMS = {
    "classic": [
        CARD,
        f"stage {CARD}",
        f"stage seat {CARD}",
        f"left partner right {CARD}",
        f"stage left {CARD}",
        f"stage partner {CARD}",
        f"stage right {CARD}",
    ],
    "pub": [
        "board kind",
        f"board {CARD}",
        f"stage board {CARD}",
        "stage seat board kind",
        "stage seat board kind held",
        f"board left {CARD}",
        f"board partner {CARD}",
        f"board right {CARD}",
    ],
}
TERMS["pub-lapsing"] = TERMS["pub"]
STEPS = {"classic": 400, "pub": 500, "pub-lapsing": 400}
AGAINST_COUNTER = 0.7
PERIODS_A_STEP = 3000
LEARNING_RATE = 0.2


def random_deals(rng, hand_sizes, periods, against):
    """Deals in which the skilled team leads the even ones, and `against` gives the other style."""
    cards = rng.permuted(np.tile(1 << np.repeat(SLOTS, COPIES), (periods, 1)), axis=1)
    starts = np.cumsum([0, *np.repeat(hand_sizes, 4)[:-1]])
    deals = np.empty((periods, HANDS + len(hand_sizes), 4), np.int64)
    deals[:, HANDS:] = np.add.reduceat(cards, starts, axis=1).reshape(periods, -1, 4)
    deals[:, LUCK] = rng.integers(1 << 61, size=(periods, 4))
    ours = np.add.outer(np.arange(periods), np.arange(4)) % 2 == 0
    deals[:, STYLE] = np.where(ours, SKILLED, np.reshape(against, (-1, 1)))
    return deals


@numba.njit
def learn_from(game, appeals, state, deal, temperature, gradient):
    """Add the gradient of expected goals, plus entropy, at one turn."""
    hand = deal[HANDS + game.hand_number[state.ply], state.ply % 4]
    slots = [slot for slot in SLOTS if count(hand, slot)]
    if len(slots) == 1:
        return
    cases, odds, worth = np.empty(len(slots), np.int64), np.empty(len(slots)), np.empty(len(slots))
    for n, slot in enumerate(slots):
        cases[n] = case_of(game, SKILLED, state, slot, count(hand, slot))
        nats = appeals[cases[n]] / NAT
        odds[n] = np.exp(nats)
        worth[n] = play_out(game, appeals, state, deal, slot, False) - temperature * nats
    chances = odds / odds.sum()
    expected = (chances * worth).sum()
    for n, case in enumerate(cases):
        gradient[case] += chances[n] * (worth[n] - expected)


@numba.njit
def self_play(game, appeals, deals, temperature, gradient):
    """The skilled team's lead after each period. With an empty gradient, nothing is learned."""
    leads = np.empty(len(deals))
    for n, deal in enumerate(deals):
        state = NEW_PERIOD
        for ply in range(PLIES):
            row, seat = HANDS + game.hand_number[ply], ply % 4
            if len(gradient) and (n + ply) % 2 == 0:
                learn_from(game, appeals, state, deal, temperature, gradient)
            luck = scramble(deal[LUCK, seat] + ply)
            slot = choose(game, appeals, deal[STYLE, seat], state, deal[row, seat], luck)
            deal[row, seat] -= 1 << slot
            state = play(game, state, slot)
        leads[n] = -state.lead if n % 2 else state.lead
    return leads


def rounded(terms):
    return {axes: np.rint(NAT * nats).astype(int).ravel().tolist() for axes, nats in terms.items()}


def tune(variant, steps, rng):
    """Adam, with a rate that falls to zero. The damping keeps rare cases near zero."""
    terms = {axes: np.zeros(shape_of(variant, axes.split())) for axes in TERMS[variant.name]}
    drift = {axes: np.zeros_like(nats) for axes, nats in terms.items()}
    spread = {axes: np.zeros_like(nats) for axes, nats in terms.items()}
    shape = shape_of(variant)
    for step in range(steps):
        sizes = tuple(rng.permutation(sorted(variant.hand_sizes)).tolist())
        against = np.where(rng.random(PERIODS_A_STEP) < AGAINST_COUNTER, COUNTER, SKILLED)
        deals = random_deals(rng, sizes, PERIODS_A_STEP, against)
        appeals = styles.build_appeals(variant, rounded(terms))
        gradient = np.zeros(len(appeals), np.float32)
        self_play(game_of(variant, sizes), appeals, deals, variant.temperature, gradient)
        # Few cases come up in a step, so the terms gather their slopes from those alone.
        met = np.flatnonzero(gradient != 0)
        where = np.unravel_index(met - (len(appeals) - math.prod(shape)), shape)
        for axes, nats in terms.items():
            cells = np.ravel_multi_index(where, nats.shape, mode="clip")
            slope = np.bincount(cells, gradient[met], nats.size).reshape(nats.shape)
            drift[axes] += 0.2 * (slope - drift[axes])
            spread[axes] += max(0.02, 1 / (step + 1)) * (slope**2 - spread[axes])
            nats += LEARNING_RATE * (1 - step / steps) * drift[axes] / (spread[axes] ** 0.5 + 0.3)
    return rounded(terms)


def report(variant, terms, rng, periods=100_000):
    """Goals a period without any search, for each order of hand sizes and each side of the deal."""
    appeals = styles.build_appeals(variant, terms)
    for sizes in sorted({tuple(np.roll(variant.hand_sizes, n).tolist()) for n in range(3)}):
        deals = random_deals(rng, sizes, 2 * periods, COUNTER)
        leads = self_play(game_of(variant, sizes), appeals, deals, 0.0, np.zeros(0, np.float32))
        print(
            f"hands {sizes} against counter: {leads[::2].mean():+.3f} leading,"
            f" {leads[1::2].mean():+.3f} following (± {1.96 * leads[::2].std() / periods**0.5:.3f})"
        )


def main():
    variants = {variant.name: variant for variant in VARIANTS}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("variant", choices=variants)
    parser.add_argument("--steps", type=int)
    args = parser.parse_args()
    variant, rng = variants[args.variant], np.random.default_rng(0)
    terms = tune(variant, args.steps or STEPS[variant.name], rng)
    lines = (f'"{axes}": {json.dumps(each, separators=",:")}' for axes, each in terms.items())
    (WEIGHTS / f"{variant.name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    report(variant, terms, rng)
    print(f"{time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
