"""Typed values to and from plain JSON data, led by their annotations."""

import math
import reprlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from functools import cache, partial
from inspect import Parameter, signature
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Generic,
    Literal,
    TypeAlias,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

from cardhockey.engine.refusals import Invalid

T = TypeVar("T")
Json: TypeAlias = dict[str, Any]
Read: TypeAlias = Callable[[Any, str], Any]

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


@dataclass(frozen=True, eq=False)
class Words:
    """`Annotated[str, Words(some)]` is a `Literal` whose words are known only at run time."""

    words: Sequence[str]


class Walker(ABC, Generic[T]):
    """Makes something of an annotation, such as a reader or a schema, from that of its parts."""

    def walk(self, kind: Any) -> T:
        origin, args = get_origin(kind), get_args(kind)
        if origin is Annotated:
            if isinstance(args[1], Words):
                return self.choice(args[1].words)
            base = self.walk(args[0])  # anything else that is not a check is a description
            return self.checked(base, args[1]) if callable(args[1]) else base
        if origin is Literal:
            return self.choice(args)
        if origin in (Union, UnionType):  # of one type or several literals, and perhaps None
            first, *others = present = [arg for arg in args if arg is not NoneType]
            words = [word for each in present for word in get_args(each)]
            made = self.choice(words) if others else self.walk(first)
            return self.optional(made) if NoneType in args else made
        if origin in (tuple, list):
            fixed = origin is tuple and args[-1] is not ...
            return self.sequence(self.walk(args[0]), len(args) if fixed else None)
        if origin is Mapping:
            return self.mapping(self.walk(args[1]))
        if is_dataclass(kind) or hasattr(kind, "_fields"):
            return self.record(kind)
        return self.scalar(kind)

    def parts(self, kind: type) -> dict[str, T]:
        return {name: self.walk(hint) for name, hint in fields_of(kind).items()}

    @abstractmethod
    def scalar(self, kind: type) -> T: ...
    @abstractmethod
    def checked(self, base: T, check: Callable[[Any], Any]) -> T: ...
    @abstractmethod
    def choice(self, words: Sequence[str]) -> T: ...
    @abstractmethod
    def optional(self, present: T) -> T: ...
    @abstractmethod
    def sequence(self, item: T, length: int | None) -> T: ...
    @abstractmethod
    def mapping(self, item: T) -> T: ...
    @abstractmethod
    def record(self, kind: Any) -> T: ...


def write(value: Any) -> Any:
    kind: type = type(value)
    if kind in _SCALARS:
        return value
    if kind is tuple or kind is list:
        return list(value if _SCALARS.issuperset(map(type, value)) else map(write, value))
    if not isinstance(value, tuple) and isinstance(value, Mapping):  # which is slow to ask
        return {key: write(item) for key, item in value.items()}
    form = {}
    for name in fields_of(kind):
        item = getattr(value, name)
        form[name] = item if type(item) in _SCALARS else write(item)
    return form


def write_brief(value: Any) -> Json:
    """A dataclass without the fields that are None and would be read as None."""
    form: Json = write(value)
    for field in fields(value):
        if field.default is None and form[field.name] is None:
            del form[field.name]
    return form


def write_tagged(value: Any) -> Json:
    return {"type": value.type, **write(value)}


def read(kind: Any, data: Any, path: str) -> Any:
    """Make a `kind` from plain data, or raise `Invalid` with the path of the value at fault."""
    return _reader(kind)(data, path)


def read_tagged(kinds: Mapping[str, type[T]], data: Any, path: str) -> T:
    """Read an object whose `type` says which of these kinds it is."""
    form = dict(expect(dict, data, path))
    tag = expect(str, form.pop("type", None), f"{path}.type")
    kind = kinds.get(tag.strip().lower())
    if kind is None:
        raise Invalid(f"{path}.type", f"{reprlib.repr(tag)} is not one of {', '.join(kinds)}")
    value: T = read(kind, form, path)
    return value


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


class Readers(Walker[Read]):
    """Makes functions that take plain data and its path, and check all of it."""

    def scalar(self, kind: type) -> Read:
        return partial(expect, kind)

    def checked(self, base: Read, check: Callable[[Any], Any]) -> Read:
        def read_checked(data: Any, path: str) -> Any:
            try:
                return check(base(data, path))
            except ValueError as error:
                raise Invalid(path, str(error)) from None

        return read_checked

    def choice(self, words: Sequence[str]) -> Read:
        def read_choice(data: Any, path: str) -> Any:
            choice = expect(str, data, path).strip().lower()
            if choice not in words:
                raise Invalid(path, f"{reprlib.repr(data)} is not one of {', '.join(words)}")
            return choice

        return read_choice

    def optional(self, present: Read) -> Read:
        return lambda data, path: None if data is None else present(data, path)

    def mapping(self, item: Read) -> Read:
        return lambda data, path: {
            key: item(value, f"{path}.{key}") for key, value in expect(dict, data, path).items()
        }

    def sequence(self, item: Read, length: int | None) -> Read:
        def read_sequence(data: Any, path: str) -> Any:
            items = expect(list, data, path)
            if length is not None and len(items) != length:
                raise Invalid(path, f"expected {length} items, found {len(items)}")
            try:
                return tuple([item(value, path) for value in items])
            except Invalid:  # only now is it worth wording each item's path
                return tuple([item(value, f"{path}.{index}") for index, value in enumerate(items)])

        return read_sequence

    def record(self, kind: Any) -> Read:
        readers = self.parts(kind)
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


_reader = cache(Readers().walk)
