"""Splitting a match's margin into seating, deal, decisions and remainder.

For the deal, each of the three decks is played 1,024 times at each of three tables: four `greedy`
bots, four `counter` bots, and four of the expert's skilled style. In `pub` this is done for each
order of hand sizes. The deck is worth their mean lead, less their mean lead over all decks.
`python -m benchmarks.luck.leading` measures those constants.

For the decisions, 1,024 guesses are made at the hidden cards at each turn, as the expert makes
them. On each guess, four counters play the period out twice: after the card that was played, and
after a counter's own choice. The mean difference is the card's gain. Using guesses, and not the
true hands, takes out the luck without changing the mean. Poker research uses the same idea, under
the names DIVAT and AIVAT.

The team that follows has more chances to score, and so more to throw away. Home follows only once,
so two equally weak teams would not come out equal. The gains of the second period therefore count
1.5 times, and those of the other two 0.75 times, as if each team had led half of the match.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, permutations
from math import fsum, sqrt
from random import Random
from typing import NamedTuple

import numpy as np

from cardhockey.bots.expert.games import Floats, Ints, Variant, game_of
from cardhockey.bots.expert.periods import NEW_PERIOD, PLIES
from cardhockey.bots.expert.playouts import MIX, STYLE, finish_period, tallies
from cardhockey.bots.expert.position import Position
from cardhockey.bots.expert.styles import COUNTER, GREEDY, SKILLED, appeals_of
from cardhockey.bots.luck.parts import Margin, MarginError, PeriodMargin, SeatMargin
from cardhockey.bots.luck.scouting import Scout, leader_of, round_the_table, sign_of, variant_for
from cardhockey.bots.turns import CardTurn, turns_of
from cardhockey.engine import Card, Event, Match, Seat, fold
from cardhockey.engine.seats import SEATS

_STANDARD_ERRORS = 1.96


class Estimate(NamedTuple):
    goals: float = 0.0
    variance: float = 0.0

    def times(self, factor: float) -> "Estimate":
        return Estimate(self.goals * factor, self.variance * factor * factor)

    @property
    def error(self) -> float:
        """Half the width of the 95% interval."""
        return _STANDARD_ERRORS * sqrt(self.variance)


def total(estimates: Iterable[Estimate]) -> Estimate:
    """Of estimates that were sampled independently."""
    terms = list(estimates)
    return Estimate(fsum(each.goals for each in terms), fsum(each.variance for each in terms))


# A deck is valued at a table of each style. One style alone would credit it with runs of goals
# that only that style finds, which say little about how it suits anyone else.
LINEUPS = (GREEDY, COUNTER, SKILLED)
PLAY_OUTS = 1024  # for each table and each order of hand sizes


class Leading(NamedTuple):
    """The mean lead, over all decks, of the team that leads a period."""

    counters: float
    tables: float  # at `LINEUPS`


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
        groups += [play_deck(variant, sizes, style, tallies(deck), PLAY_OUTS) for style in LINEUPS]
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
    finish_period(game, appeals_of(variant), NEW_PERIOD, deck, known, mixes, seed, False, leads)
    return leads


CHAINS = 8
CHAIN_LENGTH = 128


def gains_in(events: Sequence[Event]) -> Iterator[tuple[CardTurn, Estimate]]:
    """What each card gained or lost, judged on what its seat could see.

    A card's gain is the lead that card counters would make of the period after it, less the lead
    they would make after their own choice. On the true hands, a period's gains add up exactly to
    its result less what counters would have made of its deck. Averaging each over the hands that
    its seat could not rule out keeps the mean of that sum, and takes out the luck of the cards.
    """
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


def split_margin(events: Sequence[Event]) -> Margin:
    """The parts of a match that is over. Every total is the sum of the rounded figures below it."""
    match = fold(events)
    # However the match ended, the same decks count, or the deal would depend on the play.
    regular = range(1, variant_for(match).periods + 1 if match.period else 1)
    periods = range(1, max(len(regular), match.period) + 1)
    seating = {period: _round(seating_worth(match, period)) for period in regular}
    deals = {period: _rounded(deal_worth(match, period)) for period in regular}

    goals: Counter[int] = Counter()
    gains: defaultdict[tuple[int, Seat], list[Estimate]] = defaultdict(list)
    for turn, gain in gains_in(events):
        period, seat = turn.before.period, turn.play.seat
        goals[period] += sign_of(seat) * (turn.play.call == "goal")
        gains[period, seat].append(gain)
    gained = {
        (period, seat): _rounded(total(gains[period, seat]).times(_weight(match, period, regular)))
        for period in periods
        for seat in SEATS
    }

    def parts(among: Sequence[int]) -> tuple[float, float, float, float, MarginError]:
        return _parts(
            sum(goals[period] for period in among),
            sum(seating.get(period, 0.0) for period in among),
            total(deals.get(period, Estimate()) for period in among),
            total(gained[period, seat].times(sign_of(seat)) for period in among for seat in SEATS),
        )

    by_seat = [total(gained[period, seat] for period in periods) for seat in SEATS]
    return Margin(
        *parts(periods),
        tuple(SeatMargin(n, _round(own.goals), _round(own.error)) for n, own in enumerate(by_seat)),
        tuple(PeriodMargin(period, *parts([period])) for period in periods),
    )


def _weight(match: Match, period: int, regular: range) -> float:
    """Makes the periods that home leads count as much, together, as those that away leads.

    The team that follows has more chances to throw away. Unweighted, two equally weak teams
    would differ by up to the whole worth of the seating.
    """
    if period not in regular:
        return 1.0
    signs = [sign_of(leader_of(match, each)) for each in regular]
    return len(regular) / 2 / signs.count(signs[period - 1])


def _parts(
    goals: int, seating: float, deal: Estimate, decisions: Estimate
) -> tuple[float, float, float, float, MarginError]:
    explained = total([Estimate(seating), deal, decisions])
    error = MarginError(_round(deal.error), _round(decisions.error), _round(explained.error))
    remainder = _round(goals - explained.goals)
    return _round(seating), _round(deal.goals), _round(decisions.goals), remainder, error


def _rounded(estimate: Estimate) -> Estimate:
    return estimate._replace(goals=_round(estimate.goals))


def _round(goals: float) -> float:
    return round(goals * 100) / 100  # by way of a whole number, so never -0.0
