"""Each operator against the test cases that come with the `onnx` package."""

import re
import warnings
from functools import cache
from importlib import import_module
from pkgutil import walk_packages

import numpy as np
import onnx
import pytest
from onnx.backend.test.case import node as cases
from onnxruntime import InferenceSession

from cardhockey.bots import Model
from cardhockey.bots.model.operators import OPERATORS

# The package has no cases for these. `test_exports.py` holds them to onnxruntime.
WITHOUT_CASES = {
    "LinearClassifier",
    "LinearRegressor",
    "Normalizer",
    "Scaler",
    "TreeEnsembleClassifier",
    "TreeEnsembleRegressor",
    "ZipMap",
}
# What Model lacks, by the names of its cases. It must say so, and never give a wrong answer.
LACKING = {
    r"FLOAT[468]|BFLOAT16|INT[24]|bfloat16|string": "has only floats, integers and booleans",
    r"identity_(sequence|opt)": "is not a tensor",
    r"training": "in training mode",
    r"maxpool_with_argmax": "lacks its second output",
}
# It averages over places that lie beyond the padding, which onnxruntime and PyTorch do not.
DISPUTED = "test_averagepool_3d_dilations_large_count_include_pad_is_1_ceil_mode_is_True"


@cache
def all_cases():
    """A module makes its cases as it is imported. Those of other operators would take long."""
    names = {"batchnorm", "instancenorm", "rangeop", *map(str.lower, OPERATORS)}
    with warnings.catch_warnings(action="ignore"):
        for module in walk_packages(cases.__path__, f"{cases.__name__}."):
            if module.name.rpartition(".")[2].replace("_", "") in names:
                import_module(module.name)
    return cases._NodeTestCases


def as_array(value):
    return onnx.numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else value


@pytest.mark.parametrize("operator", sorted(OPERATORS.keys() - WITHOUT_CASES))
def test_an_operator_passes_the_standards_own_cases(operator, tmp_path):
    passed = 0
    for case in all_cases():
        if [node.op_type for node in case.model.graph.node] != [operator]:
            continue
        onnx.save(case.model, path := tmp_path / f"{case.name}.onnx")
        inputs, expected = ([as_array(each) for each in part] for part in case.data_sets[0])
        if reasons := [why for names, why in LACKING.items() if re.search(names, case.name)]:
            with pytest.raises(ValueError, match=reasons[0]):
                Model(path).run(*inputs)
            continue
        if case.name == DISPUTED:
            expected = InferenceSession(path).run(None, {"x": inputs[0]})
        for found, wanted in zip(Model(path).run(*inputs), expected, strict=True):
            found, wanted = np.array(found, wanted.dtype), wanted.ravel()
            if wanted.dtype.kind == "f":
                np.testing.assert_allclose(found, wanted, case.rtol, case.atol, err_msg=case.name)
            else:
                np.testing.assert_array_equal(found, wanted, case.name)
        passed += 1
    assert passed
