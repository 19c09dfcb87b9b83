"""Failing fast while Redis is silent."""

import threading
from collections.abc import Callable
from typing import TypeVar

import redis

T = TypeVar("T")


class CircuitBreaker:
    """Once a call has timed out, every call is refused at once until a ping stops timing out."""

    def __init__(self, ping: Callable[[], object]) -> None:
        self._ping = ping
        self._open = threading.Lock()

    def call(self, send: Callable[[], T]) -> T:
        if self._open.locked():
            raise redis.TimeoutError("Redis is not answering.")
        try:
            return send()
        except redis.TimeoutError:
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
        except redis.RedisError as error:
            return isinstance(error, redis.TimeoutError)
        return False
