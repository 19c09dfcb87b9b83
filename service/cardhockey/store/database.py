"""The Redis database under one key prefix."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from hashlib import sha1
from importlib.resources import files
from typing import Any, TypeAlias

import orjson
from redis import Redis
from redis.exceptions import NoScriptError, ReadOnlyError, RedisError, ResponseError

from cardhockey.store.requirements import Guard, is_kvrocks, is_nearly_full
from cardhockey.store.sending import CircuitBreaker, Command, GroupCommit, Replicas
from cardhockey.store.troubles import NearlyFull, NotReplicated, blaming_the_disk

FORMAT = 4
REVISION = 2  # of the indexes. Raise it when a stored match is to be listed or counted otherwise

Clock: TypeAlias = Callable[[], int]
Write: TypeAlias = tuple[str, ...]  # a Redis command and its arguments
Unchanged: TypeAlias = tuple[str, str, str]  # a hash, a field, and its value or "" for none

# A Redis that is out of memory lets a script write once it has deleted something, or tried to.
_FIRST_DELETE = "redis.call('DEL', table.remove(ARGV)) "
_SCRIPTS = ("EVAL", "EVALSHA")
_ROOM_SECONDS = 0.1  # for which a Redis that had room is trusted to
_even_when_full = ContextVar("even when full", default=False)


class NewerFormat(Exception):
    """The store was written by a later release."""


def wall_clock() -> int:
    """Milliseconds since 1970."""
    return time.time_ns() // 1_000_000


@contextmanager
def even_when_full() -> Iterator[None]:
    """Scripts that run in this block get through even when Redis is at `maxmemory`.

    It is for deleting, which writes a little in order to free a lot, and for what deleting needs.
    """
    token = _even_when_full.set(True)
    try:
        yield
    finally:
        _even_when_full.reset(token)


def pattern_of(start: str) -> str:
    """What SCAN needs to find the keys that start so."""
    return re.sub(r"[\\*?\[\]]", r"\\\g<0>", start) + "*"


def is_wrong_type(reply: object) -> bool:
    """Whether Redis refused a command because its key holds another type of value."""
    return isinstance(reply, ResponseError) and "WRONGTYPE" in str(reply)


class Database:
    def __init__(
        self, redis: Redis, prefix: str, clock: Clock = wall_clock, *, replicas: int | None = 0
    ) -> None:
        """With `replicas`, no reply is given before they hold all that it could tell of."""
        self.redis = redis
        self.prefix = prefix
        self.now = clock
        self._format_checked = False
        self._has_room_until = 0.0
        self._breaker = CircuitBreaker(lambda: self._send([("PING",)]), NotReplicated)
        self._guard: Guard | None = None
        self._is_kvrocks: bool | None = None  # until the first script
        self._replicas = Replicas(redis, replicas, self.key("replicas")) if replicas else None
        self._encode = redis.get_encoder().encode
        self._commands = GroupCommit(self._send_together)

    def refuse_data_loss(self) -> None:
        """From now on every command fails while Redis is known to lose what it confirms."""
        self._guard = Guard(self.redis)

    @property
    def publishes_early(self) -> bool:
        """Whether a script's message may go out before its writes are safe from being lost."""
        return bool(self._replicas) or self._is_kvrocks is not False

    def key(self, *parts: str) -> str:
        return ":".join((self.prefix, *parts))

    def call(self, *command: str | bytes | int) -> Any:
        """Run one command, which must not block. Its reply is as redis-py gives it."""
        # Encoded now, so that an argument that cannot be sent fails no other caller's command.
        return self._commands.call((command[0], *map(self._encode, command[1:])))

    def run(
        self, script: str, keys: Sequence[str], *args: str | bytes | int, alone: bool = False
    ) -> Any:
        """Run `lua/SCRIPT.lua`. If `alone`, it is sent without giving others time to join it."""
        if forced := _even_when_full.get():
            args = (*args, self.key("nothing"))
        source, digest = _script(script, forced)
        call = self._call_alone if alone else self.call
        try:
            return call("EVALSHA", digest, len(keys), *keys, *args)
        except NoScriptError:
            return call("EVAL", source, len(keys), *keys, *args)

    def write(self, writes: Sequence[Write], *unchanged: Unchanged) -> bool:
        """Run these commands as one, unless a field has another value than is given."""
        keys, expected = [it[0] for it in unchanged], (part for it in unchanged for part in it[1:])
        return bool(self.run("write", keys, orjson.dumps(writes), *expected))

    def write_if(self, key: str, field: str, value: str, writes: Sequence[Write]) -> bool:
        return self.write(writes, (key, field, value))

    def scan(self, *parts: str) -> Iterator[str]:
        """What follows `PREFIX:PARTS:` in each key that starts so. A key may come twice."""
        start = self.key(*parts, "")
        for key in self.redis.scan_iter(pattern_of(start), count=1000):
            yield key.decode().removeprefix(start)

    def check_format(self) -> None:
        """Before any write: give the store this release's format, which older ones refuse."""
        if not self._format_checked:
            if self.stored_format() != FORMAT:
                with even_when_full():
                    keys = self.key("format"), self.key("index", "revision")
                    self.run("raise_format", keys, FORMAT, REVISION)
                self.stored_format()  # a later release may have got in first
            self._format_checked = True

    def check_writable(self) -> None:
        """Fail as a write would, but write nothing: the key is never there."""
        self.call("SET", self.key("nothing"), "", "XX")
        self._check_durable(afresh=True)

    def require_room(self) -> None:
        """Before anything new is begun. A Redis that does not show its memory passes."""
        if (now := time.monotonic()) < self._has_room_until or _even_when_full.get():
            return
        memory = {}
        with suppress(ResponseError):
            memory = self.call("INFO", "memory")
        if is_nearly_full(memory):
            raise NearlyFull("Redis is close to its `maxmemory`.")
        self._has_room_until = now + _ROOM_SECONDS

    def stored_format(self) -> int | None:
        """The store's format, or None if it is new. Refuses one that a later release wrote."""
        found = self.call("GET", self.key("format"))
        if found is not None and (not found.isdigit() or int(found) > FORMAT):
            raise NewerFormat(
                f"The store has format {found.decode(errors='replace')}, and this release reads"
                f" up to format {FORMAT}. Nothing was changed. Upgrade Card Hockey."
            )
        return None if found is None else int(found)

    def _call_alone(self, *command: str | bytes | int) -> Any:
        [reply] = self._send_together([command])
        if isinstance(reply, RedisError):
            raise reply
        return reply

    def _send_together(self, commands: Sequence[Command]) -> list[Any]:
        return self._breaker.call(lambda: self._send(commands))

    def _send(self, commands: Sequence[Command]) -> list[Any]:
        if self._replicas:
            return self._replicas.send(self._pipe, commands)
        return self._pipe(commands)

    def _pipe(self, commands: Sequence[Command]) -> list[Any]:
        try:
            self._check_durable()
            pipeline = self.redis.pipeline(transaction=self._needs_transaction(commands))
            for command in commands:
                pipeline.execute_command(*command)  # type: ignore[no-untyped-call]
            replies = pipeline.execute(raise_on_error=False)
            self._check_durable()  # they may have gone to a server that we have not met
        except RedisError as error:
            raise blaming_the_disk(self.redis, error) from None
        for number, reply in enumerate(replies):
            if isinstance(reply, ResponseError):
                replies[number] = blaming_the_disk(self.redis, reply)
                if isinstance(reply, ReadOnlyError):  # the primary was demoted
                    self.redis.connection_pool.disconnect(inuse_connections=False)
        return replies

    def _needs_transaction(self, commands: Sequence[Command]) -> bool:
        """Kvrocks saves each of a script's writes by itself, so a crash could leave only some."""
        if self._is_kvrocks is False or not any(each[0] in _SCRIPTS for each in commands):
            return False
        if self._is_kvrocks is None:
            self._is_kvrocks = is_kvrocks(self.redis)
        return self._is_kvrocks

    def _check_durable(self, *, afresh: bool = False) -> None:
        if self._guard:
            self._guard.check(afresh=afresh)


@cache
def _script(name: str, forced: bool) -> tuple[str, str]:
    source = (files("cardhockey.store") / "lua" / f"{name}.lua").read_bytes()
    source = _FIRST_DELETE.encode() * forced + source
    return source.decode(), sha1(source, usedforsecurity=False).hexdigest()
