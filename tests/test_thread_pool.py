import threading

from cardhockey.thread_pool import Routine, submit
from tests.processes import wait_for


def test_a_task_that_blocks_holds_up_no_other():
    meeting = threading.Barrier(4, timeout=60)
    for _ in range(3):
        submit(meeting.wait)
    meeting.wait()
    assert not meeting.broken


def test_requests_that_come_while_a_routine_runs_share_one_more_run():
    runs, released = [], threading.Event()
    routine = Routine(lambda: (runs.append(released.is_set()), released.wait(60)))
    routine.request()
    routine.allow()
    wait_for(lambda: runs)
    for _ in range(3):
        routine.request()
    released.set()
    wait_for(lambda: len(runs) > 1)
    routine.forbid()
    assert runs == [False, True]
