import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import PackageNotFoundError
from pathlib import Path

import pytest

from cardhockey.runners.sandbox import build as building
from cardhockey.runners.sandbox.build import SandboxUnavailable, build, is_built, why_unavailable
from cardhockey.runners.sandbox.sandbox import Sandbox
from tests.sandbox.uploads import RESTLESS, answers, bot, first_answer


@pytest.fixture
def stand_in(guest, monkeypatch):
    """Run a script in the builder's place. It is given the path to write."""

    def use(script):
        monkeypatch.setattr(building, "_BUILDER", (sys.executable, "-uc", script))

    return use


def test_builders_at_once_build_once(stand_in, tmp_path):
    stand_in("import sys; print('step'); open(sys.argv[1], 'x')")
    told = []
    assert not is_built(tmp_path)
    with ThreadPoolExecutor() as pool:
        paths = set(pool.map(lambda _: build(tmp_path, told.append), range(3)))
    assert (len(paths), told.count("step"), is_built(tmp_path)) == (1, 1, True)


def test_a_killed_build_is_reported_and_leaves_nothing_in_the_way(stand_in, tmp_path):
    stand_in("import os; open('half', 'x'); os.kill(os.getpid(), 9)")
    with pytest.raises(SandboxUnavailable, match="could not be built:\nstatus -9"):
        build(tmp_path)
    assert not is_built(tmp_path)
    stand_in("import sys; open('half', 'x'); open(sys.argv[1], 'x')")
    assert {build(tmp_path), tmp_path / "lock"} == set(tmp_path.iterdir())


def test_a_cache_that_cannot_be_written_is_named(guest, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SandboxUnavailable, match=r"cannot be built in .*file"):
        build(tmp_path / "file")


def test_a_damaged_build_is_not_the_bots_fault(run, tmp_path):
    building.guest_path(tmp_path).write_bytes(b"damaged")
    with Sandbox(tmp_path) as own, pytest.raises(SandboxUnavailable, match=r"Delete .*\.cwasm"):
        run(bot(), sandbox=own).load()


def test_a_machine_without_wasmtime_is_told_so(monkeypatch):
    def missing(name):
        raise PackageNotFoundError(name)

    monkeypatch.setattr(building, "version", missing)
    assert "needs the package wasmtime" in why_unavailable.__wrapped__()


def test_the_parent_never_loads_wasmtime():
    code = "import sys, cardhockey.runners.sandbox.runner; sys.exit('wasmtime' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_hash_seed_is_fixed(run):
    assert first_answer(run(bot("print(hash('AH') & 0xFFFF)"))).output == "47049\n"


@pytest.mark.skipif("CARDHOCKEY_TEST_SECOND_CACHE" not in os.environ, reason="it builds again")
@pytest.mark.timeout(900)
def test_two_builds_give_the_same_moves_and_fuel(run):
    with Sandbox(Path(os.environ["CARDHOCKEY_TEST_SECOND_CACHE"])) as second:
        assert answers(run(RESTLESS, sandbox=second)) == answers(run(RESTLESS))
