"""What the seats and the cards were worth, before anyone played."""

from collections.abc import Mapping
from itertools import accumulate, permutations
from typing import NamedTuple

import numpy as np

from cardhockey.bots.expert.futures import MIX, finish_period, tallies
from cardhockey.bots.expert.games import Ints, Variant, game_of
from cardhockey.bots.expert.styles import COUNTER, GREEDY, SKILLED, appeals_of
from cardhockey.bots.expert.table import NEW_TABLE, PLIES
from cardhockey.bots.luck.estimates import Estimate
from cardhockey.bots.luck.periods import leader_of, round_the_table, sign_of, variant_for
from cardhockey.engine import Match

# A deck is valued at a table of each style. One style alone would credit it with runs of goals
# that only that style finds, which say little about how it suits anyone else.
TABLES = (GREEDY, COUNTER, SKILLED)
PLAY_OUTS = 1024  # for each table and each order of hand sizes


class Leading(NamedTuple):
    """The mean lead, over all decks, of the team that leads a period."""

    counters: float
    tables: float  # at `TABLES`


# Printed by `python -m benchmarks.luck.leading`.
LEADING: Mapping[str, Leading] = {
    "classic": Leading(-3.23, -2.574),
    "pub": Leading(-0.32, -0.187),
    "pub-lapsing": Leading(-0.20, -0.112),
}


def seating_worth(match: Match, period: int) -> float:
    """To home."""
    return sign_of(leader_of(match, period)) * LEADING[variant_for(match).name].counters


def deal_worth(match: Match, period: int) -> Estimate:
    """What a period's deck is worth to home, against an average one. No move changes this."""
    variant, leader = variant_for(match), leader_of(match, period)
    groups = []
    for sizes in size_orders(variant):
        skips = accumulate((4 * size for size in sizes), initial=0)
        deck = [
            card
            for size, skip in zip(sizes, skips, strict=False)
            for card in round_the_table(match.deal(period, leader, size, skip=skip).hands, leader)
        ]
        groups += [play_deck(variant, sizes, style, tallies(deck), PLAY_OUTS) for style in TABLES]
    leads = np.array(groups)
    worth = float(leads.mean()) - LEADING[variant.name].tables
    return Estimate(sign_of(leader) * worth, float(leads.var(axis=1, ddof=1).mean()) / leads.size)


def size_orders(variant: Variant) -> list[tuple[int, ...]]:
    """All count equally: the order is the dealer's choice, and no part of the cards."""
    return sorted(set(permutations(variant.hand_sizes)))


def play_deck(
    variant: Variant, sizes: tuple[int, ...], style: int, deck: Ints, times: int, known: int = PLIES
) -> Ints:
    """The leader's leads at a table of one style. Cards after the first `known` are shuffled."""
    leads, mixes = np.empty(times, np.int64), np.full((times, 4, MIX), style, np.int64)
    game, seed = game_of(variant, sizes), 4 * sizes.index(max(sizes)) + style
    finish_period(game, appeals_of(variant), NEW_TABLE, deck, known, mixes, seed, False, leads)
    return leads
