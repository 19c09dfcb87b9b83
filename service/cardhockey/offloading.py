"""Keeping long computations out of the event loop, in a process that has one.

In an API process, `offload` runs them in a thread. Four requests at a time may read one tournament,
and four may change it. The others wait their turn, so a move never queues behind a crowd. Pairing a
large Swiss would hold Python's interpreter lock even in a thread, so it is a task of its own.
"""

import os
from collections.abc import Callable
from concurrent.futures import Executor
from typing import TypeVar, cast

T = TypeVar("T")

_executor: Executor | None = None
_bulk_executor: Executor | None = None


def offload_to(executor: Executor, bulk_executor: Executor) -> None:
    global _executor, _bulk_executor
    _executor, _bulk_executor = executor, bulk_executor


def offload(work: Callable[[], T]) -> T:
    """Do `work` while other requests go on. It must only compute: no Redis, and no `offload`."""
    return _run_on(_executor, work)


def offload_bulk(work: Callable[[], T]) -> T:
    """The same for a piece of a download, a picture or a password, in a queue of their own."""
    return _run_on(_bulk_executor, work)


def _run_on(executor: Executor | None, work: Callable[[], T]) -> T:
    """No error may reach gevent's pool, which would log it with the work's secret arguments."""
    if executor is None:
        return work()
    failures: list[Exception] = []

    def attempt() -> T | None:
        try:
            return work()
        except Exception as error:
            failures.append(error)
            return None

    result = executor.submit(attempt).result()
    if failures:
        raise failures.pop()  # one left there would make a cycle, and keep a whole upload alive
    return cast(T, result)


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
