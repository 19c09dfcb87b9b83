"""A thread in each worker that enqueues whatever is due, and reports on the worker's state."""

import logging
import socket
import threading
import time
from contextlib import suppress

from redis import RedisError

from cardhockey.accounts.use_cases.feed import TRIMMING
from cardhockey.ids import new_id
from cardhockey.matches.jobs.past_matches import PACKING, begin_packing
from cardhockey.operations import rebuilding
from cardhockey.operations.retention import RETENTION
from cardhockey.release import release, sandbox_build
from cardhockey.store import worker_reports
from cardhockey.store.database import even_when_full
from cardhockey.store.outages import SUSPENDED_SECONDS, mark_interruption
from cardhockey.store.troubles import trouble_of
from cardhockey_workers.runner import TaskExecutor

log = logging.getLogger(__name__)

TICK_SECONDS = 0.2
PULSE_SECONDS = 1.0


class Sweeper(threading.Thread):
    def __init__(self, runner: TaskExecutor) -> None:
        super().__init__(name="sweeper", daemon=True)
        self._runner = runner
        self._lanes = runner.lanes
        self._next_pulse = 0.0
        self._must_begin_packing = PACKING.lane in runner.lanes
        kind = "background" if "background" in runner.lanes else runner.lanes[0]
        self._worker = worker_reports.Worker(
            socket.gethostname(), kind, release(), sandbox_build(), new_id()
        ).name
        self._reported: worker_reports.Unloaded | None = None
        self.stopped = threading.Event()

    @even_when_full()
    def run(self) -> None:
        failing, last_tick = False, time.time()
        while not self.stopped.is_set():
            try:
                # What kept this worker from Redis, or from running, kept players out as well.
                if failing or time.time() - last_tick > SUSPENDED_SECONDS:
                    self._runner.service.db.check_format()
                    if "live" in self._lanes:
                        mark_interruption(self._runner.service.db)
                self.tick()
                failing = False
            except Exception as error:
                if not failing:
                    trouble = trouble_of(error)
                    why = " ".join(trouble) if trouble else f"It met {type(error).__name__}."
                    log.warning("This worker is waiting for Redis. %s", why)
                failing = True
            last_tick = time.time()
            self.stopped.wait(TICK_SECONDS)
        if self._reported is not None:
            with suppress(RedisError):
                worker_reports.withdraw(self._runner.service.db, self._worker)

    def tick(self) -> None:
        service = self._runner.service
        service.db.check_format()
        self._runner.excuse_interrupted()
        is_time = time.monotonic() >= self._next_pulse
        self.report_bots(renew=is_time)  # before this worker is known to be alive
        if is_time:
            self._pulse()
            self._next_pulse = time.monotonic() + PULSE_SECONDS
        for lane in self._lanes:
            service.due.sweep(lane)

    def report_bots(self, *, renew: bool = False) -> None:
        """Tell the API which hosted bots are not loaded. A worker that loads none has no say."""
        service = self._runner.service
        loads_any = service.bots.hosted and self._runner.runs_others_bots
        unloaded = service.bots.unloaded()
        if loads_any and (renew or unloaded != self._reported):
            worker_reports.report(service.db, self._worker, unloaded)
            self._reported = unloaded

    def _pulse(self) -> None:
        service = self._runner.service
        if self._runner.runs_others_bots and (trouble := service.uploads.trouble()):
            worker_reports.report_sandbox(service.db, trouble)
        for lane in self._lanes:
            service.due.report_alive(lane, self._worker)
        for running in self._runner.running[:]:
            service.due.renew(running)
        for task in (TRIMMING, RETENTION) if service.config.retention_days else (TRIMMING,):
            if task.lane in self._lanes and not service.due.holds(task):
                service.due.schedule(task, service.now())
        if self._must_begin_packing:
            begin_packing(service)
            rebuilding.begin_refresh(service)
            self._must_begin_packing = False
