"""Keeping long computations out of the event loop, in a process that has one."""

from collections.abc import Callable
from concurrent.futures import Executor
from typing import TypeVar

T = TypeVar("T")

_executor: Executor | None = None


def offload_to(executor: Executor) -> None:
    global _executor
    _executor = executor


def offload(work: Callable[[], T]) -> T:
    """Do `work` while other requests go on. It must only compute: no Redis, and no `offload`."""
    return _executor.submit(work).result() if _executor else work()
