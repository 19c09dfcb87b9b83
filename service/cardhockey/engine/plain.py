"""Typed values to and from plain JSON data, led by their annotations."""

import math
import reprlib
from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from functools import cache, partial
from inspect import Parameter, signature
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeAlias, Union, get_args, get_origin, get_type_hints

from cardhockey.engine.refusals import Invalid

Json: TypeAlias = dict[str, Any]
_Reader: TypeAlias = Callable[[Any, str], Any]

_KINDS: dict[type, str] = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}
_SCALARS = frozenset({str, int, float, bool, NoneType})


@cache
def fields_of(kind: type) -> Mapping[str, Any]:
    """The annotation of each field of a dataclass or a named tuple."""
    hints = get_type_hints(kind, include_extras=True)
    return {name: hints[name] for name in signature(kind).parameters}


def is_record(kind: Any) -> bool:
    return is_dataclass(kind) or hasattr(kind, "_fields")


def write(value: Any) -> Any:
    kind: type = type(value)
    if kind in _SCALARS:
        return value
    if kind is tuple or kind is list:
        return [item if type(item) in _SCALARS else write(item) for item in value]
    if isinstance(value, Mapping):
        return {key: write(item) for key, item in value.items()}
    fields = {}
    for name in fields_of(kind):
        item = getattr(value, name)
        fields[name] = item if type(item) in _SCALARS else write(item)
    return fields


def read(kind: Any, data: Any, path: str) -> Any:
    """Make a `kind` from plain data, or raise `Invalid` with the path of the value at fault."""
    return _reader(kind)(data, path)


def expect(kind: Any, data: Any, path: str) -> Any:
    if type(data) is kind and (kind is not float or math.isfinite(data)):
        return data
    # JSON has one kind of number, and tools that rewrite a file may turn 2 into 2.0 and back.
    if kind is float and type(data) is int and abs(data) < 2**53:
        return data
    if kind is int and type(data) is float and data.is_integer():
        return int(data)
    found = "null" if data is None else reprlib.repr(data)
    raise Invalid(path, f"expected {_KINDS[kind]}, found {found}")


@cache
def _reader(kind: Any) -> _Reader:
    origin, args = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _checked(_reader(args[0]), args[1])
    if origin is Literal:
        return _choice(args)
    if origin in (Union, UnionType):
        return _optional([arg for arg in args if arg is not NoneType])
    if origin is tuple:
        return _sequence(_reader(args[0]), None if args[-1] is ... else len(args))
    if origin is Mapping:
        item = _reader(args[1])
        return lambda data, path: {
            key: item(value, f"{path}.{key}") for key, value in expect(dict, data, path).items()
        }
    if is_record(kind):
        return _record(kind)
    return partial(expect, kind)


def _checked(base: _Reader, check: Callable[[Any], Any]) -> _Reader:
    def read_checked(data: Any, path: str) -> Any:
        try:
            return check(base(data, path))
        except ValueError as error:
            raise Invalid(path, str(error)) from None

    return read_checked


def _choice(choices: tuple[str, ...]) -> _Reader:
    def read_choice(data: Any, path: str) -> Any:
        choice = expect(str, data, path).strip().lower()
        if choice not in choices:
            raise Invalid(path, f"{reprlib.repr(data)} is not one of {', '.join(choices)}")
        return choice

    return read_choice


def _optional(kinds: list[Any]) -> _Reader:
    """Read `X | None`, where X is one type or several literals."""
    if len(kinds) == 1:
        present = _reader(kinds[0])
    else:
        present = _choice(tuple(choice for kind in kinds for choice in get_args(kind)))
    return lambda data, path: None if data is None else present(data, path)


def _sequence(item: _Reader, length: int | None) -> _Reader:
    def read_sequence(data: Any, path: str) -> Any:
        items = expect(list, data, path)
        if length is not None and len(items) != length:
            raise Invalid(path, f"expected {length} items, found {len(items)}")
        try:
            return tuple([item(value, path) for value in items])
        except Invalid:  # only now is it worth wording each item's path
            return tuple([item(value, f"{path}.{index}") for index, value in enumerate(items)])

    return read_sequence


def _record(kind: type) -> _Reader:
    readers = {name: _reader(hint) for name, hint in fields_of(kind).items()}
    parameters = signature(kind).parameters.values()
    required = [each.name for each in parameters if each.default is Parameter.empty]

    def read_record(data: Any, path: str) -> Any:
        values = {}
        for name, value in expect(dict, data, path).items():
            if name not in readers:
                raise Invalid(path, f"{reprlib.repr(name)} is not a known field")
            values[name] = readers[name](value, f"{path}.{name}")
        for name in required:
            if name not in values:
                raise Invalid(f"{path}.{name}", "this field is missing")
        return kind(**values)

    return read_record
