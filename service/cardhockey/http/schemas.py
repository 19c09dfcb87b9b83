"""What the schemas of requests are built from."""

import reprlib
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from marshmallow import Schema, ValidationError

from cardhockey.engine.refusals import Invalid

_ERRORS_SHOWN = 20


class Input(Schema):
    """A request's body or query. A field that it does not have is refused by name."""

    error_messages: ClassVar[dict[str, str]] = {  # type: ignore[misc]
        "unknown": "unknown field: check its spelling, or leave it out",
        "type": "give a JSON object",
    }


class OneOf:
    """Several schemas, told apart by the value of one field."""

    def __init__(self, name: str, tag: str, options: Mapping[str, type[Schema]]) -> None:
        self.name = name
        self.tag = tag
        self.options = {value: each() for value, each in options.items()}

    def load(self, data: Mapping[str, Any]) -> Any:
        given = data.get(self.tag)
        schema = self.options.get(given.strip().lower()) if isinstance(given, str) else None
        if schema is None:
            raise ValidationError({self.tag: [f"choose one of {', '.join(self.options)}"]})
        return schema.load(data)


def about(description: str, example: Any = None) -> dict[str, Any]:
    """A field's metadata."""
    return {"description": description} | ({} if example is None else {"examples": [example]})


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
