"""The supervisor, with shell scripts for children."""

import os
import signal
import sys

import pytest

from tests.processes import Process, are_gone, wait_for

FAMILY = """
from cardhockey.server.supervisor import Child, Supervisor, until_signalled

def child(name, at_sigterm, **details):
    script = f"trap '{at_sigterm}' TERM; sleep 600 & echo {name} is up; while :; do wait; done"
    return Child(name=name, command=("sh", "-c", script), **details)

with until_signalled(), Supervisor() as supervisor:
    print(supervisor.scratch, flush=True)
    supervisor.start(
        child("store", "echo store stops; exit", stop_stage=1),
        child("writer", "sleep 0.1; echo writer stops; exit", stop_seconds=60),
        child("stubborn", "", stop_seconds=0.1),
    )
    supervisor.keep_running()
"""


@pytest.fixture
def family(tmp_path):
    with Process(tmp_path, [sys.executable, "-c", FAMILY]) as family:
        family.wait_for(lambda: family.output.count("is up") == 3, "its children starting")
        yield family


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_however_it_ends_its_children_stop_in_order_and_nothing_is_left(family, number):
    everyone = family.descendants()
    assert family.stop(number) == (-9 if number == signal.SIGKILL else 0)
    wait_for(lambda: are_gone(everyone))
    scratch, *_, second_last, last = family.output.splitlines()
    assert (second_last, last) == ("writer stops", "store stops")
    assert not os.access(scratch, os.F_OK)


def test_a_child_that_dies_is_started_again_without_its_orphans(family):
    [writer] = family.descendants("writer is up")
    orphans = [each for each in family.descendants() if each.parent == writer.pid]
    os.kill(writer.pid, signal.SIGKILL)
    wait_for(lambda: family.output.count("writer is up") == 2)
    assert "writer was killed by signal 9" in family.output
    assert orphans
    wait_for(lambda: are_gone(orphans))


def test_the_watchdog_is_replaced_too(family):
    [first] = family.descendants("watchdog")
    os.kill(first.pid, signal.SIGKILL)
    wait_for(lambda: set(family.descendants("watchdog")) - {first})
    everyone = family.descendants()
    assert family.stop() == 0
    wait_for(lambda: are_gone(everyone))
