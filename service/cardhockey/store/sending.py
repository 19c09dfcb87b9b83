"""How commands go to Redis: in groups, waiting for replicas, and not at all while it is silent.

When several requests have a command ready at the same moment, the commands go to Redis in one
pipeline, and so share one round trip.
"""

import re
import select
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar

import redis

from cardhockey.store.connection import sentinels_of
from cardhockey.store.troubles import NotReplicated

Command: TypeAlias = tuple[str | bytes | int, ...]
Pipe: TypeAlias = Callable[[Sequence[Command]], list[Any]]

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
                # Like sleep(0) under gevent. Elsewhere that would really sleep, for 50 µs or more.
                select.select((), (), (), 0)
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


WAIT_MS = 2_000
_POLL_SECONDS = 0.005
_REPLICATION = ("INFO", "replication")


class Replicas:
    """Reads wait as well as writes.

    Otherwise a resend could be told that its first copy is stored, or a follower be shown a card,
    on the strength of a write that a failover then loses.
    """

    def __init__(self, client: redis.Redis, least: int, channel: str) -> None:
        self._sentinels = sentinels_of(client)
        self._least = least
        self._channel = channel

    @property
    def needed(self) -> int:
        """A planned failover promotes any replica, while the rest still follow the old primary."""
        return max(self._least, self._sentinels.candidates if self._sentinels else 0)

    def send(self, pipe: Pipe, commands: Sequence[Command]) -> list[Any]:
        if self._sentinels:
            self._sentinels.find_primary()  # until then, the candidates are not known
        # WAIT covers only what came before this connection's last write. A message counts as
        # one, and unlike others it costs no fsync and gets through when Redis is full.
        needed = self.needed
        passed_over = self._sentinels.passed_over if self._sentinels else ()
        marks = [_REPLICATION] if passed_over else []
        fence = ("PUBLISH", self._channel, ""), ("WAIT", needed, WAIT_MS)
        *replies, published, confirmed = pipe([*commands, *marks, *fence])
        for reply in (published, confirmed):
            if isinstance(reply, Exception):
                raise redis.ConnectionError(f"Redis cannot wait for its replicas: {reply}")
        if confirmed < needed:
            raise NotReplicated(f"Replicas that answered in time: {confirmed} of {needed}.")
        if marks and isinstance(mark := replies.pop(), dict):  # unless INFO is denied
            self._await_candidates(pipe, mark)
        return replies

    def _await_candidates(self, pipe: Pipe, mark: dict[str, Any]) -> None:
        """WAIT also counts a replica that the Sentinels cannot reach, and so would not promote."""
        assert self._sentinels
        ends = time.monotonic() + WAIT_MS / 1000
        while time.monotonic() < ends:
            [now] = pipe([_REPLICATION])
            if not isinstance(now, dict) or now["master_replid"] != mark["master_replid"]:
                raise redis.ConnectionError("The primary has changed.")
            replicas = (now[name] for name in now if re.fullmatch(r"slave\d+", name))
            caught_up = {
                (str(each["ip"]), each["port"])
                for each in replicas
                if each["state"] == "online" and each["offset"] >= mark["master_repl_offset"]
            }
            if len(caught_up - self._sentinels.passed_over) >= self._sentinels.candidates:
                return
            time.sleep(_POLL_SECONDS)
        raise NotReplicated("A replica that could be promoted did not answer in time.")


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
