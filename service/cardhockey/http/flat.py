"""Reading the input that comes with every move, for which a whole `Schema.load` is too slow."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from marshmallow import Schema, ValidationError, fields

from cardhockey.http.schemas import OneOf

_REMEMBERED = 2_048  # values of each field
_SHORT = 32


class FlatOneOf(OneOf):
    """For schemas with no hooks and no defaults. Valid input goes straight to their fields.

    Anything else is left to the schema, which knows how to name the fault.
    """

    def __init__(self, name: str, tag: str, options: Mapping[str, type[Schema]]) -> None:
        super().__init__(name, tag, options)
        self._forms = {
            value: (
                {name for name, field in schema.fields.items() if field.required},
                {name: _reader(field) for name, field in schema.fields.items()},
            )
            for value, schema in self.options.items()
        }

    def load(self, data: Mapping[str, Any]) -> Any:
        if type(given := data.get(self.tag)) is str and (form := self._forms.get(given)):
            required, readers = form
            if required <= data.keys() <= readers.keys():
                try:
                    return {key: read(data[key]) for key, read in readers.items() if key in data}
                except ValidationError:
                    pass
        return super().load(data)


def _reader(field: fields.Field[Any]) -> Callable[[Any], Any]:
    remembered = lru_cache(_REMEMBERED)(field.deserialize)

    def read(value: Any) -> Any:
        small = type(value) is int or (type(value) is str and len(value) <= _SHORT)
        return remembered(value) if small else field.deserialize(value)

    return read
