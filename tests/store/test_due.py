from contextlib import suppress
from unittest.mock import Mock

import pytest
import redis

from cardhockey.operations import administration
from cardhockey.store.due import (
    LANES,
    LEASE_MS,
    LONGEST_LEASE_MS,
    MAX_ATTEMPTS,
    ROUND_SECONDS,
    Task,
)
from cardhockey_workers.runner import JOBS
from cardhockey_workers.sweeper import Sweeper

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


def test_owners_take_turns_however_many_tasks_each_has(rig, due):
    for owner, count in ("busy", 40), ("modest", 1):
        for number in range(count):
            due.schedule(Task(owner, str(number), "background", owner), rig.time)
    served = []
    for _ in range(20):
        task = rig.take_job("background")
        due.settle(task, due.begin(task), rig.time)  # as a batch does, it asks to go on
        served.append(task.kind)
    assert served == ["busy", "modest"] * 10


def test_a_more_urgent_lane_is_served_first(rig, due):
    for lane in reversed(LANES):
        due.schedule(Task("sample", "a", lane), rig.time)
    assert [due.take(LANES).lane for _ in LANES] == list(LANES)
    assert due.take(LANES) is None


def test_a_few_jobs_wake_the_workers_and_a_lost_one_is_replaced(rig, due):
    for number in range(50):
        due.schedule(Task("sample", str(number)), rig.time)
    assert (due.count_waiting("live"), due.queues["live"].count) == (50, 4)
    rig.redis.delete(due.queues["live"].key)
    due.sweep("live")
    assert due.queues["live"].count == 1


@pytest.mark.parametrize("stays_down", [False, True])
def test_a_job_that_the_store_cuts_short_is_neither_put_off_nor_parked(
    rig, due, monkeypatch, stays_down
):
    def cut_short(service, task_id):
        tried.append(rig.time)
        if stays_down:
            outage.setattr(service.db, "run", Mock(side_effect=redis.ConnectionError))
        raise redis.ConnectionError

    tried, times = [], []
    monkeypatch.setitem(JOBS, "sample", cut_short)
    due.schedule(TASK, rig.time)
    for _ in range(2 * MAX_ATTEMPTS):
        times.append(rig.time)
        with monkeypatch.context() as outage, suppress(redis.ConnectionError):
            rig.worker.drain()
        rig.time += LEASE_MS
        Sweeper(rig.worker).tick()
    assert tried == times


def test_a_command_that_cannot_be_sent_is_the_jobs_own_failure(rig, due, monkeypatch):
    monkeypatch.setitem(JOBS, "sample", lambda service, _: service.db.call("GET", None))
    due.schedule(TASK, rig.time)
    for _ in range(MAX_ATTEMPTS + 1):
        rig.worker.drain()
        rig.time += LONGEST_LEASE_MS
        due.sweep("live")
    assert [each.failure for each in due.parked("live")] == ["DataError"]


def test_a_job_that_always_fails_is_parked_for_the_operator(rig, due, monkeypatch):
    def fail(service, task_id):
        tried.append(task_id)
        raise ValueError("no good")

    tried = []
    monkeypatch.setitem(JOBS, "sample", fail)
    due.schedule(TASK, rig.time)
    for _ in range(2 * MAX_ATTEMPTS):
        rig.worker.drain()
        rig.time += LONGEST_LEASE_MS
        due.sweep("live")
    [parked] = administration.parked_tasks(rig.service)
    assert (len(tried), parked.task, due.overdue_ms("live")) == (MAX_ATTEMPTS, TASK, 0)
    assert parked.failure.endswith("ValueError: no good\n")
    assert 'cardhockey_parked_jobs{queue="live"} 1' in rig.metrics()

    monkeypatch.setitem(JOBS, "sample", lambda *_: None)
    administration.retry(rig.service, parked)
    rig.worker.drain()
    assert (administration.parked_tasks(rig.service), due.holds(TASK)) == ([], False)


def test_owners_get_equal_time_however_long_their_tasks_are(rig, due):
    seconds = {"long": 4 * ROUND_SECONDS, "short": ROUND_SECONDS}
    for owner in seconds:
        due.schedule(Task(owner, "1", "background", owner), rig.time)
    spent = dict.fromkeys(seconds, 0)
    for _ in range(50):
        task = rig.take_job("background")
        state = due.begin(task)
        due.charge(task.owned(state), seconds[task.kind])
        due.settle(task, state, rig.time)
        spent[task.kind] += seconds[task.kind]
    assert spent["long"] == pytest.approx(spent["short"], rel=0.2)
