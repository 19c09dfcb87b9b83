"""An RQ worker that outlasts Redis being away."""

import logging
import signal
import threading
from collections.abc import Sequence
from types import FrameType
from typing import Any

from redis import RedisError
from rq import SimpleWorker
from rq.exceptions import StopRequested
from rq.serializers import JSONSerializer

from cardhockey.app.service import Service
from cardhockey.store.due import Lane
from cardhockey_workers import runner
from cardhockey_workers.sweeper import Sweeper

RETRY_SECONDS = 0.5


class _Worker(SimpleWorker):
    """It runs jobs in its own process: forking costs more than a bot's move."""

    max_connection_wait_time = RETRY_SECONDS
    waiting = False  # for a job, which is the only time that it may be interrupted

    @property
    def dequeue_timeout(self) -> int:
        return 3  # within the connection's read timeout

    def dequeue_job_and_maintain_ttl(self, *args: Any, **options: Any) -> Any:
        self.waiting = True
        try:
            if self._stop_requested:
                raise StopRequested
            return super().dequeue_job_and_maintain_ttl(*args, **options)
        finally:
            self.waiting = False

    def _install_signal_handlers(self) -> None:
        """`work` has its own, which outlive this worker."""

    def subscribe(self) -> None:
        """Nothing sends these workers commands, and RQ's listener floods the log in an outage."""


def _not_an_outage(record: logging.LogRecord) -> bool:
    return not (record.exc_info and isinstance(record.exc_info[1], RedisError))


def work(service: Service, lanes: Sequence[Lane]) -> None:
    """Run jobs until SIGINT or SIGTERM, and finish the one in hand."""
    logging.getLogger("rq.worker").addFilter(_not_an_outage)
    jobs = runner.Runner(service)
    runner.current.set(jobs)
    stopping = threading.Event()
    worker: _Worker | None = None

    def stop(signum: int, frame: FrameType | None) -> None:
        first = not stopping.is_set()
        stopping.set()
        if worker:
            worker._stop_requested = True
            if first and worker.waiting:
                raise StopRequested

    for signum in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signum, stop)

    service.bots.load(house=service.config.warm_up and "live" in lanes)  # where people wait
    sweeper = Sweeper(jobs, lanes)
    sweeper.start()
    queues = [service.due.queues[lane] for lane in lanes]
    try:
        while not stopping.is_set():
            try:
                service.db.check_format()
                worker = _Worker(
                    queues, connection=service.db.redis, serializer=JSONSerializer, worker_ttl=60
                )
                worker._stop_requested = stopping.is_set()
                worker.work(logging_level="WARNING")
            except (RedisError, StopRequested):
                pass  # the sweeper reports an outage, once
            worker = None
            stopping.wait(RETRY_SECONDS)
    finally:
        sweeper.stopped.set()
        service.bots.close()
