"""A 1006-256-256-55 network in the sandbox: each figure is printed beside its target.

python -m benchmarks.models [--matches N] [--runs N]

A pass is timed from outside, since a bot's own clock counts fuel. It is what a move takes longer
for each further pass that it makes. A match includes loading the model for each of its four seats.
The last line gives the fuel for a forest of boosted trees, which has no target.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import fmean, median

import numpy as np
from onnxruntime import InferenceSession
from skl2onnx import to_onnx
from sklearn.ensemble import GradientBoostingRegressor

from benchmarks.releases import STARTER
from benchmarks.sandbox import show
from benchmarks.speed.duels import matches_a_second
from cardhockey.bots import Model
from cardhockey.runners.sandbox.budget import Budget
from cardhockey.runners.sandbox.build import build
from cardhockey.runners.sandbox.runner import SandboxRunner
from cardhockey.runners.sandbox.sandbox import Sandbox
from cardhockey.submissions.rules.packages import read_package
from cardhockey.training import observe
from tests.bots.model.graphs import dense, saved
from tests.runners.uploads import bot, views, zipped

TOP = """
from cardhockey.bots import Model
from cardhockey.training import action_of, observe
model = Model("model.onnx")
"""
# As in docs/bots.md.
POLICY = """
[scores] = model.run(observe(view)["observation"])
return max(view.legal_moves, key=lambda move: scores[action_of(move)])
"""
# With no zeros in its input and a Tanh between its layers, a network can skip nothing.
INPUTS = {
    "Relu": ("an observation", "observe(view)['observation']"),
    "Tanh": ("a list with no zeros", "[0.5] * 1006"),
}
PASSES = 20


def archive(folder: Path, move: str) -> bytes:
    files = {path.name: path.read_bytes() for path in folder.glob("model.*")}
    return zipped({"bot.py": bot(move, TOP), **files})


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def pass_in_the_sandbox(sandbox: Sandbox, folder: Path, given: str) -> tuple[float, float]:
    """Its milliseconds and its fuel, on average over the turns of a match."""

    def a_move_with(passes: int) -> tuple[float, float]:
        upload = archive(folder, f"x = {given}\nfor _ in range({passes}): model.run(x)")
        runner = SandboxRunner(sandbox, read_package(upload), Budget())
        runner.ask(0, views()[0], 0)
        began = time.perf_counter()
        answers = [runner.ask(0, view, 0) for view in views()]
        taken = 1000 * (time.perf_counter() - began) / len(answers)
        runner.close()
        if faults := [each.result for each in answers if isinstance(each.result, Exception)]:
            raise SystemExit(f"The bot failed: {faults[0]}")
        return taken, fmean(answer.fuel_used or 0 for answer in answers)

    few, many = a_move_with(1), a_move_with(1 + PASSES)
    return (many[0] - few[0]) / PASSES, (many[1] - few[1]) / PASSES


def passes_outside(path: Path) -> None:
    rows = [observe(view)["observation"].astype("f")[None] for view in views()]
    session = InferenceSession(path)
    ways = {"Model": Model(path).run, "onnxruntime": lambda row: session.run(None, {"x": row})}
    for name, run in ways.items():
        taken = median(milliseconds(partial(run, row)) for row in rows)
        print(f"{f'A pass outside the sandbox, by {name}':52}{taken:17.2f} ms")


def matches(folder: Path, count: int, runs: int) -> None:
    (policy := folder / "policy.zip").write_bytes(archive(folder, POLICY))
    taken = [[1000 / matches_a_second(b, count) for b in (STARTER, policy)] for _ in range(runs)]
    starters, policies = map(median, zip(*taken, strict=True))
    ratio = policies / starters
    what = f"A match: {policies:.0f} ms, and {starters:.0f} ms for two starters"
    show(what, f"{ratio:.2f} times", "at most twice", ratio <= 2)


def forest(trees: int) -> None:
    random = np.random.default_rng(0)
    x = random.integers(2, size=(1_000, 20)).astype("f")
    fitted = GradientBoostingRegressor(n_estimators=trees, max_depth=5, random_state=0)
    fitted.fit(x, random.normal(size=len(x)))
    with tempfile.TemporaryDirectory() as name, Sandbox() as sandbox:
        path = saved(to_onnx(fitted, x[:1]), Path(name))
        upload = archive(path.parent, f"model.run({x[0].tolist()})")
        runner = SandboxRunner(sandbox, read_package(upload), Budget())
        if isinstance(fault := runner.ask(0, views()[0], 0).result, Exception):
            raise SystemExit(f"The bot failed: {fault}")
        print(
            f"{trees} trees in {path.stat().st_size / 2**20:.2f} MB:"
            f" {runner.fuel_burnt_loading / 1e6:,.0f} M fuel to load,"
            f" and {runner.most_fuel / 1e6:.0f} M for a pass"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--matches", type=int, default=60, help="in a run; an even number")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    build(progress=print)
    for activation, (described, given) in INPUTS.items():
        with tempfile.TemporaryDirectory() as name, Sandbox() as sandbox:
            path = saved(dense(1006, 256, 256, 55, activation=activation), Path(name), apart=True)
            taken, fuel = pass_in_the_sandbox(sandbox, path.parent, given)
            what = f"A pass, {activation}, {described}, {fuel / 1e6:.1f} M fuel"
            show(what, f"{taken:.2f} ms", "under 0.5 ms", taken < 0.5)
            if activation == "Relu":
                passes_outside(path)
                matches(path.parent, arguments.matches, arguments.runs)
    forest(500)
