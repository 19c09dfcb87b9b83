"""Small ONNX files, made without PyTorch."""

from itertools import pairwise

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper


def graph(nodes, inputs, weights=(), outputs=("y",), opset=20):
    """`inputs` has the shape of each input, and `weights` each array, by name."""
    made = helper.make_graph(
        nodes,
        "graph",
        [helper.make_tensor_value_info(n, TensorProto.FLOAT, shape) for n, shape in inputs.items()],
        [helper.make_empty_tensor_value_info(name) for name in outputs],
        [numpy_helper.from_array(array, name) for name, array in dict(weights).items()],
    )
    opsets = [helper.make_opsetid("", opset), helper.make_opsetid("ai.onnx.ml", 3)]
    return helper.make_model(made, opset_imports=opsets, ir_version=10)


def dense(*sizes, activation="Relu"):
    """As PyTorch exports a stack of linear layers."""
    random, nodes, weights, last = np.random.default_rng(0), [], {}, "x"
    for n, (narrow, wide) in enumerate(pairwise(sizes)):
        if n:
            nodes.append(helper.make_node(activation, [last], [last := f"active{n}"]))
        weights[f"w{n}"] = random.normal(0, narrow**-0.5, (wide, narrow)).astype("f")
        weights[f"b{n}"] = random.normal(0, 0.1, wide).astype("f")
        given = [last, f"w{n}", f"b{n}"]
        nodes.append(helper.make_node("Gemm", given, [last := f"sum{n}"], transB=1))
    return graph(nodes, {"x": ["batch", sizes[0]]}, weights, [last])


def saved(model, folder, *, apart=False):
    """The path of the model, whose weights are in a second file if they are kept `apart`."""
    path = folder / "model.onnx"
    onnx.save(
        model, path, save_as_external_data=apart, location="model.onnx.data", size_threshold=99
    )
    return path
