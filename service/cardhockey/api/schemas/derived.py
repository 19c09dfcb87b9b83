"""Reply schemas made from the annotations of the engine's own types, so the two cannot drift."""

import inspect
from collections.abc import Iterable, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from marshmallow import Schema, fields, validate

from cardhockey.api.schemas.base import OneOf, Output
from cardhockey.api.schemas.forgiving import CARD_PATTERN
from cardhockey.engine import Card, Seat, plain

_SCALARS: dict[Any, type[fields.Field[Any]]] = {
    str: fields.Str,
    int: fields.Int,
    float: fields.Float,
    bool: fields.Bool,
}
_CONSTRAINTS: dict[Any, dict[str, Any]] = {
    Card: {"validate": validate.Regexp(CARD_PATTERN)},
    Seat: {"validate": validate.Range(0, 3)},
}


def field_for(kind: Any, **options: Any) -> fields.Field[Any]:
    origin, args = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return field_for(args[0], **_CONSTRAINTS.get(kind, {}), **options)
    if origin is Literal:
        return one_word(args, **options)
    if origin in (Union, UnionType):
        present = [arg for arg in args if arg is not NoneType]
        options["allow_none"] = NoneType in args
        if len(present) == 1:
            return field_for(present[0], **options)
        return one_word([word for each in present for word in get_args(each)], **options)
    if origin in (tuple, list):
        if origin is tuple and args[-1] is not ...:
            options["validate"] = validate.Length(equal=len(args))
        return fields.List(field_for(args[0]), **options)
    if origin is Mapping:
        return fields.Dict(fields.Str(), field_for(args[1]), **options)
    if plain.is_record(kind):
        return fields.Nested(schema_for(kind), **options)
    return _SCALARS[kind](**options)


def fields_for(kind: type) -> dict[str, fields.Field[Any]]:
    return {name: field_for(hint) for name, hint in plain.fields_of(kind).items()}


@cache
def schema_for(kind: type) -> type[Schema]:
    """The schema of what `plain.write` makes of a dataclass or a named tuple."""
    return make_schema(kind.__name__, fields_for(kind), description_of(kind))


def make_schema(
    name: str, parts: Mapping[str, fields.Field[Any]], description: str = ""
) -> type[Schema]:
    schema = Output.from_dict(dict(parts), name=name)
    schema.__doc__ = description
    return schema


def events_of(name: str, kinds: Mapping[str, type]) -> OneOf:
    """The union of a stream's events, each with its `version`, `at` and `type`."""

    def schema(tag: str, kind: type) -> type[Schema]:
        envelope: dict[str, fields.Field[Any]] = {
            "version": fields.Int(),
            "at": fields.DateTime(),
            "type": one_word([tag]),
        }
        return make_schema(kind.__name__, envelope | fields_for(kind), description_of(kind))

    return OneOf(name, "type", {tag: schema(tag, kind) for tag, kind in kinds.items()})


def one_word(words: Iterable[str], **options: Any) -> fields.Field[Any]:
    return fields.Str(validate=validate.OneOf(list(words)), **options)


def description_of(kind: type) -> str:
    text = inspect.cleandoc(kind.__doc__ or "")
    return "" if text.startswith(f"{kind.__name__}(") else text  # the one that Python makes up
