"""Sandboxes stay within the memory that they have between them, and no bot can tell."""

import multiprocessing
import threading
from pathlib import Path

import pytest

from cardhockey.config import Config, ConfigError
from cardhockey.runners.sandbox import room, sandbox
from cardhockey.runners.sandbox.budget import SandboxFault
from cardhockey.runners.sandbox.room import Room
from cardhockey.runners.sandbox.sandbox import Sandbox
from tests.processes import PATIENCE, wait_for
from tests.runners.test_modules import slow_to_compile
from tests.runners.uploads import RESTLESS, answers, bot

LARGE = RESTLESS + b"\nNOTES = bytearray(b'x') * 80_000_000\n"
# The compiler takes much more memory than the bot ever will.
WORDY = bot(top="X = [" + "(x, -x), " * 60_000 + "] if (x := 0) else []")

pytestmark = pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="needs Linux")


class Watched(Sandbox):
    """It notes the most that its process has held, as a share of the room that it had."""

    fullest = 0.0

    def _request(self, *arguments):
        reply = super()._request(*arguments)
        status = Path(f"/proc/{self._process._child.pid}/status").read_text()
        peak_mb = int(status.split("VmHWM:")[1].split()[0]) / 1024
        self.fullest = max(self.fullest, peak_mb / self._room.mb)
        return reply


@pytest.fixture
def locks(tmp_path, monkeypatch):
    monkeypatch.setattr(room, "TURN_SECONDS", 0)
    with (tmp_path / "locks").open("w") as file:
        yield file.fileno()
        wait_for(lambda: all(each.name != "sandbox room" for each in threading.enumerate()))


def test_idle_instances_make_room_and_come_back_the_same(run):
    expected = answers(run(LARGE, memory_mb=128), range(3))
    with Watched(room=Room(300)) as small:
        runner = run(LARGE, sandbox=small, memory_mb=128)
        rounds = [[answers(runner, [turn], seat)[0] for seat in range(4)] for turn in range(3)]
    assert rounds == [[each] * 4 for each in expected]
    assert 0.5 < small.fullest < 1


def test_a_step_that_needs_two_shares_waits_and_then_makes_way(run, locks):
    def neighbour():
        (its := Room(512, 2, locks)).wait_for(1, bool)
        has_one.set()
        wait_for(its.must_make_way)
        its.leave()
        is_done.wait(PATIENCE)
        its.wait_for(512, bool)

    context = multiprocessing.get_context("fork")
    has_one, is_done = context.Event(), context.Event()
    (other := context.Process(target=neighbour, daemon=True)).start()
    has_one.wait(PATIENCE)
    with Sandbox(room=Room(512, 2, locks)) as own:
        runner = run(RESTLESS, sandbox=own, memory_mb=300)
        begun = answers(runner, range(2))
        is_done.set()
        other.join(PATIENCE)  # which it does only once this idle sandbox has left
        assert other.exitcode == 0
        assert begun + answers(runner, range(2, 6)) == answers(run(RESTLESS, memory_mb=300))


def test_compiling_that_outgrows_a_share_is_done_again_in_two(run, locks, monkeypatch):
    monkeypatch.setattr(room, "LEAST_SANDBOX_MB", 100)
    monkeypatch.setattr(sandbox, "_COMPILING_MB", 0)
    with Watched(room=(its := Room(480, 4, locks))) as own:
        own.start()
        assert its.mb == 120
        run(WORDY, sandbox=own, load_fuel=10**10).load()
        assert its.mb > 120
        assert own.fullest < 1


def test_a_module_that_no_room_can_compile_fails_its_check(run):
    with Sandbox(room=Room(100)) as own, pytest.raises(SandboxFault, match="the 100 MB that"):
        run(slow_to_compile(100_000), sandbox=own).load()


def test_the_total_leaves_room_for_the_largest_seat():
    assert Config(sandbox_total_mb=400).max_sandbox_mb == 272
    assert room.total_mb(Config(max_sandbox_mb=10**6)) > 10**6
    with pytest.raises(ConfigError, match="256 or more"):
        Config(sandbox_total_mb=100)
