"""A seat's view as numbers, and a number as a move.

Trained models depend on every position here, so none of them ever changes. Seats are counted
from the viewer: itself, the next seat, its partner, the seat before it. This module also runs in
the sandbox, which has no NumPy.
"""

import operator
from array import array
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

from cardhockey.engine import DECK, RANKS, CleanIce, Deal, Move, Play, Seat, View, team_of

try:
    import numpy
except ModuleNotFoundError:
    numpy = None  # type: ignore[assignment]

Observation: TypeAlias = dict[str, Any]

DEAL_ACTIONS = {4: 52, 5: 53}
CLEAN_ICE_ACTION = 54
ACTIONS = 55
MAX_LEAD = 20

_CARD = {card: index for index, card in enumerate(DECK)}
_RANK = {rank: index for index, rank in enumerate(RANKS)}
# Mapping these over cards takes half the time of a loop, which counts in the sandbox.
_card_index = _CARD.__getitem__
_BY_AGE = [{card: age * len(RANKS) + _RANK[card[0]] for card in DECK} for age in range(len(DECK))]


class _Block(NamedTuple):
    """A stretch of the observation, and which of its positions are 1."""

    meaning: str
    size: int
    ones: Callable[[View, Seat], Iterable[int]]


def _played_by(offset: int) -> _Block:
    def ones(view: View, seat: Seat) -> Iterable[int]:
        return map(_card_index, view.played[(seat + offset - (view.leader or 0)) % 4 :: 4])

    who = ("the agent", "the next seat", "its partner", "the seat before it")[offset]
    return _Block(f"The cards that {who} has played this period.", len(DECK), ones)


def _history(view: View, seat: Seat) -> Iterable[int]:
    """The rank of each of the period's cards, the latest first."""
    return map(operator.getitem, _BY_AGE, view.played[::-1])


def _match_rank(view: View, seat: Seat) -> Iterable[int]:
    return [_RANK[view.board.match_rank]] if view.board.match_rank else []


def _lead(view: View, seat: Seat) -> Iterable[int]:
    lead = view.score[seat % 2] - view.score[1 - seat % 2]
    return [min(max(lead, -MAX_LEAD), MAX_LEAD) + MAX_LEAD]


def _from_viewer(other: Seat | None, seat: Seat) -> Iterable[int]:
    return [] if other is None else [(other - seat) % 4]


def _puck(view: View, seat: Seat) -> Iterable[int]:
    return [] if view.board.puck is None else [int(view.board.puck != team_of(seat))]


def _hand_sizes(view: View, seat: Seat) -> Iterable[int]:
    return (2 * hand + (size == 5) for hand, size in enumerate(view.board.hand_sizes))


_COMMON = (
    _Block(
        "The agent's hand.",
        len(DECK),
        lambda view, seat: map(_card_index, view.hands[seat] or ()),
    ),
    *map(_played_by, range(4)),
    _Block(
        "The rank of each card of this period, the latest first, as 52 groups of 13.",
        len(DECK) * len(RANKS),
        _history,
    ),
    _Block("The rank that would match now.", len(RANKS), _match_rank),
    _Block("The team's lead in goals, from -20 to 20.", 2 * MAX_LEAD + 1, _lead),
    _Block(
        "The period: 1, 2, 3 or overtime.", 4, lambda view, seat: [min(max(view.period, 1), 4) - 1]
    ),
    _Block("The agent's seat.", 4, lambda view, seat: [seat]),
    _Block(
        "The seat that led, from the viewer.", 4, lambda view, seat: _from_viewer(view.leader, seat)
    ),
    _Block(
        "The seat whose turn it is, from the viewer.",
        4,
        lambda view, seat: _from_viewer(view.turn, seat),
    ),
)
_BLOCKS: Mapping[str, tuple[_Block, ...]] = {
    "classic": _COMMON,
    "pub": (
        *_COMMON,
        _Block("Whether the agent's team has the puck, and whether the other team has.", 2, _puck),
        _Block("The run, from 0 to 4.", 5, lambda view, seat: [view.board.run]),
        _Block(
            "Whether each hand of the period so far had four cards or five, as 3 groups of 2.",
            6,
            _hand_sizes,
        ),
        _Block(
            "Whether `puck_lapses` is on.",
            1,
            lambda view, seat: [0] if view.options["puck_lapses"] else [],
        ),
    ),
}


def layout(ruleset: str) -> list[tuple[int, str]]:
    """The size and the meaning of each stretch of an observation, in order."""
    return [(block.size, block.meaning) for block in _BLOCKS[ruleset]]


@cache
def observation_size(ruleset: str) -> int:
    return sum(block.size for block in _BLOCKS[ruleset])


def observe(view: View) -> Observation:
    """The `observation` and `action_mask` of `view.seat`, as the environment gives them.

    Each is a NumPy array of int8 or, in the sandbox, an `array.array` of the same bytes.
    """
    seat, start = view.seat, 0
    observation, mask = bytearray(observation_size(view.ruleset)), bytearray(ACTIONS)
    for _, size, ones in _BLOCKS[view.ruleset]:
        for position in ones(view, seat):
            observation[start + position] = 1
        start += size
    for move in view.legal_moves:
        if move.seat == seat:
            mask[action_of(move)] = 1
    return {"observation": _int8(observation), "action_mask": _int8(mask)}


def _int8(values: bytearray) -> Any:
    return numpy.frombuffer(values, numpy.int8) if numpy else array("b", values)


def action_of(move: Move) -> int:
    """The number of a move from `view.legal_moves`."""
    if isinstance(move, Play):  # several times as quick as a pattern
        return _CARD[move.card]
    match move:
        case Deal(size=size) if size in DEAL_ACTIONS:
            return DEAL_ACTIONS[size]
        case CleanIce(cards=None):
            return CLEAN_ICE_ACTION
    raise ValueError(f"{move!r} is never in legal_moves, so it has no action")


def move_of(action: SupportsIndex, view: View) -> Move:
    """The legal move with this number. Raises `ValueError` if the mask rules it out."""
    legal = {action_of(move): move for move in view.legal_moves if move.seat == view.seat}
    if (number := operator.index(action)) not in legal:
        raise ValueError(f"action {number} is not legal now; the action_mask allows {list(legal)}")
    return legal[number]
