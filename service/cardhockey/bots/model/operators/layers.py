"""The layers of neural networks: dense, normalising, convolutional and recurrent."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import prod
from typing import Any, ClassVar

from cardhockey.bots.model.kernels import ADD, MAX, RELU, SIGMOID, SQRT, TANH
from cardhockey.bots.model.operators.arithmetic import clip, mean
from cardhockey.bots.model.tensors import (
    Tensor,
    apply,
    broadcast,
    folded,
    full,
    neutral,
    product,
    stacked,
    strides_of,
    zeros,
)


def gemm(
    a: Tensor,
    b: Tensor,
    c: Tensor | None = None,
    *,
    alpha: float = 1.0,
    beta: float = 1.0,
    transa: int = 0,
    transb: int = 0,
) -> Tensor:
    a, b = a.transposed if transa else a, b.transposed if transb else b
    return product(a if alpha == 1 else a * alpha, b, c * beta if c and beta != 1 else c)


def matmul(a: Tensor, b: Tensor) -> Tensor:
    if len(b.shape) == 1:
        return product(a, b.reshaped((*b.shape, 1))).reshaped(a.shape[:-1])
    if len(b.shape) == 2:
        return product(a, b)
    batch, rows = broadcast(a.shape[:-2], b.shape[:-2]), a.shape[-2:-1]
    a, b = (x.expanded(batch + x.shape[-2:]).reshaped((prod(batch), *x.shape[-2:])) for x in (a, b))
    shape = (*batch, *rows, b.shape[-1])
    products = [product(a[n], b[n]) for n in range(prod(batch))]
    return stacked(products).reshaped(shape) if products else zeros(shape)


def layer_normalization(
    x: Tensor,
    scale: Tensor,
    bias: Tensor | None = None,
    *,
    axis: int = -1,
    epsilon: float = 1e-5,
    stash_type: int = 1,
) -> list[Tensor]:
    normal, *statistics = _normalized(x, x.axis(axis), epsilon)
    return [normal * scale + bias if bias else normal * scale, *statistics]


def instance_normalization(
    x: Tensor, scale: Tensor, bias: Tensor, *, epsilon: float = 1e-5
) -> Tensor:
    return _normalized(x, 2, epsilon)[0] * _by_channel(scale, x) + _by_channel(bias, x)


def batch_normalization(
    x: Tensor,
    scale: Tensor,
    bias: Tensor,
    centre: Tensor,
    variance: Tensor,
    *,
    epsilon: float = 1e-5,
    momentum: float = 0.9,
    training_mode: int = 0,
) -> Tensor:
    if training_mode:
        raise ValueError("it is in training mode. Call model.eval() before you export")
    factor = scale / apply(SQRT, variance + epsilon)
    return (x - _by_channel(centre, x)) * _by_channel(factor, x) + _by_channel(bias, x)


def _normalized(x: Tensor, first_axis: int, epsilon: float) -> list[Tensor]:
    """With the mean, and the inverse of the standard deviation."""
    axes = range(first_axis, len(x.shape))
    centre = mean(x, axes)
    deviation = x - centre
    inverse = full(centre.shape, 1) / apply(SQRT, mean(deviation * deviation, axes) + epsilon)
    return [deviation * inverse, centre, inverse]


def _by_channel(values: Tensor, x: Tensor) -> Tensor:
    return values.reshaped((x.shape[1], *[1] * len(x.shape[2:])))


@dataclass(kw_only=True)
class _Sliding:
    """A window that slides over all axes but the first two, which are the batch and the channel."""

    auto_pad: str = "NOTSET"
    ceil_mode: int = 0
    dilations: Sequence[int] = ()
    kernel_shape: Sequence[int] = ()
    pads: Sequence[int] = ()
    strides: Sequence[int] = ()

    def windows(self, x: Tensor, kernel: Sequence[int], padding: float, beyond: float) -> Tensor:
        """By batch, channel, place in the window, and then the window's position.

        With `ceil_mode`, the last window can reach `beyond` the `padding`.
        """
        rank = len(kernel)
        strides, dilations = self.strides or [1] * rank, self.dilations or [1] * rank
        pads = self.pads or [0] * 2 * rank
        if min(*kernel, *strides, *dilations) < 1:
            raise ValueError("its kernel, strides and dilations must be positive")
        before, after, over, counts = [0, 0], [0, 0], [0, 0], []
        axes = zip(x.shape[2:], kernel, strides, dilations, pads[:rank], pads[rank:], strict=True)
        for length, size, stride, dilation, first, last in axes:
            reach = (size - 1) * dilation + 1
            if self.auto_pad.startswith("SAME"):
                total = max((length - 1) // stride * stride + reach - length, 0)
                first = (total + (self.auto_pad == "SAME_LOWER")) // 2
                last = total - first
            steps, left = divmod(first + length + last - reach, stride)
            overhangs = self.ceil_mode and left and (steps + 1) * stride < first + length
            before.append(first)
            after.append(last)
            over.append(stride - left if overhangs else 0)
            counts.append(steps + 1 + bool(overhangs))
        x = x.padded(before, after, padding).padded([0] * len(over), over, beyond)
        batch, channel, *spatial = strides_of(x.shape)
        jumps = [n * by for n, by in zip([*dilations, *strides], spatial * 2, strict=True)]
        windows = x.strided((*x.shape[:2], *kernel, *counts), [batch, channel, *jumps])
        return windows.reshaped((*x.shape[:2], prod(kernel), *counts))

    def pooled(self, function: int, x: Tensor, padding: float | None = None) -> Tensor:
        nothing = neutral(function, x.kind)
        windows = self.windows(x, self.kernel_shape, padding or nothing, nothing)
        return folded(function, windows, [2]).reshaped(x.shape[:2] + windows.shape[3:])


@dataclass(kw_only=True)
class Conv(_Sliding):
    group: int = 1

    def __call__(self, x: Tensor, weights: Tensor, bias: Tensor | None = None) -> Tensor:
        windows = self.windows(x, weights.shape[2:], 0, 0)
        batch, positions, group = x.shape[0], windows.shape[3:], self.group
        filters = weights.reshaped((group, weights.shape[0] // group, -1))
        columns = windows.reshaped((batch, group, -1, prod(positions)))
        out = matmul(filters, columns).reshaped((batch, weights.shape[0], *positions))
        return out + _by_channel(bias, out) if bias else out


@dataclass(kw_only=True)
class MaxPool(_Sliding):
    storage_order: int = 0
    outputs: int

    def __post_init__(self) -> None:
        if self.outputs > 1:
            raise ValueError("Model lacks its second output, the indices")

    def __call__(self, x: Tensor) -> Tensor:
        return self.pooled(MAX, x)


@dataclass(kw_only=True)
class AveragePool(_Sliding):
    count_include_pad: int = 0

    def __call__(self, x: Tensor) -> Tensor:
        counts = self.pooled(ADD, full((1, 1, *x.shape[2:]), 1), self.count_include_pad)
        return self.pooled(ADD, x) / counts


_ACTIVATIONS = {"Relu": RELU, "Sigmoid": SIGMOID, "Tanh": TANH}


@dataclass(kw_only=True)
class _Recurrent(ABC):
    """A cell that is run along each sequence of a batch, in one direction or in both."""

    usual_activations: ClassVar[list[str]]
    state_count: ClassVar[int] = 1

    activations: Sequence[str] = ()
    clip: float | None = None
    direction: str = "forward"
    hidden_size: int = 0
    layout: int = 0

    def __post_init__(self) -> None:
        self._orders = {"forward": [1], "reverse": [-1], "bidirectional": [1, -1]}[self.direction]
        self.activations = self.activations or self.usual_activations * len(self._orders)
        if lacking := set(self.activations) - _ACTIVATIONS.keys():
            raise ValueError(f"Model lacks its activation {min(lacking)}")

    @abstractmethod
    def step(self, cell: "_Cell", x: Tensor, *states: Tensor) -> list[Tensor]:
        """The next states, of which the first is the output. `x` has been through its weights."""

    def __call__(
        self,
        x: Tensor,
        w: Tensor,
        r: Tensor,
        bias: Tensor | None = None,
        lengths: Tensor | None = None,
        first_hidden: Tensor | None = None,
        first_memory: Tensor | None = None,
        peepholes: Tensor | None = None,
    ) -> list[Tensor]:
        x = x if self.layout else x.permuted([1, 0, 2])
        (batch, time, _), (ways, _, size) = x.shape, r.shape
        nothing = zeros((size,))
        firsts = [
            (each.permuted([1, 0, 2]) if self.layout else each)
            if each
            else zeros((ways, batch, size))
            for each in (first_hidden, first_memory)[: self.state_count]
        ]
        biases = (bias or zeros((ways, 2 * r.shape[1]))).reshaped((ways, 2, -1))
        outputs, lasts = [], []
        for way, order in enumerate(self._orders):
            cell = _Cell(self, way, r.transposed[way], biases[way][1], peepholes and peepholes[way])
            inputs = product(x, w.transposed[way], biases[way][0])
            for item in range(batch):
                states, sequence = [first[way][item] for first in firsts], inputs[item]
                given = [nothing] * time
                for at in range(lengths.data[item] if lengths else time)[::order]:
                    states = self.step(cell, sequence[at], *states)
                    given[at] = states[0]
                outputs += given
                lasts.append(states)
        output = stacked(outputs).reshaped((ways, batch, time, size))
        ends = [stacked(each).reshaped((ways, batch, size)) for each in zip(*lasts, strict=True)]
        if self.layout:
            return [output.permuted([1, 2, 0, 3]), *(end.permuted([1, 0, 2]) for end in ends)]
        return [output.permuted([2, 0, 1, 3]), *ends]


@dataclass
class _Cell:
    """The weights and the activations of one direction."""

    layer: _Recurrent
    way: int
    weights: Tensor
    bias: Tensor
    peepholes: Tensor | None

    def recur(self, hidden: Tensor) -> Tensor:
        return product(hidden, self.weights, self.bias)

    def activate(self, number: int, x: Tensor, *, is_clipped: bool = True) -> Tensor:
        layer = self.layer
        name = layer.activations[self.way * len(layer.usual_activations) + number]
        if layer.clip is not None and is_clipped:
            x = clip(x, -layer.clip, layer.clip)
        return apply(_ACTIVATIONS[name], x)


def _gates(x: Tensor, count: int) -> list[Tensor]:
    size = len(x.data) // count
    return [Tensor((size,), x.data[n * size : (n + 1) * size]) for n in range(count)]


@dataclass(kw_only=True)
class RNN(_Recurrent):
    usual_activations: ClassVar[list[str]] = ["Tanh"]

    def step(self, cell: _Cell, x: Tensor, *states: Tensor) -> list[Tensor]:
        return [cell.activate(0, x + cell.recur(states[0]))]


@dataclass(kw_only=True)
class GRU(_Recurrent):
    usual_activations: ClassVar[list[str]] = ["Sigmoid", "Tanh"]

    linear_before_reset: int = 0

    def step(self, cell: _Cell, x: Tensor, *states: Tensor) -> list[Tensor]:
        (hidden,) = states
        recurred = cell.recur(hidden)
        update, reset, _ = _gates(cell.activate(0, x + recurred), 3)
        if self.linear_before_reset:
            recalled = reset * _gates(recurred, 3)[2]
        else:
            recalled = _gates(cell.recur(reset * hidden), 3)[2]
        candidate = cell.activate(1, _gates(x, 3)[2] + recalled)
        return [candidate + update * (hidden - candidate)]


@dataclass(kw_only=True)
class LSTM(_Recurrent):
    usual_activations: ClassVar[list[str]] = ["Sigmoid", "Tanh", "Tanh"]
    state_count: ClassVar[int] = 2

    input_forget: int = 0

    def step(self, cell: _Cell, x: Tensor, *states: Tensor) -> list[Tensor]:
        hidden, memory = states
        gates = _gates(x + cell.recur(hidden), 4)

        def gate(number: int, memory: Tensor) -> Tensor:
            peeped = cell.peepholes and _gates(cell.peepholes, 3)[number] * memory
            return cell.activate(0, gates[number] + peeped if peeped else gates[number])

        admit = gate(0, memory)
        keep = -admit + 1 if self.input_forget else gate(2, memory)
        memory = keep * memory + admit * cell.activate(1, gates[3])
        return [gate(1, memory) * cell.activate(2, memory, is_clipped=False), memory]


OPERATORS: dict[str, Callable[..., Any]] = {
    "AveragePool": AveragePool,
    "BatchNormalization": batch_normalization,
    "Conv": Conv,
    "Gemm": gemm,
    "GlobalAveragePool": lambda x: mean(x, range(2, len(x.shape))),
    "GlobalMaxPool": lambda x: folded(MAX, x, range(2, len(x.shape))),
    "GRU": GRU,
    "InstanceNormalization": instance_normalization,
    "LayerNormalization": layer_normalization,
    "LSTM": LSTM,
    "MatMul": matmul,
    "MaxPool": MaxPool,
    "RNN": RNN,
}
