"""A thread in each worker that tells the API which hosted bots are not loaded."""

import threading
import time
from contextlib import suppress

from redis import RedisError

from cardhockey.ids import new_id
from cardhockey.service import Service
from cardhockey.store import worker_reports
from cardhockey.store.database import NewerFormat

TICK_SECONDS = 0.1
_RENEW_SECONDS = worker_reports.REPORT_MS / 3_000


class BotReporter(threading.Thread):
    def __init__(self, service: Service) -> None:
        super().__init__(name="bot reporter", daemon=True)
        self._service = service
        self._worker = new_id()
        self._reported: worker_reports.Unloaded | None = None
        self._renew_at = 0.0
        self._stopped = threading.Event()

    def start(self) -> None:
        if self._service.bots.hosted:
            self.tick()  # before this worker is known to be alive
            super().start()

    def stop(self) -> None:
        self._stopped.set()
        if self.is_alive():
            self.join(1)

    def run(self) -> None:
        while not self._stopped.wait(TICK_SECONDS):
            self.tick()
        with suppress(RedisError):
            worker_reports.withdraw(self._service.db, self._worker)

    def tick(self) -> None:
        unloaded = self._service.bots.unloaded()
        if unloaded != self._reported or time.monotonic() > self._renew_at:
            with suppress(RedisError, NewerFormat):  # the worker itself says so
                self._service.db.check_format()
                worker_reports.report(self._service.db, self._worker, unloaded)
                self._reported, self._renew_at = unloaded, time.monotonic() + _RENEW_SECONDS
