"""What every schema is built from."""

import reprlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar

from marshmallow import EXCLUDE, Schema, ValidationError, fields

from cardhockey.engine.refusals import Invalid

_ERRORS_SHOWN = 20


class Input(Schema):
    """A request's body or query. A field that it does not have is refused by name."""

    error_messages: ClassVar[dict[str, str]] = {  # type: ignore[misc]
        "unknown": "unknown field: check its spelling, or leave it out",
        "type": "give a JSON object",
    }


class Output(Schema):
    """A reply. Later releases may add fields, so every field here is always present."""

    class Meta:
        unknown = EXCLUDE

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.required = not field_obj.metadata.get("x-optional")


class OneOf:
    """Several schemas, told apart by the value of one field."""

    def __init__(self, name: str, tag: str, options: Mapping[str, type[Schema]]) -> None:
        self.name = name
        self.tag = tag
        self.options = {value: schema() for value, schema in options.items()}

    def load(self, data: Mapping[str, Any]) -> Any:
        given = data.get(self.tag)
        schema = self.options.get(given.strip().lower()) if isinstance(given, str) else None
        if schema is None:
            raise ValidationError({self.tag: [f"choose one of {', '.join(self.options)}"]})
        return schema.load(data)


class Either(fields.Field[Any]):
    """A field of a reply that holds a `OneOf`."""

    def __init__(self, one_of: OneOf) -> None:
        super().__init__()
        self.one_of = one_of


class Word(fields.Field[str]):
    """A field of a reply that holds one of some words, which are a schema with a name."""

    def __init__(self, schema_name: str, words: Iterable[str], **options: Any) -> None:
        super().__init__(**options)
        self.schema_name = schema_name
        self.words = list(words)


def about(description: str, example: Any = None) -> dict[str, Any]:
    """A field's metadata."""
    return {"description": description} | ({} if example is None else {"examples": [example]})


def nested(shape: type[Schema] | OneOf) -> fields.Field[Any]:
    return Either(shape) if isinstance(shape, OneOf) else fields.Nested(shape)


def page_of(name: str, item: type[Schema] | OneOf) -> type[Schema]:
    cursor = about(
        "Pass as `cursor` for the next page. Only null ends a list: a page may be short."
    )
    page: dict[str, fields.Field[Any]] = {
        "items": fields.List(nested(item)),
        "next": fields.Str(allow_none=True, metadata=cursor),
    }
    return Output.from_dict(page, name=name)


def invalid(error: ValidationError) -> Invalid:
    (field, message), *others = list(_flatten(error.messages, ""))[:_ERRORS_SHOWN]
    refusal = Invalid(field, message)
    for field, message in others:
        refusal.errors.setdefault(field, []).append(message)
    return refusal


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
