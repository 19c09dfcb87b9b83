"""Each rule set as a small state machine, so that one kernel plays them all."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardhockey.engine import DECK, View
from cardhockey.engine.rulesets import classic
from cardhockey.engine.rulesets.pub import rules as pub

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]

# What a card is to the top card. Suits never matter.
KINDS = 3
PLAIN, MATCHING, BLOCKING = range(KINDS)
# A board is what the next call depends on, apart from the top card, as the seat to play sees it.
# Every period starts at FACE_OFF, and classic needs no other. PAIRED means that the top card
# matched the one before it, which never leaves the puck with the next seat's team.
FACE_OFF, LOOSE, OURS, THEIRS, LOOSE_PAIRED, THEIRS_PAIRED = range(6)


class Effect(NamedTuple):
    board: int  # as the next seat sees it
    goals: int = 0
    sets_rank: bool = True


class Variant(NamedTuple):
    """A rule set with its options."""

    name: str
    effects: tuple[tuple[Effect, ...], ...]  # by board, then by kind
    hand_sizes: tuple[int, ...]  # in the order that did best for the dealer's team in tuning
    periods: int  # after these, the first goal wins
    # Counter's habit, by board: it plays a Jack before a rank with this many unseen copies.
    jack_before: tuple[int, ...]
    # The goals that make a rank e times likelier to be played, in the skilled style. That makes an
    # appeal an estimate in goals, and the search starts from it.
    temperature: float
    overtime: int = 0  # the most periods that can be added to a level match


class Game(NamedTuple):
    """A period in the form that the kernel reads. A ply is the number of cards played so far."""

    effects: Ints  # [board, kind] -> the fields of an Effect
    hand_number: Ints  # [ply] -> which of the period's hands is being played
    stage: Ints  # [ply] -> the hand's number and the cards left in it, as one index


def _pub(name: str, kept: int, hand_sizes: tuple[int, ...], temperature: float) -> Variant:
    """`kept` is the board after the team with the puck plays a card with no call."""
    jack, check = Effect(THEIRS, sets_rank=False), Effect(LOOSE_PAIRED)
    effects = {
        FACE_OFF: (Effect(LOOSE), Effect(LOOSE), Effect(LOOSE, sets_rank=False)),
        LOOSE: (Effect(LOOSE), Effect(THEIRS_PAIRED), jack),
        OURS: (Effect(kept), Effect(LOOSE_PAIRED, goals=1), jack),
        THEIRS: (Effect(OURS), Effect(THEIRS_PAIRED), jack),
        LOOSE_PAIRED: (Effect(LOOSE), check, jack),
        THEIRS_PAIRED: (Effect(OURS), check, jack),
    }
    jack_before = tuple(4 if board == OURS else 0 for board in effects)
    rows = tuple(effects.values())
    return Variant(
        name, rows, hand_sizes, pub.PERIODS, jack_before, temperature, pub.OVERTIME_PERIODS
    )


CLASSIC = Variant(
    "classic",
    ((Effect(FACE_OFF), Effect(FACE_OFF, 1, sets_rank=False), Effect(FACE_OFF, sets_rank=False)),),
    hand_sizes=(classic.HAND_SIZE,),
    periods=len(classic.LEADERS),
    jack_before=(1,),
    temperature=0.02,
)
PUB = _pub("pub", kept=THEIRS, hand_sizes=(5, 4, 4), temperature=0.003)
PUB_LAPSING = _pub("pub-lapsing", kept=LOOSE, hand_sizes=(4, 4, 5), temperature=0.002)
VARIANTS = (CLASSIC, PUB, PUB_LAPSING)


def _read_pub(view: View) -> tuple[Variant, Sequence[int]]:
    return PUB_LAPSING if view.options["puck_lapses"] else PUB, view.board.hand_sizes


_READERS: Mapping[str, Callable[[View], tuple[Variant, Sequence[int]]]] = {
    "classic": lambda view: (CLASSIC, ()),
    "pub": _read_pub,
}


def variant_of(view: View) -> tuple[Variant, tuple[int, ...]]:
    """The variant, and this period's hand sizes, with those to come as the expert deals them."""
    variant, dealt = _READERS[view.ruleset](view)
    to_come = list(variant.hand_sizes)
    for size in dealt:
        to_come.remove(size)
    return variant, (*dealt, *to_come)


@cache
def game_of(variant: Variant, hand_sizes: tuple[int, ...]) -> Game:
    turns = [(n, left) for n, size in enumerate(hand_sizes) for left in range(size, 0, -1)]
    number, left = np.repeat(np.array(turns, np.int64), len(DECK) // len(turns), axis=0).T
    stage = number * max(hand_sizes) + left - 1
    return Game(np.array(variant.effects, np.int64), number.copy(), stage)
