"""What a card gained or lost, judged on what its seat could see.

A card's gain is the lead that card counters would make of the period after it, less the lead they
would make after their own choice. On the true hands, a period's gains add up exactly to its result
less what counters would have made of its deck. Averaging each over the hands that its seat could
not rule out keeps the mean of that sum, and takes out the luck of where the cards lay.
"""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from cardhockey.bots.expert.games import Floats
from cardhockey.bots.expert.playouts import STYLE
from cardhockey.bots.expert.position import Position
from cardhockey.bots.expert.styles import COUNTER
from cardhockey.bots.luck.estimates import Estimate
from cardhockey.bots.luck.scouting import Scout
from cardhockey.bots.plays import Turn, turns_of
from cardhockey.engine import Card, Event

CHAINS = 8
CHAIN_LENGTH = 128


def gains_in(events: Sequence[Event]) -> Iterator[tuple[Turn, Estimate]]:
    scout = Scout()
    for turn in turns_of(events):
        seat, card, position = turn.play.seat, turn.play.card, Position(turn.view)
        # The scout sees every hand, but so has everyone once all of a period's cards are played.
        if not turn.before.played:
            styles = np.roll(scout.styles(), -seat, axis=0)
        yield turn, gain_of(position, card, styles, turn.rng())
        scout.watch(seat, position, card)


def gain_of(position: Position, card: Card, styles: Floats, rng: Random) -> Estimate:
    """For the team that plays the card. `styles` are the priors for `Position.sample`."""
    played, appeals = position.choice_of(card), position.instinct(COUNTER)
    usual = np.flatnonzero(appeals == appeals.max()).tolist()  # a counter draws lots among these
    if usual == [played]:
        return Estimate()
    deals = position.sample(CHAINS, CHAIN_LENGTH, rng, styles)
    # The guessed styles explain the past. The gains add up only if one style plays every future.
    deals[:, STYLE] = COUNTER
    by_chain = np.zeros(CHAINS)
    steps = deals.reshape(CHAIN_LENGTH, CHAINS, *deals.shape[1:])
    for choice, share in zip(usual, np.array_split(steps, len(usual)), strict=True):
        if choice != played:
            leads = position.play_out(np.concatenate(share), np.array([played, choice]))
            by_chain += (leads[0] - leads[1]).reshape(-1, CHAINS).mean(axis=0) / len(usual)
    # Deals of one chain are alike, so the error is read from how the chains differ.
    return Estimate(float(by_chain.mean()), float(by_chain.var(ddof=1)) / CHAINS)
