"""Schemas made from the annotations of the engine's own types, so the two cannot drift."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Annotated, Any, TypeAlias

from marshmallow import Schema, fields, validate

from cardhockey.engine import DECK, RANKS, parse_card, plain
from cardhockey.engine.cards import check_rank
from cardhockey.engine.forms import STORED_ONLY
from cardhockey.engine.rulesets import RULESETS
from cardhockey.engine.seats import check_seat
from cardhockey.http.schemas import OneOf, Output, Word

MakeField: TypeAlias = Callable[..., fields.Field[Any]]  # from the field's options

_SCALARS: dict[type, MakeField] = {
    str: fields.Str,
    int: fields.Int,
    float: fields.Float,
    bool: fields.Bool,
}
_CHECKED: dict[Any, MakeField] = {
    parse_card: partial(Word, "Card", DECK),
    check_rank: partial(Word, "Rank", RANKS),
    check_seat: partial(fields.Int, validate=validate.Range(0, 3)),
}
# The pure packages hold a game's id as plain text, since the games are registered after them.
_GAME = Annotated[str, plain.Words(list(RULESETS))]
_GAME_FIELDS = {("ruleset", str): _GAME, ("ruleset", str | None): _GAME | None}


class ReplyFields(plain.Walker[MakeField]):
    def scalar(self, kind: type) -> MakeField:
        return _SCALARS[kind]

    def checked(self, base: MakeField, check: Callable[[Any], Any]) -> MakeField:
        return _CHECKED.get(check, base)

    def choice(self, words: Sequence[str]) -> MakeField:
        return partial(one_word, words)

    def optional(self, present: MakeField) -> MakeField:
        return partial(present, allow_none=True)

    def sequence(self, item: MakeField, length: int | None) -> MakeField:
        check = validate.Length(equal=length) if length else None
        return partial(fields.List, item(), validate=check)

    def mapping(self, item: MakeField) -> MakeField:
        return partial(fields.Dict, fields.Str(), item())

    def record(self, kind: Any) -> MakeField:
        return partial(fields.Nested, schema_for(kind))


def field_for(kind: Any, **options: Any) -> fields.Field[Any]:
    return ReplyFields().walk(kind)(**options)


def fields_for(kind: type) -> dict[str, fields.Field[Any]]:
    hints = plain.fields_of(kind).items()
    return {name: field_for(_GAME_FIELDS.get((name, hint), hint)) for name, hint in hints}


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
        parts = envelope | fields_for(kind)
        parts.pop(STORED_ONLY, None)
        return make_schema(kind.__name__, parts, description_of(kind))

    return OneOf(name, "type", {tag: schema(tag, kind) for tag, kind in kinds.items()})


def one_word(words: Iterable[str], **options: Any) -> fields.Field[Any]:
    return fields.Str(validate=validate.OneOf(list(words)), **options)


def description_of(kind: type) -> str:
    text = inspect.cleandoc(kind.__doc__ or "")
    return "" if text.startswith(f"{kind.__name__}(") else text  # the one that Python makes up
