"""ONNX's operators, as its specification defines them.

Each is a function of a node's inputs, with its attributes as keywords in lower case. Where newer
versions of ONNX made an attribute into an input, one parameter takes both. A parameter called
`opset` is given the file's version, and one called `outputs` the number of the node's outputs.
An operator that has something to prepare is a class, which is made from the attributes and then
called with the inputs.
"""

from collections.abc import Callable
from functools import partial
from inspect import signature
from typing import Any

from cardhockey.bots.model.operators import arithmetic, classical, layers, shapes
from cardhockey.bots.model.reading import Node

OPERATORS: dict[str, Callable[..., Any]] = (
    arithmetic.OPERATORS | shapes.OPERATORS | layers.OPERATORS | classical.OPERATORS
)

_PARAMETERS = {name: set(signature(each).parameters) for name, each in OPERATORS.items()}


def bind(node: Node, opset: int) -> Callable[..., Any]:
    """The node as a function of its inputs. An attribute is never passed over in silence."""
    operator, parameters = OPERATORS[node.operator], _PARAMETERS[node.operator]
    keywords = {name.lower(): value for name, value in node.attributes().items()}
    if "classlabels_strings" in keywords:
        raise ValueError("its classes are named by strings. Train it with numbers as the labels")
    if unknown := keywords.keys() - parameters:
        raise ValueError(f"{node} has attributes that Model lacks: {', '.join(sorted(unknown))}")
    for name, value in ("opset", opset), ("outputs", len(node.outputs)):
        if name in parameters:
            keywords[name] = value
    if not isinstance(operator, type):
        return partial(operator, **keywords) if keywords else operator
    try:
        prepared: Callable[..., Any] = operator(**keywords)
    except (ValueError, TypeError, LookupError) as error:
        raise ValueError(f"{node} is malformed: {error}") from None
    return prepared
