"""A move as it is sent, and as a view lists it. Both follow from the move's class."""

import dataclasses
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from marshmallow import Schema, fields, validate

from cardhockey import engine
from cardhockey.engine.plain import Json
from cardhockey.engine.rulesets import MOVE_TYPES
from cardhockey.engine.seats import check_seat
from cardhockey.engine.state import Ruleset
from cardhockey.http import derived
from cardhockey.http.derived import MakeField
from cardhockey.http.fields import Card, Choice, Number, Switch, Text, Whole
from cardhockey.http.flat import FlatOneOf
from cardhockey.http.schemas import Input, OneOf, about
from cardhockey.matches.rules.moves import Intent

_SCALARS: dict[type, MakeField] = {str: Text, int: Whole, float: Number, bool: Switch}
_CHECKED: dict[Any, MakeField] = {engine.parse_card: Card, check_seat: partial(Whole, 0, 3)}


class _RequestFields(derived.ReplyFields):
    def scalar(self, kind: type) -> MakeField:
        return _SCALARS[kind]

    def checked(self, base: MakeField, check: Callable[[Any], Any]) -> MakeField:
        return _CHECKED[check]

    def choice(self, words: Sequence[str]) -> MakeField:
        return partial(Choice, words)

    def sequence(self, item: MakeField, length: int | None) -> MakeField:
        return partial(super().sequence(item, length), post_load=tuple)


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


def _listed(kind: type[engine.Move]) -> type[Schema]:
    parts = derived.fields_for(kind)
    always = [each.name for each in dataclasses.fields(kind) if each.default is not None]
    return derived.make_schema(
        f"Legal{kind.__name__}",
        {"type": derived.one_word([kind.type]), **{name: parts[name] for name in always}},
        derived.description_of(kind),
    )


_LISTED = [kind for kind in MOVE_TYPES.values() if kind is not engine.Resign]
_SENT: list[type[engine.Move]] = [*_LISTED, engine.Resign]
_LEGAL = {kind.type: _listed(kind) for kind in _LISTED}

Move = FlatOneOf("Move", "type", {kind.type: _sent(kind) for kind in _SENT})
LegalMove = OneOf("LegalMove", "type", _LEGAL)


def legal_move_of(rules: Ruleset) -> type[Schema] | OneOf:
    """The moves that a view of this game can list."""
    own = {name: _LEGAL[name] for name in (engine.Play.type, *(kind.type for kind in rules.moves))}
    if len(own) == 1:
        return own[engine.Play.type]
    return LegalMove if own == _LEGAL else OneOf(f"{rules.name}LegalMove", "type", own)


def intent_of(body: Json) -> Intent:
    """The meaning of a body that `Move` has read."""
    details = dict(body)
    kind = MOVE_TYPES[details.pop("type")]
    seat, version = details.pop("seat", None), details.pop("version", None)
    return Intent(partial(kind, **details), seat, version)
