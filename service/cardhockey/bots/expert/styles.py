"""Four ways to play, as one table of how much a rank appeals to a seat.

A seat plays a rank with odds of `exp(appeal / NAT)`. The same table explains the cards already
played and chooses those of a play-out, and it looks only at what that seat can see.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from math import log
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardhockey.bots.expert.compiling import inlined
from cardhockey.bots.expert.games import BLOCKING, KINDS, MATCHING, Game, Variant
from cardhockey.bots.expert.periods import COPIES, SIGNS, PeriodState, count, kind_of

Appeals: TypeAlias = NDArray[np.int16]

STYLES = 4
# The first three are the simple house bots. The last is learned by benchmarks/expert_tuning.py.
RANDOM, GREEDY, COUNTER, SKILLED = range(STYLES)
WEIGHTS = Path(__file__).with_name("weights")

NAT = 16  # units of appeal that multiply the odds by e
ALWAYS = 9 * NAT  # a gap that chance does not bridge
LIMIT = 5 * ALWAYS  # no appeal is further from zero

# What the skilled style looks at; `left`, `partner` and `right` are those seats' signs. Its
# appeal is a sum of terms, each a small table over a few axes. The others need only the last four.
AXES = ("stage", "seat", "left", "partner", "right", "board", "kind", "gone", "held")


def shape_of(variant: Variant, axes: Sequence[str] = AXES) -> tuple[int, ...]:
    """The size of each of `AXES`, with 1 for those that a term leaves out."""
    stages = len(variant.hand_sizes) * max(variant.hand_sizes)
    sizes = stages, 4, SIGNS, SIGNS, SIGNS, len(variant.effects), KINDS, COPIES, COPIES
    return tuple(size if axis in axes else 1 for axis, size in zip(AXES, sizes, strict=True))


@inlined
def case_of(game: Game, style: int, state: PeriodState, slot: int, held: int) -> int:
    """Where to find the appeal of a rank to the seat to play, if it holds `held` of them."""
    case = style
    if style == SKILLED:
        moment = game.stage[state.ply] * 4 + (state.ply & 3)
        moment = moment * SIGNS + count(state.signs[1], slot)
        moment = moment * SIGNS + count(state.signs[2], slot)
        case += moment * SIGNS + count(state.signs[3], slot)
    case = (case * len(game.effects) + state.board) * KINDS + kind_of(state, slot)
    return (case * COPIES + count(state.gone, slot)) * COPIES + held - 1


@cache
def appeals_of(variant: Variant) -> Appeals:
    return build_appeals(variant, json.loads((WEIGHTS / f"{variant.name}.json").read_bytes()))


def build_appeals(variant: Variant, terms: Mapping[str, Sequence[int]]) -> Appeals:
    """The appeal in every case. `terms` are the skilled style's, named for their axes."""
    skilled = np.zeros(shape_of(variant), np.int16)
    for axes, weights in terms.items():
        skilled += np.array(weights, np.int16).reshape(shape_of(variant, axes.split()))

    board, kind, gone, spares = np.indices(skilled.shape[-4:])
    random = np.array([round(NAT * log(held)) for held in range(1, COPIES + 1)])[spares]
    greedy = np.where(kind == MATCHING, 2 * ALWAYS, random)
    unseen = COPIES - 1 - gone - spares
    # Counter's order: a match, then ranks by their unseen copies, with the Jack in one of the gaps.
    jack = 1 + 2 * np.array(variant.jack_before)[board]
    place = np.select([kind == MATCHING, kind == BLOCKING], [0, jack], 2 + 2 * unseen)
    counter = LIMIT - ALWAYS * place

    appeals: Appeals = np.concatenate([random, greedy, counter, skilled], None, dtype=np.int16)
    return appeals.clip(-LIMIT, LIMIT)
