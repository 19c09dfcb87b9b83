"""Sending together the commands that several requests have ready at the same moment."""

import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

import redis

_UNANSWERED = object()


class _Rider:
    def __init__(self, command: bytes) -> None:
        self.command = command
        self.reply: Any = _UNANSWERED
        self.waiting = threading.Lock()  # released on arrival: much lighter than an Event
        self.waiting.acquire()


class Convoy:
    """The first caller lets those that are ready to run join it, and waits for no others.

    They share one send and one fsync. Each command is still accepted or refused by itself.
    """

    def __init__(self, send: Callable[[Sequence[bytes]], Sequence[Any]]) -> None:
        self._send = send  # gives a reply or a refusal for each command
        self._forming: list[_Rider] = []
        self._lock = threading.Lock()

    def call(self, command: bytes) -> Any:
        rider = _Rider(command)
        with self._lock:
            riders = self._forming
            riders.append(rider)
        if riders[0] is rider:
            self._lead(riders)
        rider.waiting.acquire()
        if rider.reply is _UNANSWERED:
            raise redis.ConnectionError("The caller that sent this command was interrupted.")
        if isinstance(rider.reply, redis.RedisError):
            raise rider.reply
        return rider.reply

    def _lead(self, riders: list[_Rider]) -> None:
        try:
            try:
                time.sleep(0)
            finally:
                with self._lock:
                    self._forming = []
            replies = self._send([rider.command for rider in riders])
            for rider, reply in zip(riders, replies, strict=True):
                rider.reply = reply
        except redis.RedisError as error:
            for rider in riders:
                rider.reply = error
        finally:
            for rider in riders:
                rider.waiting.release()
