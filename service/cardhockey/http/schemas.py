"""What the schemas of requests are built from."""

import reprlib
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, ClassVar

import orjson
from marshmallow import Schema, ValidationError

from cardhockey.engine.documents import Unreadable, read_json
from cardhockey.engine.plain import Json
from cardhockey.engine.refusals import Invalid

_ERRORS_SHOWN = 20
_REMEMBERED = 2_048  # values of each field
_SHORT = 32


class Input(Schema):
    """A request's body or query. A field that it does not have is refused by name."""

    error_messages: ClassVar[dict[str, str]] = {  # type: ignore[misc]
        "unknown": "unknown field: check its spelling, or leave it out",
        "type": "give a JSON object",
    }


class OneOf:
    """Several schemas with no hooks and no defaults, told apart by the value of one field.

    One is read with every move, for which a whole `Schema.load` is too slow. So valid input goes
    straight to the fields. Anything else is left to the schema, which knows how to name the fault.
    """

    def __init__(self, name: str, tag: str, options: Mapping[str, type[Schema]]) -> None:
        self.name = name
        self.tag = tag
        self.options = {value: each() for value, each in options.items()}
        self._forms = {
            value: (
                {name for name, field in schema.fields.items() if field.required},
                {name: lru_cache(_REMEMBERED)(f.deserialize) for name, f in schema.fields.items()},
            )
            for value, schema in self.options.items()
        }

    def load(self, data: Mapping[str, Any]) -> Any:
        if type(given := data.get(self.tag)) is str and (form := self._forms.get(given)):
            required, readers = form
            if required <= data.keys() <= readers.keys():
                try:
                    return _read_fields(readers, data)
                except ValidationError:
                    pass
        return self.load_by_schema(data)

    def load_by_schema(self, data: Mapping[str, Any]) -> Any:
        given = data.get(self.tag)
        schema = self.options.get(given.strip().lower()) if isinstance(given, str) else None
        if schema is None:
            raise ValidationError({self.tag: [f"choose one of {', '.join(self.options)}"]})
        return schema.load(data)


def _read_fields(readers: Mapping[str, Any], data: Mapping[str, Any]) -> Json:
    fields = {}
    for name, remembered in readers.items():
        if name in data:
            kind = type(value := data[name])
            is_small = kind is int or (kind is str and len(value) <= _SHORT)
            fields[name] = remembered(value) if is_small else remembered.__wrapped__(value)
    return fields


def about(description: str, example: Any = None) -> dict[str, Any]:
    """A field's metadata."""
    return {"description": description} | ({} if example is None else {"examples": [example]})


def load(schema: Schema | OneOf, data: Mapping[str, Any]) -> Any:
    try:
        return schema.load(data)
    except ValidationError as error:
        (field, message), *others = list(_flatten(error.messages, ""))[:_ERRORS_SHOWN]
    refusal = Invalid(field, message)
    for field, message in others:
        refusal.errors.setdefault(field, []).append(message)
    raise refusal


def read_object(data: bytes, what: str, max_depth: int) -> Json:
    try:
        document = _read_compact(data, max_depth) or read_json(data, max_depth=max_depth)
    except Unreadable as error:
        raise Unreadable(f"The {what} cannot be read. {error}") from None
    if not isinstance(document, dict):
        raise Invalid(what, "send a JSON object")
    return document


def _read_compact(data: bytes, max_depth: int) -> Any:
    """Programs mostly send JSON just as orjson would write it, and then it holds no surprise."""
    try:
        document = orjson.loads(data)
    except orjson.JSONDecodeError:
        return None
    is_shallow = data.count(b"{") + data.count(b"[") <= max_depth
    return document if is_shallow and orjson.dumps(document) == data else None


def _flatten(messages: Any, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(messages, dict):
        for key, inner in messages.items():
            name = str(key) if len(str(key)) <= 60 else reprlib.repr(key)
            yield from _flatten(inner, path if key == "_schema" else f"{path}.{name}".lstrip("."))
    elif isinstance(messages, list):
        for inner in messages:
            yield from _flatten(inner, path)
    else:
        yield path or "body", str(messages)


class Nothing(Input):
    pass
