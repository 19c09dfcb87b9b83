"""Reading an ONNX file, which is one message of Protocol Buffers.

The numbers of the fields are those of `onnx.proto`. This is plain Python, so that an upload's file
is parsed inside the sandbox and by nothing else.
"""

import re
import struct
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from cardhockey.bots.model.tensors import FLOAT, Tensor, checked_size, from_bytes, tensor, vector

# ONNX's types of number, as letters of the `struct` module.
_STORED = dict(zip((1, 2, 3, 4, 5, 6, 7, 9, 10, 11, 12, 13), "fBbHhiq?edIQ", strict=True))
_OTHER_TYPES = {8: "strings", 14: "complex numbers", 15: "complex numbers", 16: "bfloat16"}

_VARINT, _FIXED_64, _SIZED, _FIXED_32 = 0, 1, 2, 5
_NUMBER = re.compile(rb"[\x80-\xff]{0,9}+[\x00-\x7f]")
_SHORT_TEXT = b"|".join(b"\\x%02x.{%d}" % (size, size) for size in range(16))
# A forest's attributes repeat a field for each of its nodes, too often for a loop in Python.
_REPEATED = {
    key: (
        re.compile(b"(?:\\x%02x(?:%b))++" % (key, item), re.DOTALL).match,
        re.compile(b"\\x%02x(%b)" % (key, item), re.DOTALL).findall,
    )
    for key, item in {
        7 << 3 | _FIXED_32: b"....",
        8 << 3 | _VARINT: _NUMBER.pattern,
        9 << 3 | _SIZED: _SHORT_TEXT,
    }.items()
}


class Damaged(ValueError):
    def __init__(self) -> None:
        super().__init__("it is not an ONNX file, or it is damaged or cut short")


class Input(NamedTuple):
    name: str
    kind: str
    shape: tuple[int | None, ...] | None  # None for a length, or a shape, that is left open


class Node(NamedTuple):
    operator: str
    name: str
    inputs: list[str]  # "" for an optional one that is left out
    outputs: list[str]
    attributes: Callable[[], dict[str, Any]]

    def __str__(self) -> str:
        return f"the {self.operator} {self.name or 'that makes ' + ', '.join(self.outputs)}"


class Message:
    """Each field's values as bytes, by its number. Packed or not, they read the same."""

    def __init__(self, data: Any, *, is_attribute: bool = False) -> None:
        self._fields: dict[int, list[Any]] = {}
        at, end = 0, len(data)
        while at < end:
            key = data[at]
            if is_attribute and key in _REPEATED:
                match, find_all = _REPEATED[key]
                if run := match(data, at):
                    items = find_all(data, at, at := run.end())
                    values = map(_unsized, items) if key & 7 == _SIZED else items
                    self._fields.setdefault(key >> 3, []).extend(values)
                    continue
            key, start = (key, at + 1) if key < 0x80 else _varint(data, at)
            if (wire := key & 7) == _SIZED:
                size, start = _varint(data, start)
                at = start + size
            elif wire == _VARINT:
                at = _varint(data, start)[1]
            elif wire in (_FIXED_32, _FIXED_64):
                at = start + (4 if wire == _FIXED_32 else 8)
            else:
                raise Damaged
            self._fields.setdefault(key >> 3, []).append(data[start:at])
        if at > end:
            raise Damaged

    def __contains__(self, field: int) -> bool:
        return field in self._fields

    def last(self, field: int) -> Any:
        return self._fields[field][-1] if field in self._fields else b""

    def message(self, field: int) -> "Message":
        return Message(self.last(field))

    def messages(self, field: int, *, is_attribute: bool = False) -> list["Message"]:
        return [Message(data, is_attribute=is_attribute) for data in self._fields.get(field, ())]

    def text(self, field: int) -> str:
        return str(self.last(field), "utf-8", "replace")

    def texts(self, field: int) -> list[str]:
        return list(map(_text, map(bytes, self._fields.get(field, ()))))

    def integer(self, field: int) -> int:
        return _signed(bytes(self.last(field))) if field in self._fields else 0

    def integers(self, field: int) -> list[int]:
        return list(map(_signed, _NUMBER.findall(self.packed(field))))

    def packed(self, field: int) -> bytes:
        return b"".join(self._fields.get(field, ()))


class Graph:
    """What a file holds. Each part is read when it is asked for."""

    def __init__(self, path: Path) -> None:
        model = Message(memoryview(path.read_bytes()))
        self._folder = path.parent
        self._beside: dict[str, memoryview] = {}
        self._graph = model.message(7)
        opsets = {_domain(each.text(1)): each.integer(2) for each in model.messages(8)}
        if not opsets or 12 not in self._graph:
            raise Damaged
        self.opset = opsets.get("", 0)

    def nodes(self) -> list[Node]:
        return [self._node(node) for node in self._graph.messages(1)]

    def weights(self) -> dict[str, Tensor]:
        return {each.text(8): self._tensor(each) for each in self._graph.messages(5)}

    def inputs(self) -> list[Input]:
        return [_input(each) for each in self._graph.messages(11)]

    def outputs(self) -> list[str]:
        return [each.text(1) for each in self._graph.messages(12)]

    def _node(self, node: Message) -> Node:
        def attributes() -> dict[str, Any]:
            found = node.messages(5, is_attribute=True)
            return {each.text(1): self._attribute(each) for each in found}

        operator, domain = node.text(4), _domain(node.text(7))
        if domain not in ("", "ai.onnx.ml"):
            operator = f"{domain}.{operator}"
        return Node(operator, node.text(3), node.texts(1), node.texts(2), attributes)

    def _attribute(self, attribute: Message) -> Any:
        match attribute.integer(20):
            case 1:
                return _floats(attribute.last(2) or bytes(4)).item()
            case 2:
                return attribute.integer(3)
            case 3:
                return attribute.text(4)
            case 4:
                return self._tensor(attribute.message(5))
            case 6:
                return _floats(attribute.packed(7)).data
            case 7:
                return attribute.integers(8)
            case 8:
                return attribute.texts(9)
        raise ValueError(f"the attribute {attribute.text(1)} is of a type that Model lacks")

    def _tensor(self, message: Message) -> Tensor:
        shape, stored = tuple(message.integers(1)), _stored_as(message.integer(2))
        content: bytes | memoryview
        if message.integer(14):
            content = self._external({e.text(1): e.text(2) for e in message.messages(13)})
        elif 9 in message:
            content = message.last(9)
        elif stored in "fd":
            content = message.packed(4 if stored == "f" else 10)
        else:
            values = message.integers(5) + message.integers(7) + message.integers(11)
            content = tensor((), values, "H" if stored == "e" else stored).data.cast("B")
        size = checked_size(shape)
        if len(content) != size * struct.calcsize(stored):
            name = message.text(8) or "a constant"
            raise ValueError(f"{name} has the shape {list(shape)}, but {len(content):,} bytes")
        if stored in "ed":
            return vector(struct.unpack(f"<{size}{stored}", content)).reshaped(shape)
        return from_bytes(shape, content, stored)

    def _external(self, entries: dict[str, str]) -> memoryview:
        name = entries.get("location", "")
        if name not in self._beside:
            self._beside[name] = self._read_beside(name)
        content, start = self._beside[name], int(entries.get("offset", 0))
        end = start + int(entries["length"]) if "length" in entries else len(content)
        if not 0 <= start <= end <= len(content):
            raise ValueError(f"{name} is cut short, or belongs to another model")
        return content[start:end]

    def _read_beside(self, name: str) -> memoryview:
        if name.startswith("/") or ".." in name.split("/"):
            raise ValueError(f"its weights are in {name}, which is outside its folder")
        try:
            return memoryview((self._folder / name).read_bytes())
        except OSError as error:
            why = f"its weights are in the file {name}, which must lie beside it"
            raise ValueError(f"{why} ({error.strerror})") from None


def kind_of(code: int) -> str:
    """The kind of number that stands for one of ONNX's types. Every float is a 32-bit one."""
    stored = _stored_as(code)
    return FLOAT if stored in "ed" else stored


def _stored_as(code: int) -> str:
    if code not in _STORED:
        named = _OTHER_TYPES.get(code, f"ONNX's data type {code}")
        raise ValueError(f"it uses {named}, but Model has only floats, integers and booleans")
    return _STORED[code]


def _input(value: Message) -> Input:
    name, described = value.text(1), value.message(2)
    if 1 not in described:
        raise ValueError(f"its input {name} is not a tensor, and Model has only those")
    typed = described.message(1)
    lengths = (axis.integer(1) if 1 in axis else -1 for axis in typed.message(2).messages(1))
    shape = tuple(length if length >= 0 else None for length in lengths)
    return Input(name, kind_of(typed.integer(1)), shape if 2 in typed else None)


def _domain(name: str) -> str:
    return "" if name == "ai.onnx" else name


def _floats(content: Any) -> Tensor:
    if len(content) % 4:
        raise Damaged
    return from_bytes((len(content) // 4,), content, FLOAT)


def _varint(data: Any, at: int) -> tuple[int, int]:
    """The number, and where it ends."""
    if at < len(data) and (byte := data[at]) < 0x80:
        return byte, at + 1
    if not (found := _NUMBER.match(data, at)):
        raise Damaged
    return _signed(found[0]) % 2**64, found.end()


@lru_cache(4096)
def _signed(varint: bytes) -> int:
    value = 0
    for byte in reversed(varint[:10]):
        value = value << 7 | byte & 0x7F
    return (value + 2**63) % 2**64 - 2**63


@lru_cache(256)
def _unsized(field: bytes) -> bytes:
    return field[1:]


@lru_cache(256)
def _text(field: bytes) -> str:
    return field.decode(errors="replace")
