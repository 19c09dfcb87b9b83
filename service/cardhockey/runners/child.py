"""Running a bot in child processes, so that its faults cost nobody else. See `child_main`."""

import fcntl
import json
import math
import os
import sys
import threading
import time
from collections import deque

from cardhockey.bots.base import BotFault
from cardhockey.engine import Move, View, view_to_json
from cardhockey.engine.plain import Json
from cardhockey.runners.base import Answer, Killed, Limits, LoadFailure, ProcessLost, Runner
from cardhockey.runners.process import (
    EXIT_SECONDS,
    NOT_AN_ANSWER,
    Process,
    ProcessError,
    ProcessKilled,
)
from cardhockey.runners.sources import Source

# A seat's process keeps the clock itself. This much later it is taken to be stuck, and killed.
GRACE_SECONDS = 0.5
# A move that was only just in time must not cost the bot its notes when it is asked again.
REPLAY_TIME_FACTOR = 2
FIRST_RETRY_SECONDS = 5.0
LAST_RETRY_SECONDS = 300.0
# Then a seat's process is ended: its match may have finished in another worker.
IDLE_SECONDS = 120.0
KILLS_WHILE_LOADING = 3  # in a row. Then it may be the bot that is too large

COMMAND = (sys.executable, "-Pum", "cardhockey.runners.child_main")


class ChildRunner(Runner):
    """It talks to the bot's loader, which is started again if it is lost."""

    def __init__(
        self, source: Source, limits: Limits, *, show_output: bool = False, debug: bool = False
    ) -> None:
        """With `debug`, the bot gets this process's standard input, for its debugger."""
        self._debug = debug
        self._source = source
        self._limits = limits
        self._stderr = sys.__stderr__ if show_output else None
        self._lock = threading.RLock()
        self._process: Process | None = None
        self._loaded = False
        self._alive: set[int] = set()
        self._dropped: deque[int] = deque()  # the child is told with the next request
        self._load_failure: tuple[str, str] | None = None  # as `LoadFailure` takes it
        self._retry_at = 0.0
        self._retry_seconds = FIRST_RETRY_SECONDS

    def load(self) -> None:
        with self._lock:
            self._loaded_process()

    def ask(self, instance: int, view: View, seed: int, *, again: bool = False) -> Answer:
        with self._lock:
            try:
                return Answer(self._move(self._loaded_process(), instance, view, seed, again))
            except BotFault as fault:
                if fault.reason != "illegal_move":
                    self.drop(instance)
                return Answer(fault)

    def has(self, instance: int) -> bool:
        process = self._process
        return instance in self._alive and process is not None and not process.has_ended()

    def drop(self, instance: int) -> None:
        if instance in self._alive:
            self._alive.discard(instance)
            self._dropped.append(instance)

    def close(self) -> None:
        self._end(EXIT_SECONDS if self._loaded else 0)

    def _end(self, seconds: float = 0) -> None:
        # Without the lock: this is also how a move that never ends is cut short.
        process, self._process, self._loaded = self._process, None, False
        self._alive.clear()
        if process and seconds:
            process.interrupt()
            process.finish(seconds)
        elif process:
            process.kill()

    def _move(self, process: Process, instance: int, view: View, seed: int, again: bool) -> Move:
        is_new = instance not in self._alive
        self._alive.add(instance)
        dropped = [self._dropped.popleft() for _ in range(len(self._dropped))]
        limit = self._limits.move_seconds * (REPLAY_TIME_FACTOR if again else 1)
        request: Json = {"instance": instance, "is_new": is_new, "drop": dropped, "seed": seed}
        request |= {"seconds": limit, "grace": GRACE_SECONDS, "quiet": again}
        request["view"] = json.dumps(view_to_json(view))  # the loader passes it on unread
        # The loader enforces the limits. This is in case it is stuck itself.
        patience = self._limits.load_seconds + limit + 2 * GRACE_SECONDS
        deadline = time.monotonic() + patience if limit else None
        try:
            process.send(request, deadline)
            reply = process.receive(deadline)
        except (ProcessError, TimeoutError) as error:
            kind = Killed if self._is_kill(error, process) else ProcessLost
            self._end()
            raise kind("crash", str(error) or "Its process stopped answering.") from None
        match reply:
            case {"move": int(index)} if 0 <= index < len(view.legal_moves):
                return view.legal_moves[index]
            case {"quit": True} if self._debug:
                raise KeyboardInterrupt
            case {"fault": "timeout" | "crash" | "illegal_move" as reason, "detail": str(detail)}:
                raise BotFault(reason, detail)
            case {"lost": "timeout" | "crash" as reason, "detail": str(detail)}:
                raise ProcessLost(reason, detail)
            case {"lost": "killed", "detail": str(detail)}:
                raise Killed("crash", detail)
        raise ProcessLost("crash", NOT_AN_ANSWER)

    def _started_process(self) -> Process:
        if self._process and self._loaded and self._process.has_ended():
            self._end()  # between moves, which is no move's fault
        if self._process is None:
            if self._load_failure and time.monotonic() < self._retry_at:
                raise LoadFailure(*self._load_failure)
            # Above the standard streams, whose numbers the child has other uses for.
            terminal = [fcntl.fcntl(0, fcntl.F_DUPFD, 3)] if self._debug else []
            try:
                self._process = Process(COMMAND, stderr=self._stderr, pass_fds=terminal)
            except ProcessError as error:
                raise self._failed_to_load(str(error)) from None
            finally:
                for each in terminal:
                    os.close(each)
            order: Json = {"source": self._source, "terminal": terminal[0] if terminal else None}
            order["idle_seconds"] = math.inf if self._debug else IDLE_SECONDS
            self._process.send(order | self._limits._asdict())
        return self._process

    def _loaded_process(self, kills: int = 0) -> Process:
        process = self._started_process()
        if self._loaded:
            return process
        # A bot that has failed once is waited for no longer than a move. It may go on loading.
        limit = self._limits.load_seconds
        patience = min(limit, self._limits.move_seconds or limit) if self._load_failure else limit
        try:
            reply = process.receive(process.started + patience)
        except TimeoutError:
            if self._load_failure and time.monotonic() < process.started + limit:
                raise LoadFailure(*self._load_failure) from None
            raise self._failed_to_load(f"It was still loading after {limit:g} s.") from None
        except ProcessError as error:
            if self._is_kill(error, process) and kills < KILLS_WHILE_LOADING:
                self._end()
                return self._loaded_process(kills + 1)
            raise self._failed_to_load(str(error)) from None
        if not reply.get("loaded"):
            raise self._failed_to_load(reply.get("detail", NOT_AN_ANSWER), reply.get("cause"))
        self._loaded, self._load_failure, self._retry_seconds = True, None, FIRST_RETRY_SECONDS
        return process

    def _is_kill(self, error: Exception, process: Process) -> bool:
        """Whether someone else ended the loader, and not `close`."""
        return isinstance(error, ProcessKilled) and self._process is process

    def _failed_to_load(self, why: str, cause: str | None = None) -> LoadFailure:
        self._end()
        separator = "\n" if "\n" in why else " "
        self._load_failure = f"{self._source.name} did not load.{separator}{why}", cause or why
        self._retry_at = time.monotonic() + self._retry_seconds
        self._retry_seconds = min(2 * self._retry_seconds, LAST_RETRY_SECONDS)
        return LoadFailure(*self._load_failure)
