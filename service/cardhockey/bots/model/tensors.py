"""Arrays of numbers, and the few steps that every operator is made of.

Arithmetic on floats is left to the kernels. Python's `math.exp` and the like depend on the C
library, and its `sum` on the version, so none of them may touch a float here or in an operator.
"""

import operator
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import zip_longest
from math import inf, prod
from struct import calcsize
from typing import Any, TypeAlias

from cardhockey.bots.model import kernels
from cardhockey.bots.model.kernels import ADD, DIVIDE, MAX, MIN, MULTIPLY, RELU, SUBTRACT, runner

Shape: TypeAlias = tuple[int, ...]
Operand: TypeAlias = "Tensor | float"

# A kind of number is named by its letter in the `struct` module.
FLOAT, INT64, INT8, BOOL = "f", "q", "b", "?"
MAX_SIZE = 1 << 25  # of one tensor, so that a kernel's addresses fit in 32 bits

_NOT_FLOATS = "it was given integers where it needs floats"
_ON_INTEGERS: dict[int, Callable[[int, int], int]] = {
    ADD: operator.add,
    SUBTRACT: operator.sub,
    MULTIPLY: operator.mul,
    DIVIDE: lambda a, b: a // b if a * b >= 0 else -(-a // b),  # towards zero
    MAX: max,
    MIN: min,
    RELU: lambda a, _: max(a, 0),
}


class Tensor:
    """Its items lie in `data` in row-major order. Once it is made, they never change."""

    def __init__(self, shape: Shape, data: "memoryview[Any]") -> None:
        self.shape = shape
        self.data = data
        self.kind = data.format

    def __iter__(self) -> Iterator[Any]:
        return iter(self.data)

    def __getitem__(self, index: int) -> "Tensor":
        size = prod(self.shape[1:])
        start = range(self.shape[0])[index] * size
        return Tensor(self.shape[1:], self.data[start : start + size])

    def __add__(self, other: Operand) -> "Tensor":
        return apply(ADD, self, other)

    def __sub__(self, other: Operand) -> "Tensor":
        return apply(SUBTRACT, self, other)

    def __mul__(self, other: Operand) -> "Tensor":
        return apply(MULTIPLY, self, other)

    def __truediv__(self, other: Operand) -> "Tensor":
        return apply(DIVIDE, self, other)

    def __neg__(self) -> "Tensor":
        return self * -1

    def __abs__(self) -> "Tensor":
        return apply(MAX, self, -self) if self.kind.islower() else self

    @cached_property
    def transposed(self) -> "Tensor":
        """With its last two axes swapped. It is kept, so that weights are moved only once."""
        rank = len(self.shape)
        return self.permuted([*range(rank - 2), rank - 1, rank - 2])

    def item(self) -> Any:
        return self.reshaped(()).data[0]

    def axis(self, axis: int) -> int:
        """Counted from the front."""
        if not -len(self.shape) <= axis < len(self.shape):
            raise ValueError(f"there is no axis {axis}")
        return axis % len(self.shape)

    def around(self, axis: int) -> tuple[int, int, int]:
        """The sizes of what lies before an axis, of the axis, and of what lies after it."""
        axis = self.axis(axis)
        return prod(self.shape[:axis]), self.shape[axis], prod(self.shape[axis + 1 :])

    def lanes(self, axis: int) -> Iterator["memoryview[Any]"]:
        """Each run of items along an axis."""
        outer, length, inner = self.around(axis)
        for block in range(outer):
            start, end = block * length * inner, (block + 1) * length * inner
            yield from (self.data[start + offset : end : inner] for offset in range(inner))

    def reshaped(self, shape: Iterable[int]) -> "Tensor":
        """One length may be -1, for whatever is left."""
        shape = tuple(shape)
        if -1 in shape and (known := -prod(shape)) > 0:
            at = shape.index(-1)
            shape = (*shape[:at], len(self.data) // known, *shape[at + 1 :])
        if prod(shape) != len(self.data) or (shape and min(shape) < 0):
            raise ValueError(f"{len(self.data):,} numbers cannot take the shape {list(shape)}")
        return self if shape == self.shape else Tensor(shape, self.data)

    def strided(self, shape: Shape, strides: Sequence[int], start: int = 0) -> "Tensor":
        """A copy in which a step along each axis is a step of that stride through `data`."""
        out = zeros(shape, self.kind)
        copy(out.data, strides_of(shape), self.data, strides, shape, start)
        return out

    def permuted(self, axes: Sequence[int]) -> "Tensor":
        if sorted(axes) != list(range(len(self.shape))):
            raise ValueError(f"{list(axes)} is not an order of its axes")
        strides = strides_of(self.shape)
        return self.strided(tuple(self.shape[a] for a in axes), [strides[a] for a in axes])

    def expanded(self, shape: Shape) -> "Tensor":
        """Repeated along the axes that it lacks, or that have a length of 1."""
        if shape == self.shape:
            return self
        own = (1,) * (len(shape) - len(self.shape)) + self.shape
        if own == shape:
            return Tensor(shape, self.data)
        if broadcast(own, shape) != shape:
            raise ValueError(f"the shape {list(self.shape)} does not fit into {list(shape)}")
        strides = zip(own, strides_of(own), strict=True)
        return self.strided(shape, [stride if length > 1 else 0 for length, stride in strides])

    def padded(self, before: Sequence[int], after: Sequence[int], value: float) -> "Tensor":
        if not any(before) and not any(after):
            return self
        if min(*before, *after) < 0:
            raise ValueError("padding cannot be negative")
        out = full(tuple(map(sum, zip(before, self.shape, after, strict=True))), value, self.kind)
        strides = strides_of(out.shape)
        start = sum(map(operator.mul, before, strides))
        copy(out.data[start:], strides, self.data, strides_of(self.shape), self.shape)
        return out

    def cast(self, kind: str) -> "Tensor":
        if kind == self.kind:
            return self
        if kind == FLOAT and self.kind in (INT8, BOOL):
            out = _floats(len(self.data))
            runner()(kernels.WIDEN, out, self.data, len(out))
            return Tensor(self.shape, out)
        return tensor(self.shape, self.data, kind)


def from_bytes(shape: Shape, content: Any, kind: Any) -> Tensor:
    return Tensor(shape, memoryview(content).cast("B").cast(kind))


def tensor(shape: Shape, values: Iterable[Any], kind: str = FLOAT) -> Tensor:
    """Values are converted as in C, so an integer that is too large wraps round."""
    if kind == FLOAT:
        return from_bytes(shape, array(kind, values), kind)
    if kind == BOOL:
        return from_bytes(shape, bytes(map(bool, values)), kind)
    mask = 256 ** calcsize(kind) - 1
    return from_bytes(shape, array(kind.upper(), [int(value) & mask for value in values]), kind)


def vector(values: Sequence[Any], kind: str = FLOAT) -> Tensor:
    return tensor((len(values),), values, kind)


def zeros(shape: Shape, kind: Any = FLOAT) -> Tensor:
    return Tensor(shape, memoryview(bytearray(checked_size(shape) * calcsize(kind))).cast(kind))


def _floats(count: int) -> "memoryview[Any]":
    return memoryview(bytearray(4 * count)).cast("f")


def full(shape: Shape, value: float, kind: str = FLOAT) -> Tensor:
    return from_bytes(shape, bytearray(tensor((), [value], kind).data) * checked_size(shape), kind)


def checked_size(shape: Shape) -> int:
    if (size := prod(shape)) > MAX_SIZE or (shape and min(shape) < 0):
        raise ValueError(f"no tensor can have the shape {list(shape)}")
    return size


def strides_of(shape: Shape) -> list[int]:
    return [prod(shape[axis + 1 :]) for axis in range(len(shape))]


def broadcast(*shapes: Shape) -> Shape:
    lengths = [set(each) - {1} for each in zip_longest(*map(reversed, shapes), fillvalue=1)]
    if any(len(each) > 1 for each in lengths):
        raise ValueError(f"the shapes {' and '.join(str(list(s)) for s in shapes)} do not match")
    return tuple(max(each, default=1) for each in reversed(lengths))


def copy(
    out: memoryview,
    out_strides: Sequence[int],
    source: memoryview,
    source_strides: Sequence[int],
    shape: Shape,
    start: int = 0,
) -> None:
    if 0 in shape:
        return
    width, plan = source.itemsize, array("i")
    for length, to, along in zip(shape, out_strides, source_strides, strict=True):
        if length > 1:
            plan.extend((length, to * width, along * width))
    plan = plan or array("i", (1, 0, 0))
    runner()(kernels.COPY, out, source, memoryview(plan), start * width, len(plan) // 3, width)


def joined(parts: Sequence[Tensor], axis: int) -> Tensor:
    first = parts[0]
    axis = first.axis(axis)
    before, after = first.shape[:axis], first.shape[axis + 1 :]
    for part in parts:
        if (part.kind, part.shape) != (first.kind, (*before, part.shape[axis], *after)):
            raise ValueError("its parts differ in shape or in type")
    shape = (*before, sum(part.shape[axis] for part in parts), *after)
    checked_size(shape)
    blocks = [(part.data, prod(part.shape[axis:])) for part in parts]
    pieces = (data[n * size : (n + 1) * size] for n in range(prod(before)) for data, size in blocks)
    return from_bytes(shape, b"".join(pieces), first.kind)


def stacked(parts: Sequence[Tensor]) -> Tensor:
    return joined([Tensor((1, *part.shape), part.data) for part in parts], 0)


def apply(function: int, a: Tensor, b: "Operand | None" = None) -> Tensor:
    """One of the kernels' functions, item by item."""
    if b is None:
        b = a
    elif not isinstance(b, Tensor):
        b = full(a.shape, b, a.kind)
    elif a.shape != b.shape:
        shape = broadcast(a.shape, b.shape)
        a, b = a.expanded(shape), b.expanded(shape)
    if a.kind == b.kind == FLOAT:
        out = _floats(len(a.data))
        runner()(kernels.MAP, out, a.data, b.data, function, len(out))
        return Tensor(a.shape, out)
    if a.kind != b.kind or function not in _ON_INTEGERS:
        raise ValueError(_NOT_FLOATS)
    return tensor(a.shape, map(_ON_INTEGERS[function], a.data, b.data), a.kind)


def each(function: Callable[..., Any], kind: str, *arguments: Tensor) -> Tensor:
    """A Python function, item by item."""
    shape = broadcast(*(argument.shape for argument in arguments))
    return tensor(shape, map(function, *(argument.expanded(shape) for argument in arguments)), kind)


def folded(function: int, x: Tensor, axes: Iterable[int]) -> Tensor:
    """The sum, product, maximum or minimum along these axes, which keep a length of 1."""
    start = neutral(function, x.kind)
    for axis in map(x.axis, axes):
        shape = (*x.shape[:axis], 1, *x.shape[axis + 1 :])
        if x.kind == FLOAT:
            out = full(shape, start)
            runner()(kernels.FOLD, out.data, x.data, function, *x.around(axis))
        else:
            values = (reduce(_ON_INTEGERS[function], lane, int(start)) for lane in x.lanes(axis))
            out = tensor(shape, values, x.kind)
        x = out
    return x


def neutral(function: int, kind: str) -> float:
    """The value that changes no sum, product, maximum or minimum."""
    count = 2 if kind == BOOL else 256 ** calcsize(kind)
    least = -count // 2 if kind.islower() else 0
    lowest, highest = (-inf, inf) if kind == FLOAT else (least, least + count - 1)
    return {ADD: 0, MULTIPLY: 1, MAX: lowest, MIN: highest}[function]


def product(a: Tensor, b: Tensor, bias: Tensor | None = None) -> Tensor:
    """`a @ b + bias`, where `b` is a matrix."""
    inner, columns = b.shape
    if a.shape[-1] != inner:
        raise ValueError(f"rows of {a.shape[-1]} numbers cannot be multiplied by {list(b.shape)}")
    shape, rows = (*a.shape[:-1], columns), prod(a.shape[:-1])
    if bias is None:
        start = zeros(shape).data
    else:
        start = bias.data if rows == 1 and bias.shape == (columns,) else bias.expanded(shape).data
    if not a.kind == b.kind == start.format == FLOAT:
        raise ValueError(_NOT_FLOATS)
    out = memoryview(bytearray(start)).cast("f")
    runner()(kernels.PRODUCT, out, a.data, b.data, rows, inner, columns)
    return Tensor(shape, out)
