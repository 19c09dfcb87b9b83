"""Four ways to play, each a table of how much a card appeals to a seat.

A seat plays a rank with odds of `exp(appeal / NAT)`. The same tables explain the cards already
played and choose those of a play-out, and they look only at what that seat can see.
"""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from math import log
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardhockey.bots.expert.compiling import inlined
from cardhockey.bots.expert.games import BLOCKING, KINDS, MATCHING, Game, Variant
from cardhockey.bots.expert.table import COPIES, SIGNS, Table, count, kind_of

Appeals: TypeAlias = NDArray[np.int16]

STYLES = 4
SKILLED, COUNTER, GREEDY, RANDOM = range(STYLES)
NAT = 16  # units of appeal that multiply the odds by e
LIMIT = 32 * NAT  # no appeal is further from zero
ALWAYS = 8 * NAT  # a gap that chance does not bridge

# The skilled style is a sum of small tables, each over a few of these axes.
AXES = ("stage", "board", "left", "partner", "right", "kind", "gone", "held")


def shape_of(variant: Variant) -> tuple[int, ...]:
    stages = len(variant.hand_sizes) * max(variant.hand_sizes)
    return stages, len(variant.effects), SIGNS, SIGNS, SIGNS, KINDS, COPIES, COPIES


@inlined
def case_of(game: Game, table: Table, slot: int, held: int) -> int:
    """Where a style's table has the appeal of a rank, to a seat that holds `held` of it."""
    case: int = game.stage[table.ply] * len(game.effects) + table.board
    case = case * SIGNS + count(table.signs[1], slot)
    case = case * SIGNS + count(table.signs[2], slot)
    case = case * SIGNS + count(table.signs[3], slot)
    case = case * KINDS + kind_of(table, slot)
    return (case * COPIES + count(table.gone, slot)) * COPIES + held - 1


@cache
def appeals_of(variant: Variant) -> Appeals:
    """[style, case] -> appeal"""
    weights = files(__package__).joinpath("weights", f"{variant.name}.json").read_bytes()
    return build_appeals(variant, json.loads(weights))


def build_appeals(variant: Variant, terms: Mapping[str, Any]) -> Appeals:
    shape = shape_of(variant)
    _, board, _, _, _, kind, gone, others_held = np.indices(shape, sparse=True)
    unseen = np.maximum(COPIES - 1 - gone - others_held, 0)
    jack = ALWAYS * (1 - 2 * np.array(variant.jack_before)[board]) // 2
    by_copies = np.array([round(NAT * log(held + 1)) for held in range(COPIES)])[others_held]

    appeals = np.zeros((STYLES, *shape), np.int16)
    for axes, weights in terms.items():
        appeals[SKILLED] += np.array(weights, np.int16).reshape(term_shape(variant, axes))
    appeals[COUNTER] = np.where(kind == BLOCKING, jack, -ALWAYS * unseen)
    appeals[COUNTER] = np.where(kind == MATCHING, 2 * ALWAYS, appeals[COUNTER])
    appeals[GREEDY] = np.where(kind == MATCHING, 2 * ALWAYS, by_copies)
    appeals[RANDOM] = by_copies
    return appeals.clip(-LIMIT, LIMIT).reshape(STYLES, -1)


def term_shape(variant: Variant, axes: str) -> tuple[int, ...]:
    """The shape of a table over some axes, such as `kind held`, ready to be broadcast."""
    sizes = zip(AXES, shape_of(variant), strict=True)
    return tuple(size if axis in axes.split() else 1 for axis, size in sizes)
