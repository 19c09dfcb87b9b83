"""The one function that RQ calls: take the tasks that wait, and lease, run and settle each.

A lease lasts 3 seconds, and the worker keeps renewing it. A task is cleared only if no append has
changed it meanwhile. The sweeper queues whatever has come due, five times a second.

A task does a short slice of work, and then goes to the back of its queue. Work that cannot be cut
so, such as a match between slow bots, is in the `slow` lane. It calls `give_way` between its steps,
and the worker does other tasks inside that call.
"""

import logging
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import ContextVar

from redis import RedisError

from cardhockey.accounts.use_cases import feed, tokens
from cardhockey.ladders.jobs import playing
from cardhockey.ladders.jobs.directing import direct as direct_ladder
from cardhockey.matches.jobs import past_matches
from cardhockey.matches.jobs.duties import do_duties
from cardhockey.matches.use_cases import analyses
from cardhockey.operations import rebuilding, retention, usage
from cardhockey.service import Service
from cardhockey.store.due import LANES, ROUND_SECONDS, Lane, Task
from cardhockey.store.troubles import trouble_of
from cardhockey.submissions.jobs import run_check
from cardhockey.tournaments.jobs import batches, digesting, directing
from cardhockey.tournaments.jobs.directing import purge

JOBS: dict[str, Callable[[Service, str], int | None]] = {
    "analysis": analyses.run_analysis,
    "retention": lambda service, _: retention.retire_old_matches(service),
    "feeds": lambda service, _: feed.drop_old_notices(service),
    "expiry": tokens.drop_expired,
    "packing": lambda service, _: past_matches.pack_old_matches(service),
    "refresh": rebuilding.refresh,
    "tournament": directing.direct,
    "pairing": directing.pair,
    "digest": digesting.digest,
    "batch": batches.keep_playing,
    "tournament-share": batches.play_batch,
    "purge": purge,
    "ladder": direct_ladder,
    "ladder-play": playing.keep_playing,
    "ladder-share": playing.play,
    "check": run_check,
}


log = logging.getLogger(__name__)

# An RQ job costs several times a bot's move, so a busy worker does many tasks in one.
JOB_SECONDS = 5.0
_WAY_GIVEN = 2  # while other work waits, it gets this many times as long as slow work

stopping = threading.Event()


class TaskExecutor:
    def __init__(self, service: Service, lanes: Sequence[Lane] = LANES) -> None:
        self.service = service
        self.lanes = lanes
        self.runs_others_bots = "hosted" in lanes or "background" in lanes
        self.running: list[Task] = []  # the sweeper keeps their leases
        self._interrupted: set[tuple[Task, str]] = set()  # attempts that the store cut short
        self._resumed_at = 0.0  # when slow work last had the worker back
        self._way_given = 0.0  # in seconds
        service.give_way = self._give_way

    def drain(self) -> None:
        self._perform_for(JOB_SECONDS, self.lanes)
        for lane in self.lanes:
            self.service.due.sweep(lane)  # which wakes a worker for what is left

    def perform(self, task: Task) -> None:
        due = self.service.due
        if (state := due.begin(task)) is None:
            return
        task, began = task.owned(state), time.monotonic() - self._way_given
        self.running.append(task)
        if task.lane == "slow":
            self._resumed_at = time.monotonic()
        try:
            again_at = self._run_job(task)
            usage.count_sandbox_time(self.service, task.owner)
            if task.lane == "slow":  # or many short turns would keep all else waiting
                self._give_way(after=0)
            due.charge(task, time.monotonic() - self._way_given - began)
            due.settle(task, state, again_at)
        except RedisError as error:
            if not trouble_of(error):
                raise
            self._interrupted.add((task, state))
            self.excuse_interrupted()
        finally:
            self.running.pop()

    def excuse_interrupted(self) -> None:
        """Or a store that keeps failing would put sound tasks off, and in the end park them."""
        for attempt in self._interrupted.copy():
            self.service.due.excuse(*attempt)
            self._interrupted.discard(attempt)

    def _perform_for(self, seconds: float, lanes: Sequence[Lane]) -> None:
        due, ends = self.service.due, time.monotonic() + seconds
        while not stopping.is_set() and time.monotonic() < ends and (task := due.take(lanes)):
            try:
                self.perform(task)
            except RedisError as error:  # its words may quote a command
                due.note_failure(task, type(error).__name__)  # in an outage, this ends the job
                log.warning("%s will be tried again: %s", task.name, type(error).__name__)
            except Exception:
                log.exception("%s failed", task.name)
                due.note_failure(task, traceback.format_exc()[-4_000:])

    def _give_way(self, after: float = ROUND_SECONDS) -> bool:
        paused_at = time.monotonic()
        worked = paused_at - self._resumed_at
        if self.running and self.running[-1].lane == "slow" and worked > after:
            usage.count_sandbox_time(self.service, self.running[-1].owner)
            self._perform_for(_WAY_GIVEN * worked, [it for it in self.lanes if it != "slow"])
            self._resumed_at = time.monotonic()
            self._way_given += self._resumed_at - paused_at
        return not stopping.is_set()

    def _run_job(self, task: Task) -> int | None:
        if task.kind == "match":  # which can be due in any lane
            return do_duties(self.service, task.id, task.lane)
        return JOBS[task.kind](self.service, task.id)


current: ContextVar[TaskExecutor] = ContextVar("executor")


def run() -> None:
    # Every task stays due, so RQ need not keep a failed job.
    with suppress(RedisError):  # the sweeper reports an outage, once
        current.get().drain()
