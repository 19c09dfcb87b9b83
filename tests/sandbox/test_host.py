"""The same turns get the same answers, whatever happens to the process around them."""

import os
import signal

import pytest

from cardhockey.runners.sandbox import sandbox as sandbox_module
from cardhockey.runners.sandbox.build import SandboxUnavailable
from cardhockey.runners.sandbox.sandbox import Sandbox
from tests.sandbox.uploads import RESTLESS, STARTER, answers, bot, first_answer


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
