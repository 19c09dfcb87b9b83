"""A move as it is sent. Its schema follows from the move's class."""

import dataclasses
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

from marshmallow import Schema, fields, validate

from cardhockey import engine
from cardhockey.engine import plain
from cardhockey.engine.plain import Json
from cardhockey.engine.rulesets import MOVE_TYPES
from cardhockey.engine.seats import check_seat
from cardhockey.http.fields import Card, Choice, Number, Switch, Text, Whole
from cardhockey.http.schemas import Input, OneOf, about
from cardhockey.matches.rules.moves import Intent

MakeField: TypeAlias = Callable[..., fields.Field[Any]]  # from the field's options

_SCALARS: dict[type, MakeField] = {str: Text, int: Whole, float: Number, bool: Switch}
_CHECKED: dict[Any, MakeField] = {engine.parse_card: Card, check_seat: partial(Whole, 0, 3)}


class _RequestFields(plain.Walker[MakeField]):
    def scalar(self, kind: type) -> MakeField:
        return _SCALARS[kind]

    def checked(self, base: MakeField, check: Callable[[Any], Any]) -> MakeField:
        return _CHECKED[check]

    def choice(self, words: Sequence[str]) -> MakeField:
        return partial(Choice, words)

    def optional(self, present: MakeField) -> MakeField:
        return partial(present, allow_none=True)

    def sequence(self, item: MakeField, length: int | None) -> MakeField:
        check = validate.Length(equal=length) if length else None
        return partial(fields.List, item(), validate=check, post_load=tuple)

    def mapping(self, item: MakeField) -> MakeField:
        return partial(fields.Dict, Text(), item())

    def record(self, kind: Any) -> MakeField:
        raise TypeError(f"a move cannot hold a {kind.__name__}")


class _Envelope(Input):
    seat = Whole(
        0,
        3,
        allow_none=True,
        metadata=about("Needed only if several of your seats could make the move."),
    )
    version = Whole(
        allow_none=True,
        metadata=about("The version that you saw. With it, the move is safe to send again."),
    )


def _sent(kind: type[engine.Move]) -> type[Schema]:
    makers = _RequestFields().parts(kind)
    _seat, *details = dataclasses.fields(kind)
    parts = {each.name: _detail(each, makers[each.name]) for each in details}
    return _Envelope.from_dict(
        {"type": Choice([kind.type], required=True), **parts}, name=f"{kind.__name__}Move"
    )


def _detail(field: dataclasses.Field[Any], make: MakeField) -> fields.Field[Any]:
    required = field.default is dataclasses.MISSING
    options: dict[str, Any] = {}
    if limits := field.metadata.get("limits"):
        if isinstance(make(), Whole):
            options["least"], options["most"] = limits
        else:
            error = f"name {{min}} to {{max}} {field.name}" + ", or leave this out" * (not required)
            options["validate"] = validate.Length(*limits, error=error)
    made = make(required=required, **options)
    if description := field.metadata.get("description"):
        made.metadata = {**made.metadata, **about(description)}
    return made


_SENT = sorted(MOVE_TYPES.values(), key=lambda kind: kind is engine.Resign)
Move = OneOf("Move", "type", {kind.type: _sent(kind) for kind in _SENT})


def intent_of(body: Json) -> Intent:
    """The meaning of a body that `Move` has read."""
    details = dict(body)
    kind = MOVE_TYPES[details.pop("type")]
    seat, version = details.pop("seat", None), details.pop("version", None)
    return Intent(partial(kind, **details), seat, version)
