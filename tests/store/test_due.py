import pytest

from cardhockey.store.due import LEASE_MS, Task

TASK = Task("sample", "a/1:x")


@pytest.fixture
def rig(either_rig):
    return either_rig


@pytest.fixture
def due(rig):
    return rig.service.due


def swept(rig, ms):
    rig.time += ms
    rig.service.due.sweep("live")
    return rig.take_job()


def test_a_task_is_dispatched_when_it_comes_due_and_not_before(rig, due):
    due.schedule(TASK, rig.time + 1000)
    assert swept(rig, 999) is None
    assert swept(rig, 1) == TASK


def test_a_lost_job_is_dispatched_again_after_its_lease(rig, due):
    due.schedule(TASK, rig.time)
    assert rig.take_job() == TASK
    assert swept(rig, LEASE_MS - 1) is None
    assert swept(rig, 1) == TASK
    assert due.overdue_ms("live") == LEASE_MS


def test_a_job_that_waits_in_a_long_queue_is_not_queued_twice(rig, due):
    due.schedule(TASK, rig.time)
    assert swept(rig, LEASE_MS) == TASK
    assert rig.take_job() is None


def test_a_job_that_keeps_failing_backs_off(rig, due):
    due.schedule(TASK, rig.time)
    rig.take_job()
    for leases in (1, 1, 2, 4):
        assert due.begin(TASK)
        assert swept(rig, leases * LEASE_MS - 1) is None
        assert swept(rig, 1) == TASK


def test_a_running_job_keeps_its_lease(rig, due):
    due.schedule(TASK, rig.time)
    due.begin(rig.take_job())
    rig.service.db.write(due.writes(TASK, rig.time, rig.time))  # as its own appends do
    rig.time += LEASE_MS - 1
    due.renew(TASK)
    assert swept(rig, LEASE_MS - 1) is None


def test_a_finished_task_is_cleared_and_its_twin_job_does_nothing(rig, due):
    due.schedule(TASK, rig.time)
    due.settle(TASK, due.begin(rig.take_job()), None)
    assert due.begin(TASK) is None
    assert rig.keys("due") == []


def test_a_task_that_changed_as_it_ran_is_not_cleared(rig, due):
    due.schedule(TASK, rig.time)
    state = due.begin(rig.take_job())
    due.schedule(TASK, rig.time + 50)
    due.settle(TASK, state, None)
    assert swept(rig, 50) == TASK
