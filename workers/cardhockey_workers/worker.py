"""An RQ worker that outlasts Redis being away."""

import gc
import logging
import signal
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from types import FrameType

from redis import RedisError
from rq import SimpleWorker
from rq.exceptions import StopRequested
from rq.serializers import JSONSerializer

from cardhockey.http.health import refuse_data_loss
from cardhockey.service import Service
from cardhockey.store.connection import connect
from cardhockey.store.due import Lane
from cardhockey_workers import runner
from cardhockey_workers.sweeper import Sweeper

RETRY_SECONDS = 0.5
WORKER_TTL = 18  # RQ's blocking reads last 15 s less than this


class _Worker(SimpleWorker):
    """It runs jobs in its own process: forking costs more than a bot's move."""

    max_connection_wait_time = RETRY_SECONDS
    connection_timeout = 5  # it must outlast a blocking read

    def handle_warm_shutdown_request(self) -> None:
        runner.stopping.set()

    def set_shutdown_requested_date(self) -> None:
        """RQ writes this from a signal handler, which can deadlock on the pool's lock."""

    def subscribe(self) -> None:
        """Nothing sends these workers commands, and RQ's listener floods the log in an outage."""


def _not_an_outage(record: logging.LogRecord) -> bool:
    """RQ logs while it handles the error, at times with the traceback already made into text."""
    return not isinstance(sys.exception(), RedisError)


def _exit_on_signals() -> None:
    """For the times when no RQ worker is running. One that runs has handlers of its own."""

    def stop(signum: int, frame: FrameType | None) -> None:
        if not runner.stopping.is_set():
            runner.stopping.set()
            sys.exit()

    for signum in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signum, stop)


def _work_until_interrupted(service: Service, lanes: Sequence[Lane]) -> None:
    service.db.check_format()
    queues = [service.due.queues[lane].name for lane in lanes]
    # A client of its own, because RQ raises a client's timeout to `connection_timeout`.
    with connect(service.config.redis_url) as redis:
        worker = _Worker(queues, connection=redis, serializer=JSONSerializer, worker_ttl=WORKER_TTL)
        try:
            worker.work(logging_level="WARNING")
        finally:
            _exit_on_signals()


def work(service: Service, lanes: Sequence[Lane]) -> None:
    """Run jobs until SIGINT or SIGTERM, and finish the one in hand."""
    logging.getLogger("rq.worker").addFilter(_not_an_outage)
    warnings.filterwarnings("ignore", "CLIENT ", module="rq")  # it only wants to name itself
    refuse_data_loss(service)
    jobs = runner.TaskExecutor(service, lanes)
    runner.current.set(jobs)
    sweeper = Sweeper(jobs)
    _exit_on_signals()
    try:
        if jobs.runs_others_bots:
            service.bots.keep_loaded()
            service.uploads.prepare()
        if service.config.warm_up and "live" in lanes:  # where people wait
            service.bots.warm_up()
        # A batch holds many thousands of events at once, and none of them is garbage.
        gc.freeze()
        gc.set_threshold(20_000)
        sweeper.start()
        while not runner.stopping.is_set():
            with suppress(RedisError, StopRequested):  # the sweeper reports an outage, once
                _work_until_interrupted(service, lanes)
            with suppress(RedisError):  # RQ cannot run on a Redis that is full, but deleting can
                jobs.drain()
            runner.stopping.wait(RETRY_SECONDS)
    finally:
        sweeper.stopped.set()
        if sweeper.is_alive():
            sweeper.join(1)
        service.bots.close()
        service.uploads.close()
