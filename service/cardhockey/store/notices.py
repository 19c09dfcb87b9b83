"""Waking the requests that follow something. One subscription serves a whole API process.

A notice is only a hint to look at the store again, so a lost one loses nothing: when the
subscription drops, every follower is woken and keeps polling until it is back.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from redis import RedisError

from cardhockey.store.database import Database, Write
from cardhockey.store.outages import (
    SUSPENDED_SECONDS,
    TICK_SECONDS,
    Heartbeat,
    count_up_since,
    mark_interruption,
)

log = logging.getLogger(__name__)

_PING_TICKS = round(2 / TICK_SECONDS)
_ROLL_CALL = "roll-call"
_ANSWER_SECONDS = 0.05
_POLL_SECONDS = 0.5  # while there is no subscription


def notice(db: Database, topics: Iterable[str], note: str = "") -> Write:
    """The command that wakes these topics' followers. The note is about the first topic."""
    return ("PUBLISH", _channel(db), f"{' '.join(topics)}\n{note}")


def up_since(db: Database) -> int | None:
    """Since when players have been able to move, or None if no API process is there."""
    if not _listeners(db):
        return None
    return int(db.call("GET", db.key("up-since")) or 0)


def call_roll(db: Database, since: int, *, wait: bool) -> tuple[int, int]:
    """How many API processes have been heard from since this time, and how many there are.

    Any others are asked. One that is stalled cannot say so, and a move that was sent in time may be
    waiting for it.
    """
    listeners, ends = _listeners(db), time.monotonic() + _ANSWER_SECONDS * wait
    if (heard := count_up_since(db, since)) < listeners:
        db.call(*notice(db, [_ROLL_CALL], str(db.now())))
    while heard < listeners and time.monotonic() < ends:
        time.sleep(_ANSWER_SECONDS / 10)
        heard = count_up_since(db, since)
    return heard, listeners


class Follower:
    def __init__(self, hub: "Hub") -> None:
        self._hub = hub
        self._asleep = threading.Lock()  # released to wake: much lighter than an Event
        self._asleep.acquire()
        self._heard: dict[str, str] = {}

    def wake(self, topic: str, note: str) -> None:
        self._heard[topic] = note
        with suppress(RuntimeError):  # it has been woken already
            self._asleep.release()

    def wait(self, seconds: float) -> dict[str, str] | None:
        """The latest note on each topic heard of since the last wait, or None if all is quiet.

        The topic "*" means that anything may have changed.
        """
        deaf = not self._hub.listening.is_set()
        seconds = max(min(seconds, _POLL_SECONDS) if deaf else seconds, 0)
        if not self._asleep.acquire(timeout=seconds):
            return {"*": ""} if deaf else None
        heard, self._heard = self._heard, {}
        return heard


class Hub:
    def __init__(
        self, db: Database, stall_seconds: float, *hearers: Callable[[str, str], None]
    ) -> None:
        self._db = db
        self.heartbeat = Heartbeat(db, stall_seconds)
        self._hearers = (self._answer_roll_call, *hearers)  # each gets every note, with its topic
        self._followers: dict[str, set[Follower]] = {}
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self.listening = threading.Event()

    @property
    def closed(self) -> bool:
        return self._closed.is_set()

    def start(self) -> None:
        threading.Thread(target=self._keep_listening, name="notices", daemon=True).start()
        self.listening.wait(1)

    def close(self) -> None:
        """Stop listening, and wake every follower so that it can end."""
        self._closed.set()
        self._wake_all()

    @contextmanager
    def follow(self, *topics: str) -> Iterator[Follower]:
        """Follow first and read the store second, or a change can slip in between."""
        follower = Follower(self)
        with self._lock:
            for topic in topics:
                self._followers.setdefault(topic, set()).add(follower)
        try:
            yield follower
        finally:
            with self._lock:
                for topic in set(topics):
                    self._followers[topic].discard(follower)
                    if not self._followers[topic]:
                        del self._followers[topic]

    def _keep_listening(self) -> None:
        interrupted = False
        while not self.closed:
            try:
                self._listen(interrupted)
            except Exception as error:
                if not interrupted or self.listening.is_set():
                    log.warning("Lost the subscription to Redis: %s", type(error).__name__)
            interrupted = True
            if self.listening.is_set():
                self.listening.clear()
                self._wake_all()
            self._closed.wait(_POLL_SECONDS)

    def _listen(self, interrupted: bool) -> None:
        self._db.check_format()
        # A process whose machine has failed can stay subscribed for minutes.
        lately = self._db.now() - round(1000 * SUSPENDED_SECONDS)
        if interrupted or not (_listeners(self._db) and count_up_since(self._db, lately)):
            mark_interruption(self._db)
        pool = self._db.redis.connection_pool
        # A bare connection: redis-py's PubSub reconnects in silence, which would hide a gap.
        connection: Any = pool.get_connection()
        try:
            connection.send_command("SUBSCRIBE", _channel(self._db))
            self._receive(connection)
        finally:
            with suppress(RedisError, OSError):
                connection.disconnect()
            pool.release(connection)

    def _receive(self, connection: Any) -> None:
        silent_ticks = 0
        self.heartbeat.resume()
        while not self.closed:
            self.heartbeat.tick()
            if connection.can_read(timeout=TICK_SECONDS):
                self._handle(connection.read_response(push_request=True))
                silent_ticks = 0
            elif (silent_ticks := silent_ticks + 1) == _PING_TICKS:
                connection.send_command("PING")
            elif silent_ticks == 2 * _PING_TICKS:
                raise TimeoutError

    def _handle(self, reply: Any) -> None:
        kind = reply[0] if isinstance(reply, list) else None
        if kind == b"subscribe":
            self.listening.set()
            self._wake_all()
        elif kind == b"message":
            line, _, note = reply[2].decode().partition("\n")
            topics = line.split()
            for hear in self._hearers if note else ():
                hear(topics[0], note)
            for topic in topics:
                for follower in tuple(self._followers.get(topic, ())):
                    follower.wake(topic, note)

    def _answer_roll_call(self, topic: str, note: str) -> None:
        if topic == _ROLL_CALL:
            self.heartbeat.answer(int(note))

    def _wake_all(self) -> None:
        with self._lock:
            followers = set().union(*self._followers.values())
        for follower in followers:
            follower.wake("*", "")


def _channel(db: Database) -> str:
    # Channels, unlike keys, are shared by all the numbered databases of a server.
    return db.key("notices", str(db.redis.connection_pool.connection_kwargs.get("db") or 0))


def _listeners(db: Database) -> int:
    return int(db.call("PUBSUB NUMSUB", _channel(db))[0][1])
