"""The expert: guess the hidden cards many times, and play each rank out on every guess.

The same search judges how much a card lost against the best one.
"""

from math import sqrt
from random import Random
from typing import NamedTuple

import numpy as np

from cardhockey.bots.base import Bot
from cardhockey.bots.expert.games import VARIANTS, variant_of
from cardhockey.bots.expert.position import Position
from cardhockey.bots.expert.styles import NAT, appeals_of
from cardhockey.engine import Card, Deal, Move, Play, View, rank_of

SAMPLES = 512  # guesses a move
CHAINS = 4
ROUNDS = 4  # each doubles the deals played out so far
DOUBT = 2.0  # a rank drops out when it is this many standard errors behind
# The weight of the skilled style's own opinion. From 0 to 6 were tried on positions from
# self-play, scored on their true deals: 0.5 did best in classic, and up to 1 as well in pub.
TRUST = 0.5
# In the last period, being ahead at the end is worth this many goals, and being behind costs them.
# Goals still count, so that the expert plays on properly in a match that is decided.
WIN = 3


class ExpertBot(Bot):
    """Keeps no state, so any worker can make its next move."""

    def __init__(self) -> None:
        for variant in VARIANTS:
            appeals_of(variant)  # built once, and not while a clock runs

    def choose(self, view: View, rng: Random) -> Move:
        if isinstance(view.legal_moves[0], Deal):
            _, hand_sizes = variant_of(view)
            return Deal(view.seat, hand_sizes[len(view.board.hand_sizes)])
        if len(set(map(rank_of, view.hand))) < 2:
            return view.legal_moves[0]
        position = Position(view)
        last_period = view.period >= position.variant.periods
        choice = race(position, rng, WIN if last_period else 0)
        return Play(view.seat, position.cards[choice])


def race(position: Position, rng: Random, win: int = 0) -> int:
    """The index of the best of `position.cards`. Ranks that fall behind get no more play-outs.

    Sums are of integers, so that their order, which differs between machines, cannot matter.
    """
    deals = position.sample(CHAINS, SAMPLES // CHAINS, rng)
    head_start = position.instinct() * (TRUST * position.variant.temperature / NAT)
    choices = np.arange(len(position.cards))
    worth = np.empty((len(choices), 0), np.int64)
    for halvings in reversed(range(ROUNDS)):
        played = len(deals) >> halvings
        leads = position.play_out(deals[worth.shape[1] : played], choices)
        worth = np.hstack([worth, leads + win * np.sign(leads)])
        means = worth.sum(axis=1) / played + head_start[choices]
        best = means.argmax()
        errors = np.sqrt(np.square(worth - worth[best]).sum(axis=1)) / played
        winner, close = choices[best], means + DOUBT * errors >= means[best]
        choices, worth = choices[close], worth[close]
        if len(choices) == 1:
            break
    return int(winner)


JUDGING_CHAINS = 16
JUDGING_CHAIN_LENGTH = 48
# Student's t, with 15 degrees of freedom, for one false alarm in 1,000 cards that lost nothing.
STANDARD_ERRORS = 3.73


class Verdict(NamedTuple):
    """In goals. With no better card to measure against, there is no noise either."""

    best: Card
    loss: float = 0.0
    noise: float = 0.0


def judge(view: View, card: Card, rng: Random) -> Verdict:
    """Search for the best card, then measure it against the one played on fresh deals.

    The search's own figure would be too high: of many noisy estimates, the largest is a lucky one.
    """
    position = Position(view)
    played = position.choice_of(card)
    best = race(position, rng) if len(position.cards) > 1 else played
    if best == played:
        return Verdict(card)
    fresh = position.sample(JUDGING_CHAINS, JUDGING_CHAIN_LENGTH, rng)
    leads = position.play_out(fresh, np.array([best, played]))
    # Deals of one chain are alike, so the noise is read from how the chains differ.
    by_chain = (leads[0] - leads[1]).reshape(JUDGING_CHAIN_LENGTH, JUDGING_CHAINS).sum(axis=0)
    total, squares = int(by_chain.sum()), int(np.square(by_chain).sum())
    error = sqrt((JUDGING_CHAINS * squares - total * total) / (JUDGING_CHAINS - 1))
    deals = JUDGING_CHAINS * JUDGING_CHAIN_LENGTH
    return Verdict(position.cards[best], max(total, 0) / deals, STANDARD_ERRORS * error / deals)
