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
        self._lock = threading.Lock()

    def submit(self, task: Callable[[], object]) -> None:
        self._tasks.append(task)
        if not self._called:
            self._call_a_thread()

    def _call_a_thread(self) -> None:
        with self._lock:
            if self._called:
                return
            self._called = True
            if self._idle:
                self._idle.pop().release()
                return
        threading.Thread(target=self._work, name="pool", daemon=True).start()

    def _work(self) -> None:
        asleep = threading.Lock()
        asleep.acquire()
        while True:
            self._called = False
            self._run_tasks()
            with self._lock:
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
