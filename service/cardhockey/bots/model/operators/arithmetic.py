"""Operators that work item by item, or that sum up along axes."""

import math
import operator
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any

from cardhockey.bots.model import kernels
from cardhockey.bots.model.kernels import ADD, ERF, EXP, LOG, MAX, MIN, MULTIPLY, RELU, SQRT, TANH
from cardhockey.bots.model.reading import kind_of
from cardhockey.bots.model.tensors import (
    BOOL,
    FLOAT,
    INT64,
    Operand,
    Tensor,
    apply,
    each,
    folded,
    full,
    tensor,
)


def _of_one(function: int) -> Callable[[Tensor], Tensor]:
    return lambda x: apply(function, x)


def _of_many(function: int) -> Callable[..., Tensor]:
    return lambda *terms: reduce(lambda a, b: apply(function, a, b), terms)


def _test(function: Callable[..., Any]) -> Callable[..., Tensor]:
    return lambda *arguments: each(function, BOOL, *arguments)


def cast(x: Tensor, *, to: int, saturate: int = 1, round_mode: str = "up") -> Tensor:
    return x.cast(kind_of(to))  # the other attributes concern only types that Model lacks


def cast_like(x: Tensor, like: Tensor, *, saturate: int = 1, round_mode: str = "up") -> Tensor:
    return x.cast(like.kind)


def where(condition: Tensor, a: Tensor, b: Tensor) -> Tensor:
    return each(lambda is_a, a, b: a if is_a else b, a.kind, condition, a, b)


def clip(x: Tensor, min: "Operand | None" = None, max: "Operand | None" = None) -> Tensor:  # noqa: A002
    x = x if min is None else apply(MAX, x, min)
    return x if max is None else apply(MIN, x, max)


def mod(a: Tensor, b: Tensor, *, fmod: int = 0) -> Tensor:
    def remainder(a: Any, b: Any) -> Any:
        if isinstance(a, float) and (b == 0 or math.isinf(a)):
            return math.nan
        if not fmod:
            return a % b
        return math.fmod(a, b) if isinstance(a, float) else abs(a) % abs(b) * (-1 if a < 0 else 1)

    return each(remainder, a.kind, a, b)


def power(x: Tensor, y: Tensor) -> Tensor:
    if not y.shape and y.item() == 2:
        return x * x
    rough = apply(EXP, apply(LOG, x.cast(FLOAT)) * y.cast(FLOAT))
    return each(
        lambda x, y, rough: rough if y % 1 else _whole_power(x, int(y)), x.kind, x, y, rough
    )


def _whole_power(x: Any, exponent: int) -> Any:
    result: Any = 1
    for digit in f"{abs(exponent):b}":
        result *= result * x if digit == "1" else result
        result = result % 2**64 if isinstance(result, int) and exponent > 0 else result
    if exponent >= 0:
        return result
    return 1 / result if result else math.copysign(math.inf, result)


def leaky_relu(x: Tensor, slope: "Operand | None" = None, *, alpha: float = 0.01) -> Tensor:
    return apply(RELU, x) + apply(MIN, x, 0) * (slope or alpha)


def elu(x: Tensor, *, alpha: float = 1.0) -> Tensor:
    return apply(RELU, x) + (apply(EXP, apply(MIN, x, 0)) - 1) * alpha


def selu(x: Tensor, *, alpha: float = 1.6732632, gamma: float = 1.050701) -> Tensor:
    return elu(x, alpha=alpha) * gamma


def hard_sigmoid(x: Tensor, *, alpha: float = 0.2, beta: float = 0.5) -> Tensor:
    return clip(x * alpha + beta, 0, 1)


def softplus(x: Tensor) -> Tensor:
    return apply(RELU, x) + _log_one_plus(apply(EXP, -abs(x)))


def _log_one_plus(x: Tensor) -> Tensor:
    """It puts back what rounding the sum takes from a small `x`."""
    rounded = x + 1
    return apply(LOG, rounded) + (x - (rounded - 1)) / rounded


def gelu(x: Tensor, *, approximate: str = "none") -> Tensor:
    if approximate == "tanh":
        step = apply(TANH, (x + x * x * x * 0.044715) * math.sqrt(2 / math.pi))
    else:
        step = apply(ERF, x * math.sqrt(0.5))
    return x * (step + 1) * 0.5


def softmax(x: Tensor, axis: int = -1) -> Tensor:
    powers = apply(EXP, x - folded(MAX, x, [axis]))
    return powers / folded(ADD, powers, [axis])


def log_softmax(x: Tensor, axis: int) -> Tensor:
    shifted = x - folded(MAX, x, [axis])
    powers = apply(EXP, shifted)
    ones = apply(kernels.FLOOR, powers)  # summed apart, as they would swamp the others
    others = folded(ADD, powers - ones, [axis]) + (folded(ADD, ones, [axis]) - 1)
    return shifted - _log_one_plus(others)


def _along_an_axis(function: Callable[[Tensor, int], Tensor]) -> Callable[..., Tensor]:
    def run(x: Tensor, *, axis: int | None = None, opset: int) -> Tensor:
        if opset >= 13:
            return function(x, -1 if axis is None else axis)
        rows = x.around(1 if axis is None else axis)[0]  # the later axes used to count too
        return function(x.reshaped((rows, -1)), 1).reshaped(x.shape)

    return run


def mean(x: Tensor, axes: Iterable[int]) -> Tensor:
    total = folded(ADD, x, axes)
    return total / (len(x.data) // max(len(total.data), 1))


def _reduction(function: Callable[[Tensor, list[int]], Tensor]) -> Callable[..., Tensor]:
    def run(
        x: Tensor, axes: Any = None, *, keepdims: int = 1, noop_with_empty_axes: int = 0
    ) -> Tensor:
        axes = [x.axis(axis) for axis in axes or ()]
        if not axes and not noop_with_empty_axes:
            axes = list(range(len(x.shape)))
        out = function(x, axes)
        kept = (length for axis, length in enumerate(out.shape) if keepdims or axis not in axes)
        return out.reshaped(kept)

    return run


def _position(best: Callable[..., Any]) -> Callable[..., Tensor]:
    def run(x: Tensor, *, axis: int = 0, keepdims: int = 1, select_last_index: int = 0) -> Tensor:
        axis = x.axis(axis)
        order = range(x.shape[axis])[:: -1 if select_last_index else 1]
        shape = (*x.shape[:axis], *[1] * bool(keepdims), *x.shape[axis + 1 :])
        return tensor(shape, (best(order, key=lane.__getitem__) for lane in x.lanes(axis)), INT64)

    return run


arg_max = _position(max)

OPERATORS: dict[str, Callable[..., Any]] = {
    "Abs": lambda x: abs(x),
    "Add": lambda a, b: a + b,
    "And": _test(operator.and_),
    "ArgMax": arg_max,
    "ArgMin": _position(min),
    "Cast": cast,
    "CastLike": cast_like,
    "Clip": clip,
    "Div": lambda a, b: a / b,
    "Elu": elu,
    "Equal": _test(operator.eq),
    "Erf": _of_one(ERF),
    "Exp": _of_one(EXP),
    "Floor": _of_one(kernels.FLOOR),
    "Gelu": gelu,
    "Greater": _test(operator.gt),
    "GreaterOrEqual": _test(operator.ge),
    "HardSigmoid": hard_sigmoid,
    "HardSwish": lambda x: x * hard_sigmoid(x, alpha=1 / 6),
    "IsNaN": _test(math.isnan),
    "LeakyRelu": leaky_relu,
    "Less": _test(operator.lt),
    "LessOrEqual": _test(operator.le),
    "Log": _of_one(LOG),
    "LogSoftmax": _along_an_axis(log_softmax),
    "Max": _of_many(MAX),
    "Min": _of_many(MIN),
    "Mod": mod,
    "Mul": lambda a, b: a * b,
    "Neg": lambda x: -x,
    "Not": _test(operator.not_),
    "Or": _test(operator.or_),
    "Pow": power,
    "PRelu": leaky_relu,
    "Reciprocal": lambda x: full(x.shape, 1) / x,
    "ReduceL2": _reduction(lambda x, axes: apply(SQRT, folded(ADD, x * x, axes))),
    "ReduceMax": _reduction(lambda x, axes: folded(MAX, x, axes)),
    "ReduceMean": _reduction(mean),
    "ReduceMin": _reduction(lambda x, axes: folded(MIN, x, axes)),
    "ReduceProd": _reduction(lambda x, axes: folded(MULTIPLY, x, axes)),
    "ReduceSum": _reduction(lambda x, axes: folded(ADD, x, axes)),
    "Relu": _of_one(RELU),
    "Selu": selu,
    "Sigmoid": _of_one(kernels.SIGMOID),
    "Softmax": _along_an_axis(softmax),
    "Softplus": softplus,
    "Sqrt": _of_one(SQRT),
    "Sub": lambda a, b: a - b,
    "Sum": _of_many(ADD),
    "Tanh": _of_one(TANH),
    "Where": where,
}
