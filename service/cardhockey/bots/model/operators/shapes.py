"""Operators that make, pick and move items, and do no arithmetic on them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, product
from math import ceil, prod
from sys import maxsize
from typing import Any

from cardhockey.bots.model.tensors import (
    INT64,
    Tensor,
    broadcast,
    checked_size,
    from_bytes,
    full,
    joined,
    strides_of,
    tensor,
    vector,
    zeros,
)


def constant(
    *,
    value: Tensor | None = None,
    value_float: float | None = None,
    value_floats: Sequence[float] | None = None,
    value_int: int | None = None,
    value_ints: Sequence[int] = (),
) -> Tensor:
    if value_float is not None:
        return full((), value_float)
    if value_floats is not None:
        return vector(value_floats)
    if value_int is not None:
        return full((), value_int, INT64)
    return value or vector(value_ints, INT64)


def constant_of_shape(shape: Tensor, *, value: Tensor | None = None) -> Tensor:
    return full(tuple(shape), value.item(), value.kind) if value else zeros(tuple(shape))


def range_(start: Tensor, limit: Tensor, delta: Tensor, *, stash_type: int = 1) -> Tensor:
    first, step = start.item(), delta.item()
    count = checked_size((max(ceil((limit.item() - first) / step), 0),))
    return tensor((count,), (first + n * step for n in range(count)), start.kind)


def dropout(
    x: Tensor, ratio: Any = None, training_mode: Tensor | None = None, *, seed: int = 0
) -> list[Tensor]:
    if training_mode and training_mode.item():
        raise ValueError("it is in training mode. Call model.eval() before you export")
    return [x, full(x.shape, True, "?")]


def shape_of(x: Tensor, *, start: int = 0, end: int | None = None) -> Tensor:
    return vector(x.shape[start:end], INT64)


def reshape(x: Tensor, shape: Tensor, *, allowzero: int = 0) -> Tensor:
    return x.reshaped(n if n or allowzero else x.shape[axis] for axis, n in enumerate(shape))


def flatten(x: Tensor, *, axis: int = 1) -> Tensor:
    return x.reshaped((prod(x.shape[:axis]), prod(x.shape[axis:])))


def squeeze(x: Tensor, axes: Iterable[int] | None = None) -> Tensor:
    if axes is None:
        return x.reshaped(length for length in x.shape if length != 1)
    gone = set(map(x.axis, axes))
    return x.reshaped(length for axis, length in enumerate(x.shape) if axis not in gone)


def unsqueeze(x: Tensor, axes: Iterable[int]) -> Tensor:
    shape, axes = list(x.shape), list(axes)
    for axis in sorted(range(len(shape) + len(axes))[axis] for axis in axes):
        shape.insert(axis, 1)
    return x.reshaped(shape)


def transpose(x: Tensor, *, perm: Sequence[int] | None = None) -> Tensor:
    return x.permuted(range(len(x.shape))[::-1] if perm is None else perm)


def tile(x: Tensor, repeats: Tensor) -> Tensor:
    axes = list(zip(repeats, x.shape, strides_of(x.shape), strict=True))
    shape = tuple(n for times, length, _ in axes for n in (times, length))
    copies = x.strided(shape, [n for _, _, stride in axes for n in (0, stride)])
    return copies.reshaped(times * length for times, length, _ in axes)


def slice_(
    x: Tensor,
    starts: Iterable[int],
    ends: Iterable[int],
    axes: Iterable[int] | None = None,
    steps: Iterable[int] | None = None,
) -> Tensor:
    starts = list(starts)
    axes, steps = axes or range(len(starts)), steps or [1] * len(starts)
    shape, strides, first = list(x.shape), strides_of(x.shape), 0
    for axis, start, end, step in zip(map(x.axis, axes), starts, ends, steps, strict=True):
        taken = range(shape[axis])[max(start, -shape[axis]) : end : step]
        first += taken.start * strides[axis]
        shape[axis], strides[axis] = len(taken), strides[axis] * step
    return x.strided(tuple(shape), strides, first)


def split(
    x: Tensor,
    split: Iterable[int] | None = None,
    *,
    axis: int = 0,
    num_outputs: int = 0,
    outputs: int,
) -> list[Tensor]:
    sizes = list(split or [ceil(x.shape[axis] / outputs)] * outputs)
    parts = zip(sizes, accumulate(sizes), strict=True)
    return [slice_(x, [end - size], [end], [axis]) for size, end in parts]


def gather(x: Tensor, indices: Tensor, *, axis: int = 0) -> Tensor:
    axis = x.axis(axis)
    outer, length, inner = x.around(axis)
    shape = (*x.shape[:axis], *indices.shape, *x.shape[axis + 1 :])
    checked_size(shape)
    rows = _positions(indices, length)
    starts = ((block * length + row) * inner for block in range(outer) for row in rows)
    return from_bytes(shape, b"".join([x.data[at : at + inner] for at in starts]), x.kind)


def gather_elements(x: Tensor, indices: Tensor, *, axis: int = 0) -> Tensor:
    axis, strides = x.axis(axis), strides_of(x.shape)
    along, strides[axis] = strides[axis], 0
    offsets = (
        [n * by for n in range(length)] for length, by in zip(indices.shape, strides, strict=True)
    )
    places = zip(product(*offsets), _positions(indices, x.shape[axis]), strict=True)
    return tensor(indices.shape, (x.data[sum(at) + row * along] for at, row in places), x.kind)


def _positions(indices: Iterable[int], length: int) -> list[int]:
    for index in indices:
        if not -length <= index < length:
            raise ValueError(f"the index {index} is outside an axis of {length}")
    return [index % length for index in indices]


_BEYOND_THE_EDGE: dict[str, Callable[[int, int], int]] = {
    "edge": lambda at, length: min(max(at, 0), length - 1),
    "reflect": lambda at, length: abs((at + length - 1) % max(2 * length - 2, 1) - length + 1),
    "wrap": lambda at, length: at % length,
}


def pad(
    x: Tensor,
    pads: Iterable[int],
    value: Tensor | float | None = None,
    axes: Iterable[int] | None = None,
    *,
    mode: str = "constant",
) -> Tensor:
    pads, axes = list(pads), [x.axis(axis) for axis in axes or range(len(x.shape))]
    fill = value.item() if isinstance(value, Tensor) else value or 0
    for axis, before, after in zip(axes, pads[: len(axes)], pads[len(axes) :], strict=True):
        cut = [max(-before, 0)], [after if after < 0 else maxsize], [axis]
        before, after = max(before, 0), max(after, 0)
        if mode == "constant":
            chosen = [each == axis for each in range(len(x.shape))]
            x = x.padded([before * n for n in chosen], [after * n for n in chosen], fill)
            x = slice_(x, *cut)
        else:
            x = slice_(x, *cut)
            length = x.shape[axis]
            places = range(-before, checked_size((before + length + after,)) - before)
            rows = [_BEYOND_THE_EDGE[mode](at, length) for at in places]
            x = gather(x, vector(rows, INT64), axis=axis)
    return x


def trilu(x: Tensor, k: Tensor | None = None, *, upper: int = 1) -> Tensor:
    (rows, columns), diagonal, side = x.shape[-2:], k.item() if k else 0, 1 if upper else -1
    kept = (
        value if side * (at % columns - at // columns % rows - diagonal) >= 0 else 0
        for at, value in enumerate(x)
    )
    return tensor(x.shape, kept, x.kind)


OPERATORS: dict[str, Callable[..., Any]] = {
    "Concat": lambda *parts, axis: joined(parts, axis),
    "Constant": constant,
    "ConstantOfShape": constant_of_shape,
    "Dropout": dropout,
    "Expand": lambda x, shape: x.expanded(broadcast(x.shape, tuple(shape))),
    "Flatten": flatten,
    "Gather": gather,
    "GatherElements": gather_elements,
    "Identity": lambda x: x,
    "Pad": pad,
    "Range": range_,
    "Reshape": reshape,
    "Shape": shape_of,
    "Slice": slice_,
    "Split": split,
    "Squeeze": squeeze,
    "Tile": tile,
    "Transpose": transpose,
    "Trilu": trilu,
    "Unsqueeze": unsqueeze,
}
