"""Failing fast while Redis, or what it waits for, is silent."""

import threading
from collections.abc import Callable
from typing import TypeVar

import redis

T = TypeVar("T")


class CircuitBreaker:
    """Once a call has timed out, every call is refused at once until a ping stops timing out."""

    def __init__(self, ping: Callable[[], object], *timeouts: type[redis.RedisError]) -> None:
        """`timeouts` are further errors that, like `TimeoutError`, come after a long wait."""
        self._ping = ping
        self._timeouts: tuple[type[redis.RedisError], ...] = (redis.TimeoutError, *timeouts)
        self._cause: redis.RedisError = redis.TimeoutError()
        self._open = threading.Lock()

    def call(self, send: Callable[[], T]) -> T:
        if self._open.locked():
            raise type(self._cause)(f"Redis is not answering in time. {self._cause}")
        try:
            return send()
        except self._timeouts as error:
            self._cause = error
            if self._open.acquire(blocking=False):
                threading.Thread(target=self._probe, name="redis-probe", daemon=True).start()
            raise

    def _probe(self) -> None:
        try:
            while self._is_silent():
                pass
        finally:
            self._open.release()

    def _is_silent(self) -> bool:
        try:
            self._ping()
        except self._timeouts as error:
            self._cause = error
            return True
        except redis.RedisError:
            pass
        return False
