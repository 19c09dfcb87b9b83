"""Playing a period out from the true hands, as someone who sees them all would.

The search's play-outs start from guesses and give each seat one style. These start from the real
cards, and a seat may mix the styles, as people do.
"""

from collections.abc import Sequence

import numpy as np

from cardhockey.bots.expert.compiling import compiled, inlined
from cardhockey.bots.expert.games import Game, Ints
from cardhockey.bots.expert.playouts import (
    A_GAME,
    SOME_APPEALS,
    SOME_DEALS,
    SOME_INTS,
    choose,
    scramble,
)
from cardhockey.bots.expert.styles import Appeals
from cardhockey.bots.expert.table import NEW_TABLE, PLIES, SLOT_OF, Four, Table, play, starts_hand
from cardhockey.engine import Card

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


@compiled(A_GAME, SOME_APPEALS, NEW_TABLE, SOME_INTS, 0, SOME_DEALS, 0, False, SOME_INTS)
def finish_period(
    game: Game,
    appeals: Appeals,
    start: Table,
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
        table = start
        hands = _hands_from(game, cards, table.ply)
        while table.ply < PLIES and not (sudden_death and table.lead != 0):
            style = mixes[future, table.ply & 3, scramble(luck + _MIX_LUCK + table.ply) % MIX]
            slot = choose(game, appeals, style, table, hands[0], scramble(luck + table.ply))
            table = play(game, table, slot)
            hands = (hands[1], hands[2], hands[3], hands[0] - (1 << slot))
            if starts_hand(game, table.ply):
                hands = _hands_from(game, cards, table.ply)
        leads[future] = -table.lead if table.ply & 1 else table.lead
