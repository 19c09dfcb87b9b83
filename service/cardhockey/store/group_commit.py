"""Group commit: commands that several requests have ready at once share a send and an fsync."""

import threading
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import redis

Command: TypeAlias = tuple[str | bytes | int, ...]

_UNANSWERED = object()


class _Call:
    def __init__(self, command: Command) -> None:
        self.command = command
        self.reply: Any = _UNANSWERED
        self.pending = threading.Lock()  # released with the reply: much lighter than an Event
        self.pending.acquire()


class GroupCommit:
    """The first caller yields once, so that others can join, and then sends for them all.

    Each command succeeds or fails independently. None is delayed to make a larger group.
    """

    def __init__(self, send: Callable[[Sequence[Command]], Sequence[Any]]) -> None:
        self._send = send  # gives a reply or an error for each command
        self._group: list[_Call] = []
        self._lock = threading.Lock()

    def call(self, command: Command) -> Any:
        call = _Call(command)
        with self._lock:
            group = self._group
            group.append(call)
        if group[0] is call:
            self._lead(group)
        call.pending.acquire()
        if call.reply is _UNANSWERED:
            raise redis.ConnectionError("The caller that sent this command was interrupted.")
        if isinstance(call.reply, redis.RedisError):
            raise call.reply
        return call.reply

    def _lead(self, group: list[_Call]) -> None:
        try:
            try:
                time.sleep(0)
            finally:
                with self._lock:
                    self._group = []
            replies = self._send([call.command for call in group])
            for call, reply in zip(group, replies, strict=True):
                call.reply = reply
        except redis.RedisError as error:
            for call in group:
                call.reply = error
        finally:
            for call in group:
                call.pending.release()
