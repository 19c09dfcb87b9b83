"""Playing a period out: from guessed hands for the search, or from the true ones for an analysis.

The first gives each seat one style. In the second a seat may mix the styles, as people do.
"""

from collections.abc import Sequence
from math import log

import numpy as np

from cardhockey.bots.expert.compiling import compiled, inlined, lowest_bit
from cardhockey.bots.expert.games import CLASSIC, Game, Ints, game_of
from cardhockey.bots.expert.periods import (
    BITS,
    MASK,
    NEW_PERIOD,
    PLIES,
    SLOT_OF,
    Four,
    PeriodState,
    count,
    play,
    starts_hand,
)
from cardhockey.bots.expert.styles import NAT, Appeals, case_of
from cardhockey.engine import Card

# A deal is one guess at all that is hidden, in rows of four numbers, one for each seat counted
# from the period's leader: its style, its luck, and its unplayed cards of each hand as a tally.
STYLE, LUCK, HANDS = range(3)

# The largest of some appeals, each plus Gumbel noise, is a draw with the right odds. Unlike a
# walk through cumulative odds, it mostly stays the same when one card of the hand is changed.
FINE = 64  # more precision than appeals have, so that ties are rare
NOISE = np.array([round(-NAT * FINE * log(-log((n + 0.5) / 256))) for n in range(256)])
_SLOT_BITS = 6

# Examples of each type of argument, to compile for.
A_GAME = game_of(CLASSIC, CLASSIC.hand_sizes)
SOME_APPEALS = np.zeros(1, np.int16)
SOME_DEALS = np.zeros((1, 1, 1), np.int64)
SOME_INTS = np.zeros(1, np.int64)


@inlined
def scramble(number: int) -> int:
    """62 random bits for a number, by the SplitMix64 generator's mixing function."""
    bits = np.uint64(number) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits ^ bits >> np.uint64(31)) >> np.uint64(2))  # type: ignore[return-value]


@inlined
def choose(
    game: Game, appeals: Appeals, style: int, state: PeriodState, hand: int, luck: int
) -> int:
    """The slot of the rank that a seat of this style plays."""
    best = -1 << 62  # an appeal, with its slot in the lowest bits
    while hand:
        slot = lowest_bit(hand) & -BITS
        # Unsigned, or numba would check for an index that counts from the end.
        case = np.uint64(case_of(game, style, state, slot, count(hand, slot)))
        appeal = np.int64(appeals[case]) * FINE + NOISE[luck >> slot & 255]
        best = max(best, appeal << _SLOT_BITS | slot)
        hand &= ~(MASK << slot)
    return best & (1 << _SLOT_BITS) - 1


@inlined
def _hands_at(game: Game, deal: Ints, ply: int) -> tuple[int, int, int, int]:
    row = HANDS + game.hand_number[ply]
    return (
        deal[row, ply & 3],
        deal[row, ply + 1 & 3],
        deal[row, ply + 2 & 3],
        deal[row, ply + 3 & 3],
    )


@inlined
def play_out(
    game: Game, appeals: Appeals, state: PeriodState, deal: Ints, slot: int, sudden_death: bool
) -> int:
    """The lead of the team to play at the end of the period, if it plays this rank now."""
    start = state.ply
    hands = _hands_at(game, deal, start)
    while True:
        state = play(game, state, slot)
        if state.ply == PLIES or (sudden_death and state.lead != 0):
            return -state.lead if (state.ply - start) & 1 else state.lead
        hands = (hands[1], hands[2], hands[3], hands[0] - (1 << slot))
        if starts_hand(game, state.ply):
            hands = _hands_at(game, deal, state.ply)
        seat = state.ply & 3
        luck = scramble(deal[LUCK, seat] + state.ply)
        slot = choose(game, appeals, deal[STYLE, seat], state, hands[0], luck)


@compiled(A_GAME, SOME_APPEALS, NEW_PERIOD, SOME_DEALS, SOME_INTS, False, SOME_DEALS[0])
def play_outs(
    game: Game,
    appeals: Appeals,
    state: PeriodState,
    deals: Ints,
    slots: Ints,
    sudden_death: bool,
    leads: Ints,
) -> None:
    """Fill `leads[rank, deal]`. Every rank meets the same deals and the same luck."""
    for n in range(len(deals)):
        for choice in range(len(slots)):
            leads[choice, n] = play_out(game, appeals, state, deals[n], slots[choice], sudden_death)


# A mix is a row of this many styles. For each card, the seat follows one of them at random.
MIX = 16
_MIX_LUCK, _STOCK_LUCK = 100, 200  # added to the ply, to make these draws independent


def tallies(cards: Sequence[Card]) -> Ints:
    return np.array([1 << SLOT_OF[card] for card in cards], np.int64)


@inlined
def _hand_from(game: Game, cards: Ints, start: int, ply: int) -> int:
    hand = 0
    while ply < PLIES and game.hand_number[ply] == game.hand_number[start]:
        hand += cards[ply]
        ply += 4
    return hand


@inlined
def _hands_from(game: Game, cards: Ints, ply: int) -> Four:
    return (
        _hand_from(game, cards, ply, ply),
        _hand_from(game, cards, ply, ply + 1),
        _hand_from(game, cards, ply, ply + 2),
        _hand_from(game, cards, ply, ply + 3),
    )


@compiled(A_GAME, SOME_APPEALS, NEW_PERIOD, SOME_INTS, 0, SOME_DEALS, 0, False, SOME_INTS)
def finish_period(
    game: Game,
    appeals: Appeals,
    start: PeriodState,
    cards: Ints,
    known: int,
    mixes: Ints,
    seed: int,
    sudden_death: bool,
    leads: Ints,
) -> None:
    """Fill `leads[future]` with the lead of the period's leader when the period ends.

    `cards[ply]` is any one card of the hand from which that ply is played, as in a deck. Those from
    `known` on are shuffled in place for each future. `mixes[future, seat]` counts from the leader.
    """
    for future in range(len(leads)):
        luck = scramble(scramble(seed) + future)
        for one in range(known, PLIES):
            other = one + ((scramble(luck + _STOCK_LUCK + one) & 0xFFFFF) * (PLIES - one) >> 20)
            cards[one], cards[other] = cards[other], cards[one]
        state = start
        hands = _hands_from(game, cards, state.ply)
        while state.ply < PLIES and not (sudden_death and state.lead != 0):
            style = mixes[future, state.ply & 3, scramble(luck + _MIX_LUCK + state.ply) % MIX]
            slot = choose(game, appeals, style, state, hands[0], scramble(luck + state.ply))
            state = play(game, state, slot)
            hands = (hands[1], hands[2], hands[3], hands[0] - (1 << slot))
            if starts_hand(game, state.ply):
                hands = _hands_from(game, cards, state.ply)
        leads[future] = -state.lead if state.ply & 1 else state.lead
