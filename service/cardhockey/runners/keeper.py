"""Keeping one bot's process alive, and keeping its faults from costing anyone else."""

import threading
import time
from contextlib import suppress

from cardhockey.bots.base import BotFault
from cardhockey.engine.plain import Json
from cardhockey.runners.process import BotProcess, Gone, Limits
from cardhockey.runners.sources import Source

# The child keeps the clock itself. This much later it is taken to be stuck, and killed.
GRACE_SECONDS = 0.5
FIRST_RETRY_SECONDS = 5.0
LAST_RETRY_SECONDS = 300.0


class ProcessLost(BotFault):
    """A fault after which the bot has to be loaded again."""


class Keeper:
    def __init__(self, source: Source, limits: Limits, *, show_output: bool = False) -> None:
        self._source = source
        self._limits = limits
        self._show_output = show_output
        self._lock = threading.RLock()
        self._process: BotProcess | None = None
        self._load_failure: str | None = None
        self._retry_at = 0.0
        self._retry_seconds = FIRST_RETRY_SECONDS

    def start(self) -> None:
        """Begin to load the bot, without waiting for it."""
        with self._lock, suppress(BotFault):
            self._running()

    def wait_until_loaded(self) -> BotProcess:
        """Raises `BotFault` if the bot does not load."""
        with self._lock:
            process = self._running()
            if not process.loaded:
                self._finish_loading(process)
            return process

    def ask(self, request: Json) -> Json:
        with self._lock:
            process, limit = self.wait_until_loaded(), self._limits.move_seconds
            process.send(request)
            try:
                return process.receive(limit + GRACE_SECONDS if limit else None)
            except TimeoutError:
                fault = ProcessLost("timeout", f"No move within {limit:g} s, so it was killed.")
            except Gone as gone:
                fault = ProcessLost("crash", str(gone))
            self.close()
            self.start()
            raise fault

    def close(self) -> None:
        # Without the lock: this is also how a move that never ends is cut short.
        process, self._process = self._process, None
        if process:
            process.kill()

    def _running(self) -> BotProcess:
        if self._process and self._process.loaded and self._process.has_ended():
            self.close()  # between moves, which is no move's fault
        if self._process is None:
            if self._load_failure and time.monotonic() < self._retry_at:
                raise BotFault("crash", self._load_failure)
            try:
                self._process = BotProcess(
                    self._source, self._limits, show_output=self._show_output
                )
            except Gone as gone:
                raise self._failed_to_load(str(gone)) from None
        return self._process

    def _finish_loading(self, process: BotProcess) -> None:
        # A bot that has failed once is waited for no longer than a move. It may go on loading.
        limit = self._limits.load_seconds
        patience = min(limit, self._limits.move_seconds or limit) if self._load_failure else limit
        try:
            reply = process.receive(process.started + patience - time.monotonic())
        except TimeoutError:
            if self._load_failure and time.monotonic() < process.started + limit:
                raise BotFault("crash", self._load_failure) from None
            raise self._failed_to_load(f"It was still loading after {limit:g} s.") from None
        except Gone as gone:
            raise self._failed_to_load(str(gone)) from None
        if "fault" in reply:
            raise self._failed_to_load(reply["detail"])
        process.loaded = True
        self._load_failure, self._retry_seconds = None, FIRST_RETRY_SECONDS

    def _failed_to_load(self, why: str) -> BotFault:
        self.close()
        separator = "\n" if "\n" in why else " "
        self._load_failure = f"{self._source.name} did not load.{separator}{why}"
        self._retry_at = time.monotonic() + self._retry_seconds
        self._retry_seconds = min(2 * self._retry_seconds, LAST_RETRY_SECONDS)
        return BotFault("crash", self._load_failure)
