"""Guessing the hidden cards from the way that the others have played.

A guess gives each other seat a hand and a style. It is as likely as those styles were to play,
from those hands, every card that was played. A Markov chain wanders over the guesses by swapping
cards. No play rules a guess out, so a seat that declines a match misleads nobody for long.
"""

from itertools import accumulate, repeat
from operator import mul
from typing import NamedTuple

import numpy as np

from cardhockey.bots.expert.compiling import compiled, inlined
from cardhockey.bots.expert.games import Floats, Game, Ints
from cardhockey.bots.expert.periods import (
    BITS,
    COPIES,
    NEW_PERIOD,
    RANK_COUNT,
    PeriodState,
    count,
    play,
)
from cardhockey.bots.expert.playouts import (
    A_GAME,
    HANDS,
    LUCK,
    SOME_APPEALS,
    SOME_DEALS,
    SOME_INTS,
    STYLE,
    scramble,
)
from cardhockey.bots.expert.styles import LIMIT, STYLES, Appeals, case_of

# exp((appeal + LIMIT) / NAT), by multiplying: exp() may differ in its last bit between machines.
_E_TO_ONE_OVER_NAT = 1.0644944589178593
ODDS = np.array([*accumulate(repeat(_E_TO_ONE_OVER_NAT, 2 * LIMIT), mul, initial=1.0)])
# By style: the chance of a play that the style would not make.
SLIPS = np.array([0.0, 0.002, 0.002, 0.02])
# Two opponents are this many times likelier to share a style than their priors say.
KINSHIP = 10.0
_SETTLING_SWAPS = 300
_SWAPS_A_DEAL = 8
# A play-out scrambles a seat's luck plus the ply. Other draws add these, to be independent of it.
_STYLE_LUCK, _STOCK_LUCK = 100, 200


class Evidence(NamedTuple):
    """The plays of the period so far."""

    slots: Ints  # [ply] -> what was played
    shown: Ints  # [ply] -> a tally of that seat's cards then, as far as it has played them since
    odds: Floats  # [ply, style, rank, copies held] -> the odds of playing that rank then
    hand_start: int  # the ply at which the hands now held were dealt


class Guess(NamedTuple):
    """Where the chain is."""

    deal: Ints
    cards: Ints  # each unseen card, as a tally
    places: Ints  # [card] -> 4 * row + seat in the deal. Cards in hands come before the stock
    in_hands: int
    priors: Floats  # [seat, style]
    fits: Floats  # [seat] -> the likelihood of its plays


_EVIDENCE = Evidence(SOME_INTS, SOME_INTS, np.zeros((1, 1, 1, 1)), 0)
_GUESS = Guess(SOME_DEALS[0], SOME_INTS, SOME_INTS, 0, np.zeros((1, 1)), np.zeros(1))


@compiled(A_GAME, SOME_APPEALS, _EVIDENCE)
def replay(game: Game, appeals: Appeals, evidence: Evidence) -> PeriodState:
    """The state after the plays so far. Fills `evidence.odds` on the way."""
    state = NEW_PERIOD
    for ply in range(len(evidence.slots)):
        for rank in range(RANK_COUNT):
            for held in range(1, COPIES + 1 - count(state.gone, rank * BITS)):
                for style in range(STYLES):
                    case = case_of(game, style, state, rank * BITS, held)
                    evidence.odds[ply, style, rank, held] = ODDS[appeals[case] + LIMIT]
        state = play(game, state, evidence.slots[ply])
    return state


@inlined
def _likelihood(evidence: Evidence, style: int, hidden: int, start: int, stop: int) -> float:
    """Of a seat's plays from ply `start` to `stop`, if it still holds `hidden`."""
    likelihood = 1.0
    for ply in range(start, stop, 4):
        hand, odds = hidden + evidence.shown[ply], evidence.odds[ply, style]
        total = 0.0
        for rank in range(RANK_COUNT):
            total += odds[rank, count(hand, rank * BITS)]
        slot = evidence.slots[ply]
        likelihood *= odds[slot // BITS, count(hand, slot)] / total + SLIPS[style]
    return likelihood


@inlined
def _fit(evidence: Evidence, guess: Guess, place: int, card_change: int) -> float:
    """How well a seat's plays of this hand would fit after a change to its cards."""
    seat, hand = place & 3, guess.deal[place >> 2, place & 3] + card_change
    start, stop = evidence.hand_start + seat, len(evidence.slots)
    return _likelihood(evidence, guess.deal[STYLE, seat], hand, start, stop)


@inlined
def _below(limit: int, luck: int) -> int:
    """A random whole number, from the lowest 20 bits."""
    return (luck & 0xFFFFF) * limit >> 20


@inlined
def _fraction(luck: int) -> float:
    """A random number between 0 and 1, from the highest 22 bits."""
    return ((luck >> 40) + 0.5) / (1 << 22)


@inlined
def _exchange(guess: Guess, one: int, other: int) -> None:
    change = guess.cards[other] - guess.cards[one]
    guess.deal[guess.places[one] >> 2, guess.places[one] & 3] += change
    guess.deal[guess.places[other] >> 2, guess.places[other] & 3] -= change
    guess.cards[one] += change
    guess.cards[other] -= change


@inlined
def _swap(evidence: Evidence, guess: Guess, luck: int, times: int) -> int:
    """Metropolis steps: a card in a hand changes places with any other unseen card.

    Returns the next luck. The loop is here because numba counts references to arrays at a call.
    """
    for _ in range(times if guess.in_hands else 0):
        luck = scramble(luck)
        one, other = _below(guess.in_hands, luck), _below(len(guess.cards), luck >> 20)
        here, there = guess.places[one], guess.places[other]
        change = guess.cards[other] - guess.cards[one]
        if here == there or change == 0:
            continue
        fit_here = _fit(evidence, guess, here, change)
        fit_there = guess.fits[there & 3]
        if other < guess.in_hands:
            fit_there = _fit(evidence, guess, there, -change)
        if fit_here * fit_there >= _fraction(luck) * guess.fits[here & 3] * guess.fits[there & 3]:
            _exchange(guess, one, other)
            guess.fits[there & 3] = fit_there
            guess.fits[here & 3] = fit_here
    return luck


@inlined
def _draw_style(evidence: Evidence, guess: Guess, place: int, luck: int) -> None:
    """A Gibbs step: a seat's style, given its cards. Reservoir sampling needs no array."""
    seat = place & 3
    opponent = (len(evidence.slots) + seat) & 1
    total, drawn = 0.0, 0
    for style in range(STYLES):
        guess.deal[STYLE, seat] = style
        fit = _fit(evidence, guess, place, 0)
        weight = fit * guess.priors[seat, style]
        if opponent and style == guess.deal[STYLE, seat ^ 2]:
            weight *= KINSHIP
        total += weight
        if weight >= total * _fraction(scramble(luck + style)):
            drawn, guess.fits[seat] = style, fit
    guess.deal[STYLE, seat] = drawn


@inlined
def _shuffle_stock(guess: Guess, luck: int) -> None:
    for card in range(guess.in_hands, len(guess.cards)):
        _exchange(guess, card, card + _below(len(guess.cards) - card, scramble(luck + card)))


@compiled(A_GAME, _EVIDENCE, _GUESS, 0, SOME_DEALS)
def wander(game: Game, evidence: Evidence, guess: Guess, luck: int, deals: Ints) -> None:
    """Fill `deals` with guesses, each as often as it is likely. Uses `guess` up."""
    ply = len(evidence.slots)
    hands = 4 * (HANDS + game.hand_number[ply])
    for seat in range(4):
        guess.fits[seat] = _fit(evidence, guess, hands + seat, 0)
        for style in range(STYLES):  # Earlier hands are known in full, so they tell of style alone.
            guess.priors[seat, style] *= _likelihood(evidence, style, 0, seat, evidence.hand_start)
    for n in range(len(deals)):
        luck = _swap(evidence, guess, luck, _SWAPS_A_DEAL if n else _SETTLING_SWAPS)
        for seat in range(4):
            guess.deal[LUCK, seat] = luck = scramble(luck)
            if seat != ply & 3:
                _draw_style(evidence, guess, hands + seat, luck + _STYLE_LUCK)
        _shuffle_stock(guess, luck + _STOCK_LUCK)
        for row in range(len(guess.deal)):  # numba is slow to compile a copy of a whole array
            for seat in range(4):
                deals[n, row, seat] = guess.deal[row, seat]
