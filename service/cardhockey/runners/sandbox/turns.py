"""A turn as it travels to a Python bot. This module runs on both sides of the sandbox's wall.

Reading the API's JSON would cost the guest several times what a simple bot's move does. Version 2
of `marshal` is quick, and equal values give equal bytes whatever objects they share, so unpacking
burns the same fuel everywhere. It takes only plain tuples and dicts. Only the guest unpacks.
"""

import marshal
from binascii import a2b_base64, b2a_base64
from dataclasses import astuple
from typing import Any

from cardhockey.engine import DECK, Move, Play, Score, View
from cardhockey.engine.rulesets import MOVE_TYPES, RULESETS
from cardhockey.engine.seats import SEATS
from cardhockey.engine.views import LastPlay

_BOARDS = {ruleset: type(rules.new_board) for ruleset, rules in RULESETS.items()}
_PLAYS = [Play(seat, card) for seat in SEATS for card in DECK]
_NUMBERS = [{card: seat * len(DECK) + n for n, card in enumerate(DECK)} for seat in SEATS]
_OPTIONS, _SCORE, _LAST_PLAY, _BOARD, _MOVES = map(
    View._fields.index, ("options", "score", "last_play", "board", "legal_moves")
)


def pack_turn(view: View, seed: int) -> str:
    items: list[Any] = list(view)
    items[_OPTIONS] = dict(sorted(view.options.items()))
    items[_SCORE] = tuple(view.score)
    items[_LAST_PLAY] = view.last_play and tuple(view.last_play)
    items[_BOARD] = tuple(view.board)
    items[_MOVES] = [
        _NUMBERS[move.seat][move.card] if type(move) is Play else (move.type, *astuple(move))
        for move in view.legal_moves
    ]
    return b2a_base64(marshal.dumps((items, seed), 2), newline=False).decode()


def unpack_turn(turn: str) -> tuple[View, int]:
    items, seed = marshal.loads(a2b_base64(turn))
    items[_SCORE] = Score._make(items[_SCORE])
    items[_LAST_PLAY] = items[_LAST_PLAY] and LastPlay._make(items[_LAST_PLAY])
    items[_BOARD] = _BOARDS[items[0]]._make(items[_BOARD])
    items[_MOVES] = tuple([_PLAYS[m] if type(m) is int else _move(*m) for m in items[_MOVES]])
    return View._make(items), seed


def _move(kind: str, *fields: Any) -> Move:
    return MOVE_TYPES[kind](*fields)
