"""A turn as it travels to a Python bot. This module runs on both sides of the sandbox's wall.

Reading the API's JSON would cost the guest several times what a simple bot's move does. Version 2
of `marshal` is quick, and equal values give equal bytes whatever objects they share, so unpacking
burns the same fuel everywhere. Only the guest unpacks.
"""

import marshal
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any

from cardhockey.engine import Score, View
from cardhockey.engine.rulesets import MOVE_TYPES, RULESETS
from cardhockey.engine.views import LastPlay

_BOARDS = [type(rules.new_board) for rules in RULESETS.values()]
_MAKERS: dict[str, Callable[..., Any]] = {
    "tuple": lambda *items: items,
    **{kind.__name__: kind for kind in (View, Score, LastPlay, *_BOARDS, *MOVE_TYPES.values())},
}
_FIELDS = {kind: [field.name for field in fields(kind)] for kind in MOVE_TYPES.values()}
_SCALARS = frozenset({str, int, bool, float, type(None)})


def pack_turn(view: View, seed: int) -> str:
    return b2a_base64(marshal.dumps((_pack(view), seed), 2), newline=False).decode()


def unpack_turn(turn: str) -> tuple[View, int]:
    view, seed = marshal.loads(a2b_base64(turn))
    return _unpack(view), seed


def _pack(value: Any) -> Any:
    """A list is a call: the name of a type, then its arguments. All else stands for itself."""
    kind = type(value)
    if kind is tuple and _SCALARS.issuperset(map(type, value)):
        return value
    if kind in _FIELDS:
        value = [getattr(value, name) for name in _FIELDS[kind]]
    elif isinstance(value, Mapping):
        return dict(sorted(value.items()))
    return [kind.__name__, *[item if type(item) in _SCALARS else _pack(item) for item in value]]


def _unpack(call: list[Any]) -> Any:
    name, *items = call
    return _MAKERS[name](*[_unpack(item) if type(item) is list else item for item in items])
