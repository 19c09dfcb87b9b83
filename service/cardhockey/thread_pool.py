"""Running many short tasks, any of which may block, without one waiting for another."""

import logging
import threading
from collections import deque
from collections.abc import Callable

log = logging.getLogger(__name__)

_MOST_IDLE = 256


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
