"""A period in a few machine words, and what a card does to it.

A tally is one integer with four bits for each rank. A slot is where a rank's bits begin.
"""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from cardhockey.bots.expert.compiling import inlined
from cardhockey.bots.expert.games import BLOCKING, FACE_OFF, MATCHING, PLAIN, Game
from cardhockey.engine import DECK, JACK, RANKS, Card, rank_of

PLIES = len(DECK)
RANK_COUNT = len(RANKS)
COPIES = 4
BITS = 4
MASK = 0b1111
SLOTS = tuple(range(0, RANK_COUNT * BITS, BITS))
ONE_OF_EACH = sum(1 << slot for slot in SLOTS)
SLOT_OF = {card: SLOTS[RANKS.index(rank_of(card))] for card in DECK}
JACK_SLOT = SLOTS[RANKS.index(JACK)]
NO_RANK = SLOTS[-1] + BITS  # a spare slot, so a sign that is written there does no harm

# What a seat has shown about a rank in this hand: nothing, that it PLAYED one, or that it
# DECLINED to match one. PASSED_OVER is added when it leads a rank of which fewer are gone.
PASSED_OVER, PLAYED, DECLINED = 1, 2, 4
SIGNS = 6

Four: TypeAlias = tuple[int, int, int, int]


class PeriodState(NamedTuple):
    """Everything is from the side of the seat to play, which comes first in each `Four`."""

    ply: int
    board: int
    top: int  # the slot of the rank to match
    lead: int  # in goals
    gone: int  # a tally of the cards played
    signs: Four


NEW_PERIOD = PeriodState(0, FACE_OFF, NO_RANK, 0, 0, (0, 0, 0, 0))


def tally(cards: Iterable[Card]) -> int:
    return sum(1 << SLOT_OF[card] for card in cards)


@inlined
def count(cards: int, slot: int) -> int:
    return cards >> slot & MASK


@inlined
def kind_of(state: PeriodState, slot: int) -> int:
    return BLOCKING if slot == JACK_SLOT else MATCHING if slot == state.top else PLAIN


@inlined
def play(game: Game, state: PeriodState, slot: int) -> PeriodState:
    """The state after a card, turned to the next seat."""
    kind = kind_of(state, slot)
    board = game.effects[state.board, kind, 0]
    goals = game.effects[state.board, kind, 1]
    top = slot if game.effects[state.board, kind, 2] else NO_RANK
    ply = state.ply + 1
    signs = (state.signs[1], state.signs[2], state.signs[3], _signs_after(state, slot))
    if starts_hand(game, ply):
        signs = (0, 0, 0, 0)
    return PeriodState(ply, board, top, -(state.lead + goals), state.gone + (1 << slot), signs)


@inlined
def starts_hand(game: Game, ply: int) -> bool:
    return ply < PLIES and game.hand_number[ply] != game.hand_number[ply - 1]


@inlined
def _signs_after(state: PeriodState, slot: int) -> int:
    signs = state.signs[0]
    if slot != state.top:
        # Adding 7 - n to every rank at once carries into the top bit of those above n.
        signs |= (state.gone + (7 - count(state.gone, slot)) * ONE_OF_EACH) >> 3 & ONE_OF_EACH
        signs = signs & ~(MASK << state.top) | DECLINED << state.top
    return signs & ~(MASK << slot) | PLAYED << slot
