"""Running a trained model. The same code runs inside the sandbox and outside it."""

import os
import struct
from array import array
from collections.abc import Callable, Iterable
from functools import lru_cache
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

from cardhockey.bots.model.kernels import runner
from cardhockey.bots.model.operators import OPERATORS, bind
from cardhockey.bots.model.reading import Graph, Input, Node
from cardhockey.bots.model.tensors import FLOAT, INT8, Shape, Tensor, from_bytes, stacked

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
            for number, expected in enumerate(self._inputs):
                values[expected.name] = _fitted(inputs[number], expected)
            for step in self._steps:
                step.take(values)
            return [values[name].data.tolist() for name in self._outputs]
        except KeyError as error:
            raise ValueError(f"{self._path.name} is malformed: nothing makes {error}.") from None
        except ValueError as error:
            raise ValueError(f"{self._path.name} cannot run on these inputs: {error}.") from None

    def _load(self, graph: Graph) -> None:
        nodes = graph.nodes()
        if missing := sorted({node.operator for node in nodes} - OPERATORS.keys()):
            raise ValueError(f"it needs operators that Model lacks: {', '.join(missing)}")
        self._constants = graph.weights()
        self._inputs = [each for each in graph.inputs() if each.name not in self._constants]
        self._outputs = graph.outputs()
        self._steps: list[_Step] = []
        known = {"", *self._constants, *(each.name for each in self._inputs)}
        for node in nodes:
            _need(node.inputs, known)
            known.update(node.outputs)
            step = _Step(node, bind(node, graph.opset))
            if all(name in self._constants for name in node.inputs if name):
                step.take(self._constants)
            else:
                self._steps.append(step)
        _need(self._outputs, known - {""})


class _Step(NamedTuple):
    node: Node
    function: Callable[..., Tensor | list[Tensor]]

    def take(self, values: dict[str, Tensor]) -> None:
        node = self.node
        arguments = [values[name] if name else None for name in node.inputs]
        try:
            results = self.function(*arguments)
            if isinstance(results, Tensor):
                values[node.outputs[0]] = results
            else:
                values.update((name, results[n]) for n, name in enumerate(node.outputs) if name)
        except _MISFITS as error:
            shapes = ", ".join(str(list(each.shape)) for each in arguments if each) or "nothing"
            raise ValueError(f"{node} was given {shapes}, and {error}") from None


def _need(names: Iterable[str], known: set[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"it uses the value {name!r} before anything has made it")


def _fitted(given: Any, expected: Input) -> Tensor:
    try:
        found = _tensor(given, expected.kind)
    except (ValueError, TypeError, OverflowError, struct.error) as error:
        numbers = "numbers" if expected.kind == FLOAT else "whole numbers"
        why = f"{expected.name} must be {numbers}, in rows of one length ({error})"
        raise ValueError(why) from None
    return Tensor(_fitted_shape(found.shape, expected), found.data)


@lru_cache(256)
def _fitted_shape(found: Shape, expected: Input) -> Shape:
    """For a flat input, the last of the lengths that the model leaves open takes what is left."""
    if (shape := expected.shape) is None:
        return found
    lengths = [1 if length is None else length for length in shape]
    if len(found) > 1:
        lengths = [1] * (len(shape) - len(found)) + list(found)
        while len(lengths) > len(shape) and lengths[0] == 1:
            del lengths[0]
    elif None in shape:
        last_open = len(shape) - 1 - shape[::-1].index(None)
        lengths[last_open] = prod(found) // max(prod(lengths), 1)
    fits = len(lengths) == len(shape) and prod(lengths) == prod(found)
    if not (fits and all(own in (None, n) for own, n in zip(shape, lengths, strict=True))):
        wanted = ", ".join("any" if length is None else str(length) for length in shape)
        raise ValueError(f"{expected.name} must have the shape [{wanted}], not {list(found)}")
    return tuple(lengths)


def _tensor(given: Any, kind: str) -> Tensor:
    if isinstance(given, array) and given.typecode == INT8:  # as `observe` gives in the sandbox
        return Tensor((len(given),), memoryview(given)).cast(kind)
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
