import math
import subprocess
import sys
from array import array
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import numpy as np
import pytest
from onnx.helper import make_node
from onnxruntime import InferenceSession

from cardhockey.bots import Model
from tests.bots.model.graphs import dense, graph, saved

ROW = [1, 0, 0, -2, 0, 1]


@pytest.fixture
def load(tmp_path):
    return lambda model: Model(saved(model, tmp_path))


def one(operator, shape=("n",), **attributes):
    return graph([make_node(operator, ["x"], ["y"], **attributes)], {"x": shape})


@pytest.mark.parametrize("apart", [False, True])
def test_a_dense_network_agrees_with_onnxruntime(tmp_path, apart):
    path = saved(dense(1006, 256, 256, 55), tmp_path, apart=apart)
    rows = (np.random.default_rng(1).random((3, 1006)) < 0.1).astype("f")
    (expected,) = InferenceSession(path).run(None, {"x": rows})
    assert Model(path).run(rows) == [pytest.approx(expected.ravel(), abs=1e-6)]


def test_a_program_that_keeps_its_modules_to_the_end_exits_in_silence(tmp_path):
    program = (
        "import sys; from cardhockey.bots import Model;"
        " Model(sys.argv[1]); sys.kept = sys.modules['cardhockey.bots.model.kernels']"
    )
    command = [sys.executable, "-c", program, saved(dense(6, 5, 3), tmp_path)]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stderr == ""


def test_an_input_may_be_any_sequence_flat_or_nested(load):
    model = load(dense(6, 5, 3))
    (expected,) = model.run(ROW)
    forms = [tuple(ROW), [ROW], [[ROW]], array("b", ROW), [array("b", ROW)], array("d", ROW)]
    forms += [np.int8(ROW), np.float64([ROW]), [np.int8(ROW)], list(np.float32(ROW)), iter(ROW)]
    assert [model.run(form) for form in forms] == [[expected]] * len(forms)
    assert model.run(ROW * 2) == model.run([ROW, ROW]) == [expected * 2]


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ((), r"it takes 1 \(x\), not 0"),
        (([1] * 7,), r"x must have the shape \[any, 6\], not \[7\]"),
        (([[1, 2, 3]] * 2,), r"x must have the shape \[any, 6\], not \[2, 3\]"),
        (([ROW, ROW[1:]],), "in rows of one length"),
        (({"observation": ROW},), "x must be numbers.*it is a dict"),
        ((["AH"] * 6,), "x must be numbers"),
        ((None,), "x must be numbers"),
    ],
)
def test_a_wrong_input_is_named(load, inputs, message):
    with pytest.raises(ValueError, match=f"model.onnx cannot run on these inputs: .*{message}"):
        load(dense(6, 3)).run(*inputs)


@pytest.mark.parametrize(
    ("operator", "exact"),
    [
        ("Exp", np.exp),
        ("Log", np.log),
        ("Tanh", np.tanh),
        ("Sigmoid", lambda x: 1 / (1 + np.exp(-x))),
        ("Softplus", lambda x: np.logaddexp(0, x)),
        ("Erf", np.vectorize(math.erf)),
    ],
)
def test_a_function_is_right_to_six_digits_over_all_floats(load, operator, exact):
    sizes = np.concatenate([np.geomspace(1e-44, 3e38, 5000), np.linspace(0, 110, 5000), [np.inf]])
    x = np.concatenate([sizes, -sizes, [np.nan]]).astype("f")
    with np.errstate(all="ignore"):
        expected = exact(x.astype("d")).astype("f")
    np.testing.assert_allclose(load(one(operator)).run(x)[0], expected, rtol=1e-6, atol=1e-38)


def test_every_missing_operator_is_named_at_once(load):
    nodes = [make_node("Sin", ["x"], ["a"]), make_node("Mine", ["a"], ["y"], domain="org.example")]
    with pytest.raises(ValueError, match=r"operators that Model lacks: Sin, org\.example\.Mine\."):
        load(graph(nodes, {"x": [1]}))


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (one("Relu", leak=0.5), "the Relu that makes y has attributes that Model lacks: leak"),
        (graph([make_node("Relu", ["z"], ["y"])], {"x": [1]}), "uses the value 'z' before"),
        (graph([], {"x": [1]}), "uses the value 'y' before"),
        (one("ZipMap", classlabels_strings=["AH"]), "Train it with numbers as the labels"),
        (one("GRU", activations=["Elu", "Tanh"]), "lacks its activation Elu"),
    ],
    ids=range(5),
)
def test_what_cannot_be_run_is_refused_at_loading(load, model, message):
    with pytest.raises(ValueError, match=f"model.onnx cannot be loaded: .*{message}"):
        load(model)


def test_a_node_that_fails_is_named_with_its_shapes(load):
    nodes = [make_node("MatMul", ["x", "w"], ["y"], name="head")]
    model = load(graph(nodes, {"x": [1, 3]}, {"w": np.ones((4, 2), "f")}))
    with pytest.raises(ValueError, match=r"the MatMul head was given \[1, 3\], \[4, 2\], and rows"):
        model.run([1, 2, 3])


@pytest.mark.parametrize("content", [b"", b"PK\3\4 from torch.save", b"\x80\4pickle", b"{}\n"])
def test_another_kind_of_file_is_refused(tmp_path, content):
    (path := tmp_path / "model.onnx").write_bytes(content)
    with pytest.raises(ValueError, match="it is not an ONNX file"):
        Model(path)


def test_weights_that_are_missing_or_cut_short_are_named(tmp_path):
    path, weights = saved(dense(6, 5, 3), tmp_path, apart=True), tmp_path / "model.onnx.data"
    weights.write_bytes(weights.read_bytes()[:-1])
    with pytest.raises(ValueError, match=r"model\.onnx\.data is cut short"):
        Model(path)
    weights.unlink()
    with pytest.raises(ValueError, match=r"in the file model\.onnx\.data, which must lie beside"):
        Model(path)
    path.write_bytes(path.read_bytes().replace(b"model.onnx.data", b"../el.onnx.data"))
    with pytest.raises(ValueError, match="outside its folder"):
        Model(path)


def test_a_damaged_file_raises_nothing_but_a_value_error(tmp_path):
    path, random = saved(dense(6, 2, 2), tmp_path), Random(0)
    whole = path.read_bytes()
    for at in range(len(whole)):
        path.write_bytes(whole[:at])
        with suppress(ValueError):
            Model(path).run(ROW)
            assert at > len(whole) - 20  # only the list of opsets is cut
        path.write_bytes(whole[:at] + random.randbytes(1) + whole[at + 1 :])
        with suppress(ValueError):
            Model(path).run(ROW)


def test_threads_can_share_a_model(load):
    model, rows = load(dense(6, 300, 300, 3)), [[n] * 6 for n in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(model.run, rows)) == list(map(model.run, rows))
