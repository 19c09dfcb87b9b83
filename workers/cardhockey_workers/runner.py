"""The one function that RQ calls: take the tasks that wait, and lease, run and settle each.

A lease lasts 3 seconds, and the worker keeps renewing it. A task is cleared only if no append has
changed it meanwhile. The sweeper queues whatever has come due, five times a second.

A task does a short slice of work, and then goes to the back of its queue. The slice is 0.1 seconds
of bots' turns in a match, or 0.25 seconds of a tournament's matches.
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
from cardhockey.ladders.jobs.directing import direct as direct_ladder
from cardhockey.ladders.jobs.playing import play as play_ladder
from cardhockey.matches.jobs import past_matches
from cardhockey.matches.jobs.duties import do_duties
from cardhockey.matches.use_cases import analyses
from cardhockey.operations import rebuilding, retention, usage
from cardhockey.service import Service
from cardhockey.store.due import LANES, Lane, Task
from cardhockey.store.troubles import WANT_OF_MEMORY, trouble_of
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
    "batch": batches.play_batch,
    "purge": purge,
    "ladder": direct_ladder,
    "ladder-play": play_ladder,
    "check": run_check,
}


log = logging.getLogger(__name__)

# An RQ job costs several times a bot's move, so a busy worker does many tasks in one.
JOB_SECONDS = 5.0

stopping = threading.Event()


class TaskExecutor:
    def __init__(self, service: Service, lanes: Sequence[Lane] = LANES) -> None:
        self.service = service
        self.lanes = lanes
        self.runs_others_bots = "hosted" in lanes or "background" in lanes
        self.running: Task | None = None  # the sweeper keeps its lease

    def drain(self) -> None:
        due, ends = self.service.due, time.monotonic() + JOB_SECONDS
        while not stopping.is_set() and time.monotonic() < ends:
            if (task := due.take(self.lanes)) is None:
                return
            try:
                self.perform(task)
            except RedisError as error:  # its words may quote a command
                due.note_failure(task, type(error).__name__)  # in an outage, this ends the job
                log.warning("%s will be tried again: %s", task.name, type(error).__name__)
            except Exception:
                log.exception("%s failed", task.name)
                due.note_failure(task, traceback.format_exc()[-4_000:])
        for lane in self.lanes:
            due.sweep(lane)  # which wakes a worker for what is left

    def perform(self, task: Task) -> None:
        state = self.service.due.begin(task)
        if state is None:
            return
        self.running = task
        try:
            self.service.due.settle(task, state, self._run_job(task))
            usage.count_sandbox_time(self.service, task.owned(state).owner)
        except RedisError as error:
            if trouble_of(error) not in WANT_OF_MEMORY:
                raise
            self.service.due.excuse(task, state)  # or it would be parked before there is room
        finally:
            self.running = None

    def _run_job(self, task: Task) -> int | None:
        if task.kind == "match":  # which can be due in any lane
            return do_duties(self.service, task.id, task.lane)
        return JOBS[task.kind](self.service, task.id)


current: ContextVar[TaskExecutor] = ContextVar("executor")


def run() -> None:
    # Every task stays due, so RQ need not keep a failed job.
    with suppress(RedisError):  # the sweeper reports an outage, once
        current.get().drain()
