"""How much a card lost against the best one."""

from math import sqrt
from random import Random
from typing import NamedTuple

import numpy as np

from cardhockey.bots.expert.position import Position
from cardhockey.bots.expert.search import race
from cardhockey.engine import Card, View

CHAINS = 16
CHAIN_LENGTH = 48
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
    leads = position.play_out(position.sample(CHAINS, CHAIN_LENGTH, rng), np.array([best, played]))
    # Deals of one chain are alike, so the noise is read from how the chains differ.
    by_chain = (leads[0] - leads[1]).reshape(CHAIN_LENGTH, CHAINS).sum(axis=0)
    total, squares = int(by_chain.sum()), int(np.square(by_chain).sum())
    error = sqrt((CHAINS * squares - total * total) / (CHAINS - 1))
    deals = CHAINS * CHAIN_LENGTH
    return Verdict(position.cards[best], max(total, 0) / deals, STANDARD_ERRORS * error / deals)
