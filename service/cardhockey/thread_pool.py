"""The process's threads for short tasks, any of which may block without holding up another.

A thread takes tasks until none is left, and another is called in for when it blocks. Under gevent
that other thread runs only if the first does block. So a burst of tasks, such as the writes to all
the sockets that a batch of moves concerns, is one loop in one greenlet.
"""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

log = logging.getLogger(__name__)

_MOST_IDLE = 256
_FORBID_SECONDS = 0.01

_tasks: deque[Callable[[], object]] = deque()
_idle: list[threading.Lock] = []  # each is released to wake its thread
_called: list[None] = []  # not empty while a thread is on its way to the tasks


def submit(task: Callable[[], object]) -> None:
    """For a task that seldom blocks."""
    _tasks.append(task)
    if not _called:
        _call_a_thread()


def start(task: Callable[[], object]) -> None:
    """For one that will block. Such tasks all begin together, so they share a round trip."""
    _tasks.append(task)
    _call_a_thread()


def _call_a_thread() -> None:
    _called.append(None)
    try:
        _idle.pop().release()
    except IndexError:
        threading.Thread(target=_work, name="pool", daemon=True).start()


def _work() -> None:
    asleep = threading.Lock()
    asleep.acquire()
    while True:
        _called.clear()
        _run_tasks()
        if len(_idle) >= _MOST_IDLE:
            return
        _idle.append(asleep)
        asleep.acquire()


def _run_tasks() -> None:
    while True:
        try:
            task = _tasks.popleft()
        except IndexError:
            return
        if _tasks and not _called:
            _call_a_thread()
        try:
            task()
        except Exception:
            log.exception("A task failed.")


class Routine:
    """A function that runs in the pool soon after each request, and never twice at once.

    Requests that come while it runs share one more run. It begins forbidden to run.
    """

    def __init__(self, function: Callable[[], object]) -> None:
        self._function = function
        self._requested = False
        self._permit: list[Callable[[], None]] = []  # to pop it is atomic, and lighter than a lock

    def request(self) -> None:
        self._requested = True
        try:
            if self._permit:
                submit(self._permit.pop())
        except IndexError:  # another thread was quicker
            pass

    def allow(self) -> None:
        self._permit.append(self._run)
        if self._requested:
            self.request()

    def forbid(self) -> None:
        """Wait for the run in progress, if there is one, and let no other begin."""
        while True:
            with suppress(IndexError):
                self._permit.pop()
                return
            time.sleep(_FORBID_SECONDS)

    def _run(self) -> None:
        self._requested = False
        try:
            self._function()
        finally:
            self.allow()
