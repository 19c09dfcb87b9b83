"""The embedded store's keys: a fakeredis that notes each write, and can do it again.

As in Redis's own log, what is noted is the plain commands that changed a key, and each expiry. So a
script, a transaction or a blocking read is never run twice. fakeredis has no public hook for this,
so its version is pinned, and only this file uses its private parts.
"""

import math
import time
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import fakeredis
import redis
from fakeredis._commands import Signature
from fakeredis._core import Database
from fakeredis._helpers import NoResponse, SimpleError
from fakeredis._socket import FakeSocket
from fakeredis.model import is_write_command

from cardhockey.server.write_ahead_log import Write
from cardhockey.store import backup_files
from cardhockey.store.backup_files import Piece

# Other writes draw lots, read a clock of their own, or make what a snapshot cannot hold.
_REPEATABLE = (
    "del unlink rename renamenx expire expireat pexpire pexpireat persist flushall flushdb"
    " set setex setnx psetex mset msetnx append setrange getdel getex getset"
    " incr incrby incrbyfloat decr decrby hdel hincrby hincrbyfloat hmset hset hsetnx"
    " blmove blpop brpop linsert lmove lpop lpush lpushx lrem lset ltrim rpop rpush rpushx"
    " sadd smove srem xadd xdel xtrim zadd zincrby zpopmax zpopmin zrem zremrangebylex"
    " zremrangebyrank zremrangebyscore zrangestore zinterstore zunionstore"
)
_NAMELESS = {"addr": "socket:0", "name": ""}  # RQ reads these in CLIENT LIST
_ALLOWED = frozenset(_REPEATABLE.split())


class Data:
    """For one thread."""

    def __init__(self) -> None:
        settings = {b"appendonly": b"yes", b"appendfsync": b"always"}
        self._server = fakeredis.FakeServer(version=(7,), config=settings)
        self._keys = self._server.dbs[0] = _Keys(self._server.lock)

    def session(self) -> "Session":
        return Session(self._server)

    def client(self) -> redis.Redis:
        """For the store itself. Its writes are not noted."""
        return fakeredis.FakeRedis(server=self._server, protocol=2, driver_info=None)

    def refuse_writes(self, refusing: bool) -> None:
        self._keys.refusing = refusing

    @property
    def has_writes(self) -> bool:
        """Expiries alone do not count, so that a read needs no disk."""
        return self._keys.written

    def take_writes(self) -> list[Write]:
        keys = self._keys
        writes, keys.writes, keys.written = keys.writes, [], False
        return writes

    def load(self, pieces: Iterable[Piece], writes: Iterable[Write]) -> None:
        """No key expires meanwhile, since a later write may have given it longer."""
        expiries = {}

        def lasting(piece: Piece) -> Piece:
            if piece.expires_at is not None:
                expiries[piece.key] = b"%d" % piece.expires_at
            return replace(piece, expires_at=None)

        self._keys.expiring = False
        backup_files.load(self.client(), map(lasting, pieces))
        session = self.session()
        with self._server.lock:
            session.repeat(Write(0, "pexpireat", each) for each in expiries.items())
            session.repeat(writes)
        session.close()
        self._keys.expiring, self._keys.changed = True, False

    def stop_time(self) -> None:
        """For good: the keys stay as the last command left them."""
        self._keys.remove_expired()
        self._keys.expiring = False

    def pieces(self) -> Iterator[Piece]:
        """After `stop_time`."""
        for piece in backup_files.dump(self.client(), list(self._keys)):
            at = self._keys[piece.key].expireat
            yield replace(piece, expires_at=None if at is None else round(at * 1000))


class _Keys(Database):
    def __init__(self, lock: Any) -> None:
        super().__init__(lock, on_expired=self._note_expiry)
        self.writes: list[Write] = []
        self.written = False  # whether `writes` has more than expiries
        self.changed = False  # by the command that is running
        self.expiring = True
        self.refusing = False

    def notify_watch(self, key: bytes) -> None:
        self.changed = True
        super().notify_watch(key)

    def expired(self, item: Any) -> bool:
        return self.expiring and super().expired(item)

    def _note_expiry(self, key: bytes) -> None:
        self.writes.append(Write(self.time, "del", [key]))


class Session(FakeSocket):
    """One client's commands, and their replies. A command that would block stays in the queue."""

    _db: _Keys

    def __init__(self, server: fakeredis.FakeServer) -> None:
        super().__init__(server, 0, client_class=redis.Redis, client_info=_NAMELESS)
        self.commands: deque[list[bytes]] = deque()
        self.replies: list[Any] = []  # and published messages
        self._waits_until: float | None = None

    def run_commands(self) -> None:
        while self.commands:
            answered = len(self.replies)
            self._process_command(self.commands[0])
            if self._waits_until is not None and len(self.replies) == answered:
                return
            self.commands.popleft()
            self._waits_until = None

    def put_response(self, msg: Any) -> None:
        self.replies.append(msg)

    def _blocking(self, timeout: float | None, func: Any, shape: Any = None) -> Any:
        if (found := func(True)) is None and not self._in_transaction:
            if self._waits_until is None:
                self._waits_until = time.monotonic() + (timeout or math.inf)
            if time.monotonic() < self._waits_until:
                return NoResponse()
        return shape(found) if shape else found

    def repeat(self, writes: Iterable[Write]) -> None:
        self._in_transaction = True  # in which nothing blocks
        for self._db.time, command, arguments in writes:
            super()._run_command(*self._name_to_func(command), list(arguments), False)

    def _run_command(self, func: Any, sig: Signature, args: list[Any], from_script: bool) -> Any:
        """Every command comes through here, also from a script or an EXEC."""
        keys, name = self._db, sig.name
        if name == "select" or is_write_command(name.encode()):
            if name not in _ALLOWED or (name == "xadd" and not _names_its_id(args)):
                return SimpleError(f"ERR The embedded store cannot log this {name.upper()}.")
            if keys.refusing:
                return SimpleError("MISCONF The disk is full.")
        if name == "blmove" and not from_script and args[0] not in keys:
            # fakeredis would answer at once, and idle workers would spin.
            return self._blocking(float(args[4]), lambda _: None)
        try:
            return super()._run_command(func, sig, args, from_script)
        finally:
            if keys.changed:  # a script's own commands have each cleared this
                keys.writes.append(Write(keys.time, name, args))
                keys.changed, keys.written = False, True


def _names_its_id(arguments: list[bytes]) -> bool:
    return len(arguments) > 1 and arguments[1].replace(b"-", b"").isdigit()
