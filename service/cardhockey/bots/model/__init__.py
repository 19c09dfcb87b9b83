"""Running a trained model. The same code runs inside the sandbox and outside it."""

import os
import struct
from array import array
from collections.abc import Callable, Iterable
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

from cardhockey.bots.model.kernels import runner
from cardhockey.bots.model.operators import OPERATORS, bind
from cardhockey.bots.model.reading import Graph, Input, Node
from cardhockey.bots.model.tensors import FLOAT, INT8, Tensor, from_bytes, stacked

# What an operator raises when a file gives it arguments that make no sense.
_MISFITS = (ValueError, TypeError, LookupError, ArithmeticError, AttributeError)


class Model:
    """A trained model, read from an ONNX file. It gives the same bits on every machine.

    Raises `ValueError` if the file is malformed, or needs an operator that is missing.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path)
        runner()  # now, so that no move waits for it
        try:
            self._load(Graph(self._path))
        except ValueError as error:
            raise ValueError(f"{self._path.name} cannot be loaded: {error}.") from None

    def run(self, *inputs: Any) -> list[list[Any]]:
        """Each of the model's outputs as a flat list of numbers.

        Give each input as a flat or nested sequence of numbers, such as a list or an array.
        """
        values = self._constants.copy()
        try:
            if len(inputs) != len(self._inputs):
                names = ", ".join(each.name for each in self._inputs)
                raise ValueError(f"it takes {len(self._inputs)} ({names}), not {len(inputs)}")
            for expected, given in zip(self._inputs, inputs, strict=True):
                values[expected.name] = _fitted(given, expected)
            for step in self._steps:
                step.take(values)
        except ValueError as error:
            raise ValueError(f"{self._path.name} cannot run on these inputs: {error}.") from None
        return [values[name].data.tolist() for name in self._outputs]

    def _load(self, graph: Graph) -> None:
        nodes = graph.nodes()
        if missing := sorted({node.operator for node in nodes} - OPERATORS.keys()):
            raise ValueError(f"it needs operators that Model lacks: {', '.join(missing)}")
        self._constants: dict[str, Any] = {"": None, **graph.weights()}
        self._inputs = [each for each in graph.inputs() if each.name not in self._constants]
        self._outputs = graph.outputs()
        self._steps: list[_Step] = []
        known = {*self._constants, *(each.name for each in self._inputs)}
        for node in nodes:
            _need(node.inputs, known)
            known.update(node.outputs)
            step = _Step(node, bind(node, graph.opset))
            if all(name in self._constants for name in node.inputs):
                step.take(self._constants)
            else:
                self._steps.append(step)
        _need(self._outputs, known - {""})


class _Step(NamedTuple):
    node: Node
    function: Callable[..., Tensor | list[Tensor]]

    def take(self, values: dict[str, Any]) -> None:
        node, function = self
        arguments = [values[name] for name in node.inputs]
        try:
            results = function(*arguments)
            if isinstance(results, Tensor):
                results = [results]
            for number, name in enumerate(node.outputs):
                if name:
                    values[name] = results[number]
        except _MISFITS as error:
            shapes = ", ".join(str(list(each.shape)) for each in arguments if each) or "nothing"
            raise ValueError(f"{node} was given {shapes}, and {error}") from None


def _need(names: Iterable[str], known: set[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"it uses the value {name!r} before anything has made it")


def _fitted(given: Any, expected: Input) -> Tensor:
    """The input in the model's own shape. Of its open lengths, the last takes up what is left."""
    name, kind, shape = expected
    try:
        found = _tensor(given, kind)
    except (ValueError, TypeError, OverflowError, struct.error) as error:
        numbers = "numbers" if kind == FLOAT else "whole numbers"
        raise ValueError(f"{name} must be {numbers}, in rows of one length ({error})") from None
    if shape is None:
        return found
    lengths = [1 if length is None else length for length in shape]
    if len(found.shape) > 1:
        lengths = [1] * (len(shape) - len(found.shape)) + list(found.shape)
        while len(lengths) > len(shape) and lengths[0] == 1:
            del lengths[0]
    elif None in shape:
        last_open = len(shape) - 1 - shape[::-1].index(None)
        lengths[last_open] = len(found.data) // max(prod(lengths), 1)
    fits = len(lengths) == len(shape) and prod(lengths) == len(found.data)
    if not (fits and all(own in (None, n) for own, n in zip(shape, lengths, strict=True))):
        wanted = ", ".join("any" if length is None else str(length) for length in shape)
        raise ValueError(f"{name} must have the shape [{wanted}], not {list(found.shape)}")
    return Tensor(tuple(lengths), found.data)


def _tensor(given: Any, kind: str) -> Tensor:
    if isinstance(given, array) and given.typecode == INT8:  # as `observe` gives in the sandbox
        return from_bytes((len(given),), given, INT8).cast(kind)
    if hasattr(given, "shape"):  # from NumPy or PyTorch
        return _tensor(given.tolist(), kind).reshaped(given.shape)
    if isinstance(given, int | float):
        return _tensor([given], kind).reshaped(())
    if isinstance(given, str | dict):
        raise TypeError(f"it is a {type(given).__name__}")
    items = list(given)
    if items and hasattr(items[0], "__len__"):
        return stacked([_tensor(item, kind) for item in items])
    if kind != FLOAT:
        items = [int(item) if item % 1 == 0 else item for item in items]
    return from_bytes((len(items),), struct.pack(f"<{len(items)}{kind}", *items), kind)
