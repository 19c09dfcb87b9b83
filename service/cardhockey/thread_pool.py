"""Running many short tasks, any of which may block, without one waiting for another."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable

log = logging.getLogger(__name__)

_MOST_IDLE = 256
_FORBID_SECONDS = 0.01


class ThreadPool:
    """A thread takes tasks until none is left, and another is called in for when it blocks.

    Under gevent that other thread runs only if the first does block. So a burst of tasks costs two
    switches, where `ThreadPoolExecutor` would pay a switch and a future for each.
    """

    def __init__(self) -> None:
        self._tasks: deque[Callable[[], object]] = deque()
        self._idle: list[threading.Lock] = []  # each is released to wake its thread
        self._called = False  # whether a thread is on its way to the tasks

    def submit(self, task: Callable[[], object]) -> None:
        """For a task that seldom blocks."""
        self._tasks.append(task)
        if not self._called:
            self._call_a_thread()

    def start(self, task: Callable[[], object]) -> None:
        """For one that will block. Such tasks all begin together, so they share a round trip."""
        self._tasks.append(task)
        self._call_a_thread()

    def _call_a_thread(self) -> None:
        self._called = True
        try:
            self._idle.pop().release()
        except IndexError:
            threading.Thread(target=self._work, name="pool", daemon=True).start()

    def _work(self) -> None:
        asleep = threading.Lock()
        asleep.acquire()
        while True:
            self._called = False
            self._run_tasks()
            if len(self._idle) >= _MOST_IDLE:
                return
            self._idle.append(asleep)
            asleep.acquire()

    def _run_tasks(self) -> None:
        while True:
            try:
                task = self._tasks.popleft()
            except IndexError:
                return
            if self._tasks and not self._called:
                self._call_a_thread()
            try:
                task()
            except Exception:
                log.exception("A task failed.")


class Routine:
    """A function that runs in a pool soon after each request, and never twice at once.

    Requests that come while it runs share one more run. It begins forbidden to run.
    """

    def __init__(self, pool: ThreadPool, function: Callable[[], object]) -> None:
        self._pool = pool
        self._function = function
        self._requested = False
        self._permit: list[None] = []  # popping it is atomic, and much lighter than a lock

    def request(self) -> None:
        self._requested = True
        if self._permit and self._take_permit():
            self._pool.submit(self._run)

    def allow(self) -> None:
        self._permit.append(None)
        if self._requested:
            self.request()

    def forbid(self) -> None:
        """Wait for the run in progress, if there is one, and let no other begin."""
        while not self._take_permit():
            time.sleep(_FORBID_SECONDS)

    def _take_permit(self) -> bool:
        try:
            self._permit.pop()
        except IndexError:
            return False
        return True

    def _run(self) -> None:
        self._requested = False
        try:
            self._function()
        finally:
            self.allow()
