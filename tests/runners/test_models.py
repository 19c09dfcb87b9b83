"""`Model` in the sandbox."""

from random import Random
from zlib import crc32

import numpy as np
import pytest
from onnx.helper import make_node

from cardhockey.bots import Model
from cardhockey.runners.sandbox.verdict import check_package
from cardhockey.submissions.rules.packages import read_package
from cardhockey.training import observe
from tests.bots.model.graphs import dense, graph, saved
from tests.runners.uploads import SMALL, bot, first_answer, views, zipped

TOP = """
from cardhockey.bots import Model
from cardhockey.training import observe
model = Model("model.onnx")
"""


def with_model(folder, move="pass"):
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    return zipped({"bot.py": bot(move, TOP), **files})


def test_a_policy_gives_the_same_bits_as_outside(run, tmp_path):
    model = Model(saved(dense(1006, 256, 256, 55, activation="Tanh"), tmp_path, apart=True))
    runner = run(with_model(tmp_path, "print(model.run(observe(view)['observation']))"))
    for view in views()[::12]:
        assert runner.ask(0, view, 1).output == f"{model.run(observe(view)['observation'])}\n"


def test_so_does_each_of_the_kernels_functions(run, tmp_path):
    names = ["Exp", "Log", "Sqrt", "Tanh", "Erf", "Sigmoid", "Softmax", "LogSoftmax", "ReduceMean"]
    nodes = [make_node(name, ["x"], [name]) for name in names]
    model = Model(saved(graph(nodes, {"x": ["n"]}, outputs=names), tmp_path))
    x = [1e-40, 0.0, *np.random.default_rng(0).normal(0, 3, 13).tolist()]
    runner = run(with_model(tmp_path, f"print(model.run({x}))"))
    assert first_answer(runner).output == f"{model.run(x)}\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"not a model", "it is not an ONNX file, or it is damaged or cut short."),
        (
            graph([make_node("Sin", ["x"], ["y"])], {"x": [1]}).SerializeToString(),
            "it needs operators that Model lacks: Sin.",
        ),
    ],
    ids=["malformed", "missing operator"],
)
def test_the_check_says_what_is_wrong_with_a_model(sandbox, tmp_path, content, cause):
    (tmp_path / "model.onnx").write_bytes(content)
    report = check_package(sandbox, read_package(with_model(tmp_path)), ["classic"], SMALL)
    assert report.summary == "Rejected: the bot did not load."
    assert f"ValueError: model.onnx cannot be loaded: {cause}" in report.text


def test_a_file_of_any_length_arrives_whole(run):
    files = {f"{size}.bin": Random(size).randbytes(size) for size in [*range(45), 98_304, 200_000]}
    move = f"print([zlib.crc32(open(name, 'rb').read()) for name in {list(files)}])"
    runner = run(zipped({"bot.py": bot(move, "import zlib"), **files}))
    assert first_answer(runner).output == f"{list(map(crc32, files.values()))}\n"
