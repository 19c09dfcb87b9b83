"""Playing a period to its end, many times."""

from math import log

import numpy as np

from cardhockey.bots.expert.compiling import compiled, inlined, lowest_bit
from cardhockey.bots.expert.games import CLASSIC, Game, Ints, game_of
from cardhockey.bots.expert.styles import NAT, Appeals, case_of
from cardhockey.bots.expert.table import (
    BITS,
    MASK,
    NEW_TABLE,
    PLIES,
    Table,
    count,
    play,
    starts_hand,
)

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
def choose(game: Game, appeals: Appeals, style: int, table: Table, hand: int, luck: int) -> int:
    """The slot of the rank that a seat of this style plays."""
    best = -1 << 62  # an appeal, with its slot in the lowest bits
    while hand:
        slot = lowest_bit(hand) & -BITS
        # Unsigned, or numba would check for an index that counts from the end.
        case = np.uint64(case_of(game, style, table, slot, count(hand, slot)))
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
    game: Game, appeals: Appeals, table: Table, deal: Ints, slot: int, sudden_death: bool
) -> int:
    """The lead of the team to play at the end of the period, if it plays this rank now."""
    start = table.ply
    hands = _hands_at(game, deal, start)
    while True:
        table = play(game, table, slot)
        if table.ply == PLIES or (sudden_death and table.lead != 0):
            return -table.lead if (table.ply - start) & 1 else table.lead
        hands = (hands[1], hands[2], hands[3], hands[0] - (1 << slot))
        if starts_hand(game, table.ply):
            hands = _hands_at(game, deal, table.ply)
        seat = table.ply & 3
        luck = scramble(deal[LUCK, seat] + table.ply)
        slot = choose(game, appeals, deal[STYLE, seat], table, hands[0], luck)


@compiled(A_GAME, SOME_APPEALS, NEW_TABLE, SOME_DEALS, SOME_INTS, False, SOME_DEALS[0])
def play_outs(
    game: Game,
    appeals: Appeals,
    table: Table,
    deals: Ints,
    slots: Ints,
    sudden_death: bool,
    leads: Ints,
) -> None:
    """Fill `leads[rank, deal]`. Every rank meets the same deals and the same luck."""
    for n in range(len(deals)):
        for choice in range(len(slots)):
            leads[choice, n] = play_out(game, appeals, table, deals[n], slots[choice], sudden_death)
