import filecmp
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.metadata import PackageNotFoundError
from pathlib import Path

import pytest

from cardhockey.runners.sandbox import build as building
from cardhockey.runners.sandbox.build import SandboxUnavailable, build, is_built, why_unavailable
from cardhockey.runners.sandbox.sandbox import Sandbox
from tests.runners.uploads import RESTLESS, answers, bot, first_answer


@pytest.fixture
def stand_in(guest, monkeypatch):
    """Run a script in the builder's place. It can `write()` a build."""

    def use(script):
        head = f"import pathlib, sys; from {building.__name__} import save\n"
        head += "def write(content=b'code'): save(content, pathlib.Path(sys.argv[1]))\n"
        monkeypatch.setattr(building, "_BUILDER", (sys.executable, "-uc", head + script))

    return use


def test_builders_at_once_build_once(stand_in, tmp_path):
    stand_in("print('step'); write()")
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
    stand_in("open('half', 'x'); write()")
    assert {build(tmp_path), tmp_path / "lock"} == set(tmp_path.iterdir())


def test_a_cache_that_cannot_be_written_is_named(guest, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SandboxUnavailable, match=r"cannot be built in .*file"):
        build(tmp_path / "file")


def flip_a_bit(path):
    with path.open("r+b") as file:
        file.seek(middle := path.stat().st_size // 2)
        byte = file.read(1)[0]
        file.seek(middle)
        file.write(bytes([byte ^ 1]))


def zero_all(path):
    with path.open("r+b") as file:
        file.write(bytes(path.stat().st_size))


DAMAGE = {
    "one bit": flip_a_bit,
    "zeroed": zero_all,
    "cut short": lambda path: os.truncate(path, 1 << 20),
    "empty": lambda path: os.truncate(path, 0),
    "deleted": Path.unlink,
}


@pytest.mark.parametrize("in_use", [False, True], ids=["at rest", "in use"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_build_is_made_again(run, guest, stand_in, tmp_path, damage, in_use):
    stand_in(f"import shutil; shutil.copy({str(guest)!r}, 'c'); shutil.move('c', sys.argv[1])")
    path = build(tmp_path)
    with Sandbox(tmp_path) as own:
        runner = run(RESTLESS, sandbox=own)
        begun = answers(runner, range(3 * in_use))
        DAMAGE[damage](path)
        assert not is_built(tmp_path)
        assert begun + answers(runner, range(len(begun), 6)) == answers(run(RESTLESS))
    assert filecmp.cmp(path, guest, shallow=False)


@pytest.mark.skipif(sys.platform != "linux", reason="it stands in for /proc/cpuinfo")
def test_each_processor_has_its_own_build_unless_there_is_a_portable_one(
    stand_in, tmp_path, monkeypatch
):
    def on_processor(flags, speed):
        (tmp_path / "cpuinfo").write_text(f"cpu MHz\t: {speed}\nflags\t\t: {flags}\n")
        monkeypatch.setattr(building, "_CPU_INFO", tmp_path / "cpuinfo")
        monkeypatch.setattr(building, "_processor", cache(building._processor.__wrapped__))

    stand_in("write()")
    on_processor("sse2 avx2", 2000)
    own = build(tmp_path)
    on_processor("avx2 sse2", 3000)
    assert is_built(tmp_path)
    on_processor("sse2", 3000)
    assert not is_built(tmp_path)
    portable = build(tmp_path, portable=True)
    on_processor("sse2 avx", 3000)
    assert build(tmp_path) == portable != own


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
