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

    def __init__(self, name: str, tag: str, options: Mapping[str, "type[Schema] | OneOf"]) -> None:
        self.name = name
        self.tag = tag
        self.options: dict[str, Any] = {
            value: each if isinstance(each, OneOf) else each() for value, each in options.items()
        }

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


class Problem(Output):
    """An error (RFC 9457)."""

    type = fields.Str()
    title = fields.Str()
    status = fields.Int()
    code = fields.Str(metadata=about("Stable: this is what a program should look at."))
    detail = fields.Str(metadata=about("What went wrong and what to do, for a person."))
    errors = fields.Dict(
        fields.Str(), fields.List(fields.Str()), metadata=about("By field.") | {"x-optional": True}
    )
    request_id = fields.Str(metadata=about("Also in the X-Request-ID header and the server's log."))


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


def load(schema: Schema | OneOf, data: Mapping[str, Any]) -> Any:
    try:
        return schema.load(data)
    except ValidationError as error:
        raise invalid(error) from None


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


class Nothing(Input):
    pass


class Ticket(Output):
    ticket = fields.Str()
    url = fields.Str(metadata=about("The path to give an EventSource."))
    expires_at = fields.DateTime(metadata=about("An open stream keeps putting this off."))
