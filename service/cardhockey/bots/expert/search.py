"""The expert: guess the hidden cards many times, and play each card out on every guess."""

from random import Random

import numpy as np

from cardhockey.bots.base import Bot
from cardhockey.bots.expert.games import VARIANTS
from cardhockey.bots.expert.position import Position
from cardhockey.bots.expert.styles import NAT, appeals_of
from cardhockey.engine import Move, Play, View, rank_of

SAMPLES = 512
CHAINS = 4
ROUNDS = 4  # each doubles the deals played so far
DOUBT = 2.0  # a card drops out when it is this many standard errors behind
TRUST = 0.01  # goals for a nat of appeal
WIN = 5


class ExpertBot(Bot):
    """Searches `samples` guesses at the hidden cards for each move."""

    def __init__(self, samples: int = SAMPLES) -> None:
        self.samples = samples
        for variant in VARIANTS:
            appeals_of(variant)  # built once, and not while a clock runs

    def choose(self, view: View, rng: Random) -> Move:
        if len(set(map(rank_of, view.hand))) < 2:
            return view.legal_moves[0]
        position = Position(view)
        last_period = view.period >= position.variant.periods
        choice = race(position, self.samples, rng, WIN if last_period else 0)
        return Play(view.seat, position.cards[choice])


def race(position: Position, samples: int, rng: Random, win: int = 0) -> int:
    """The best of `position.cards`. Those that fall clearly behind get no more play-outs."""
    deals = position.sample(CHAINS, samples // CHAINS, rng)
    choices = np.arange(len(position.cards))
    head_start = position.instinct() * (TRUST / NAT)
    worth = np.empty((len(choices), 0), np.int64)
    for halvings in reversed(range(ROUNDS)):
        played = len(deals) >> halvings
        leads = position.play_out(deals[worth.shape[1] : played], choices)
        worth = np.hstack([worth, leads + win * np.sign(leads)])
        means = worth.sum(axis=1) / played + head_start[choices]
        best = means.argmax()
        error = np.sqrt(np.square(worth - worth[best]).sum(axis=1)) / played
        winner, close = choices[best], means + DOUBT * error >= means[best]
        choices, worth = choices[close], worth[close]
        if len(choices) == 1:
            break
    return int(winner)
