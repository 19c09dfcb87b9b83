"""The same turns get the same answers, whatever happens to the process around them."""

import os
import signal
import sys

import pytest

from cardhockey.runners.sandbox import sandbox as sandbox_module
from cardhockey.runners.sandbox.build import SandboxUnavailable
from cardhockey.runners.sandbox.sandbox import Sandbox
from tests.runners.uploads import RESTLESS, STARTER, answers, bot, first_answer


@pytest.fixture
def expected(run):
    given = answers(run(RESTLESS))
    assert [answer.output.split()[0] for answer in given] == list("123456")
    assert all(answer.result.startswith("Play") for answer in given)
    return given


@pytest.fixture
def noting_pid(tmp_path):
    """A wrapper that notes the host's process id, and a function that reads it."""
    file = tmp_path / "pid"
    return ["sh", "-c", f'echo $$ > {file}; exec "$@"', "sh"], lambda: int(file.read_text())


def test_another_seed_gives_other_random_numbers(run):
    runner = run(bot("import os, random; print(random.random(), os.urandom(8).hex())"))
    one, two = (first_answer(runner, seed, seed).output.split() for seed in (1, 2))
    assert not set(one) & set(two)


def test_a_fresh_instance_repeats_faults_too(run):
    runner = run(bot("self.n = getattr(self, 'n', 0) + 1; print(self.n)\nwhile self.n > 2: pass"))
    first = answers(runner)
    assert [answer.output for answer in first] == ["1\n", "2\n", "3\n"] * 2
    assert answers(runner, instance=1) == first


def test_a_match_goes_on_after_the_host_is_killed(run, expected, noting_pid):
    wrapper, pid = noting_pid
    with Sandbox(wrapper=wrapper) as own:
        runner = run(RESTLESS, sandbox=own)
        begun, killed = answers(runner, range(3)), pid()
        os.kill(killed, signal.SIGKILL)
        assert begun + answers(runner, range(3, 6)) == expected
        assert pid() != killed
    with pytest.raises(ProcessLookupError):
        os.kill(pid(), 0)


def striking(tmp_path, moment, deed, times):
    """A wrapper whose host does `deed` at a moment, in the first so many of its processes."""
    script = f"""
import os, runpy, signal, sys
open({str(tmp_path / "starts")!r}, "a").write(".")
def strike():
    if os.path.getsize({str(tmp_path / "starts")!r}) <= {times}:
        {deed}
if {moment!r} == "start":
    strike()
from cardhockey.runners.sandbox import host
def answer(self, request, real=host.Host.answer):
    if request["do"] == {moment!r}:
        strike()
    return real(self, request)
host.Host.answer = answer
host.main(*sys.argv[-2:])
"""
    return [sys.executable, "-c", script]


@pytest.mark.parametrize(
    ("moment", "name"),
    [("start", "SIGKILL"), ("add", "SIGTERM"), ("load", "SIGINT"), ("ask", "SIGKILL")],
)
@pytest.mark.parametrize("shell", [[], ["sh", "-c", '"$@"; exit $?', "sh"]], ids=["bare", "shell"])
def test_kills_at_one_moment_again_and_again_change_nothing(
    run, expected, tmp_path, moment, name, shell
):
    kill = f"os.kill(os.getpid(), signal.{name}); signal.pause()"
    with Sandbox(wrapper=shell + striking(tmp_path, moment, kill, times=4)) as own:
        assert answers(run(RESTLESS, sandbox=own)) == expected
    assert (tmp_path / "starts").read_text() == "....."


@pytest.mark.parametrize("name", ["SIGABRT", "SIGSEGV", "SIGILL"])
def test_a_crash_signal_from_outside_is_not_a_crash(run, expected, noting_pid, name):
    wrapper, pid = noting_pid
    with Sandbox(wrapper=wrapper) as own:
        runner, given = run(RESTLESS, sandbox=own), []
        own.start()
        first = pid()
        for turn in range(6):
            os.kill(first, getattr(signal, name))
            given += answers(runner, [turn])
        assert (given, pid()) == (expected, first)


@pytest.mark.parametrize("deed", ["os.abort()", "raise KeyError"])
def test_a_bot_that_always_crashes_the_host_gets_a_fault(run, expected, tmp_path, deed):
    with Sandbox(wrapper=striking(tmp_path, "ask", deed, times=5)) as own:
        fault = first_answer(run(STARTER, sandbox=own)).result
        assert (fault.kind, "brought the sandbox down 3 times" in fault.detail) == ("trap", True)
        assert answers(run(RESTLESS, sandbox=own)) == expected  # two crashes prove nothing


@pytest.mark.parametrize("deed", ["raise MemoryError", "os.kill(os.getpid(), 9)"])
def test_a_machine_on_which_no_step_ends_blames_no_bot(run, tmp_path, monkeypatch, deed):
    monkeypatch.setattr(sandbox_module, "_KILLED_SECONDS", 0)
    wrapper = striking(tmp_path, "ask", deed, times=99)
    with Sandbox(wrapper=wrapper) as own, pytest.raises(SandboxUnavailable):
        first_answer(run(STARTER, sandbox=own))


def test_a_machine_with_no_room_for_an_instance_blames_no_bot(run):
    wrapper = ["sh", "-c", 'ulimit -v 2000000; exec "$@"', "sh"]
    with Sandbox(wrapper=wrapper) as own, pytest.raises(SandboxUnavailable, match="memory"):
        first_answer(run(STARTER, sandbox=own))


def test_instances_and_programs_that_make_room_come_back_the_same(run, expected, monkeypatch):
    monkeypatch.setattr(sandbox_module, "MAX_PROGRAMS", 2)
    with Sandbox(memory_mb=128) as small:
        runners = [run(RESTLESS + b"#" * n, sandbox=small) for n in (0, 1, 2)]
        rounds = [[answers(runner, [turn])[0] for runner in runners] for turn in range(6)]
    assert [each[0] for each in rounds] == expected


def test_a_host_that_gets_no_processor_is_not_the_bots_fault(run, expected, noting_pid):
    wrapper, pid = noting_pid
    with Sandbox(wrapper=wrapper) as own:
        runner = run(RESTLESS, sandbox=own)
        begun = answers(runner, range(3))
        os.kill(pid(), signal.SIGSTOP)
        own.patience, usual = 0.05, own.patience
        with pytest.raises(SandboxUnavailable, match="did not answer"):
            answers(runner, [3])
        own.patience = usual
        assert begun + answers(runner, range(3, 6)) == expected


def test_a_move_is_stopped_by_processor_time_if_fuel_does_not_stop_it(run, monkeypatch):
    runner = run(bot("while view.played: pass"), move_fuel=10**15)
    first_answer(runner)
    monkeypatch.setattr(sandbox_module, "processor_seconds", lambda fuel: 0.3)
    [answer] = answers(runner, [4])
    assert "'out_of_time', 'The move took more than 0.3 s of processor time.'" in answer.result


@pytest.mark.parametrize(
    ("wrapper", "words"),
    [
        (["no-such-wrapper"], "could not be started"),
        (["sh", "-c", "echo no namespaces here >&2; exit 1"], "no namespaces here"),
    ],
)
def test_a_wrapper_that_fails_is_reported_and_never_left_out(run, wrapper, words):
    with Sandbox(wrapper=wrapper) as broken, pytest.raises(SandboxUnavailable, match=words):
        run(STARTER, sandbox=broken).load()
