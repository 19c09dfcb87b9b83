"""The expert: guess the hidden cards many times, and play each rank out on every guess."""

from random import Random

import numpy as np

from cardhockey.bots.base import Bot
from cardhockey.bots.expert.games import VARIANTS, variant_of
from cardhockey.bots.expert.position import Position
from cardhockey.bots.expert.styles import NAT, appeals_of
from cardhockey.engine import Deal, Move, Play, View, rank_of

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
