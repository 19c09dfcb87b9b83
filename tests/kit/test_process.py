"""The plumbing under a runner, tried on programs that know nothing of it."""

import subprocess
import sys
import time

import pytest

from cardhockey.runners.process import Process, ProcessError
from tests.kit.samples import all_have_ended, wait_for


@pytest.fixture
def start(request):
    def start(script, **options):
        process = Process(["sh", "-c", script], **options)
        request.addfinalizer(process.kill)
        return process

    return start


def test_messages_come_back_one_at_a_time(start):
    process = start("cat")
    process.send({"n": 1})
    process.send({"n": "Zoë\n"})
    assert [process.receive(), process.receive()] == [{"n": 1}, {"n": "Zoë\n"}]


def test_a_program_that_neither_reads_nor_writes_holds_nobody_up(start):
    process = start("sleep 600")
    with pytest.raises(TimeoutError):
        process.send({"padding": "x" * 2_000_000}, time.monotonic() + 0.05)
    with pytest.raises(TimeoutError):
        process.receive(time.monotonic() + 0.05)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("exit 3", "exited with status 3"),
        ("kill -9 $$", "signal 9"),
        ("echo hello", "not an answer"),
        ("echo '[1]'", "not an answer"),
        ("printf '{}%100s\\n' ''", "not an answer"),
    ],
)
def test_a_failure_names_its_cause(start, script, cause):
    with pytest.raises(ProcessError, match=cause):
        start(script, max_line=100).receive()


def test_a_missing_program_is_an_error(tmp_path):
    with pytest.raises(ProcessError, match="could not be started: No such file"):
        Process([str(tmp_path / "nothing")])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces it")
def test_any_program_dies_with_its_parent(tmp_path):
    script = """
import os
from cardhockey.runners.process import Process
process = Process(["flock", "alive", "sh", "-c", "echo {}; sleep 120"])
process.receive()
os._exit(0)
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    wait_for(lambda: all_have_ended(tmp_path))
