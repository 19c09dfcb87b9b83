"""Waking the requests that follow something, such as a match or an account's turns.

Each such topic is a channel in Redis. An API process has one connection for notices, on which it
subscribes to the topics that its own clients follow.

A notice is only a hint to look at the store again, so a lost one loses nothing. A topic's followers
are also woken when its subscription begins, and again and again while there is no connection.

The topics are a match, a tournament, an account's feed, its turns, its new matches, and the
revocation of a token. A subscription outlasts its last follower by 5 seconds, because one long poll
follows another. Every process also hears two topics that carry no moves: changes to accounts, and
the roll call. While the connection is down, followers are woken twice a second.

A match's notice carries the new entry. The process folds it into its cache, and wakes the followers
of that match.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from typing import Any, Protocol, TypeAlias

import redis

from cardhockey.store.database import Database, Write

log = logging.getLogger(__name__)

# Called with a topic and a note, which is "" if anything may have changed. It must not block.
Hearer: TypeAlias = Callable[[str, str], None]

ACCOUNTS = "accounts"  # the topic on which any change to an account is announced
LINGER_MS = 5_000  # a topic outlasts its last follower, since one long poll follows another
TICK_SECONDS = 0.1
_PING_TICKS = round(2 / TICK_SECONDS)
_POLL_SECONDS = 0.5  # while there is no connection


def publication(db: Database, topic: str, note: str = "") -> Write:
    """The command that wakes this topic's followers."""
    return ("PUBLISH", _channel(db, topic), note)


def count_listeners(db: Database, topic: str) -> int:
    """How many processes are subscribed to it."""
    return int(db.call("PUBSUB NUMSUB", _channel(db, topic))[0][1])


class Pulse(Protocol):
    """What rides on a hub's connection, to tell other processes that this one is up."""

    topic: str  # which is always subscribed to

    def connecting(self, interrupted: bool) -> None: ...
    def connected(self) -> None: ...
    def tick(self) -> None: ...
    def hear(self, topic: str, note: str) -> None: ...


class Follower:
    """A request that sleeps until it hears of something."""

    def __init__(self) -> None:
        self._asleep = threading.Lock()  # released to wake: much lighter than an Event
        self._asleep.acquire()
        self._heard: dict[str, str] = {}

    def wake(self, topic: str, note: str) -> None:
        self._heard[topic] = note
        with suppress(RuntimeError):  # it has been woken already
            self._asleep.release()

    def wait(self, seconds: float) -> dict[str, str] | None:
        """The latest note on each topic heard of since the last wait, or None if all is quiet."""
        if not self._asleep.acquire(timeout=max(seconds, 0)):
            return None
        heard, self._heard = self._heard, {}
        return heard


class Hub:
    def __init__(self, db: Database, heartbeat: Pulse, *hearers: Hearer) -> None:
        self._db = db
        self.heartbeat = heartbeat
        self._hearers = (heartbeat.hear, *hearers)  # each gets every note that comes
        self._followers: dict[str, set[Hearer]] = {}  # by every topic that is subscribed to
        self._unfollowed: dict[str, int] = {}  # since when, oldest first
        self._connection: Any = None
        self._prefix = _channel(db, "")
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
        follower = Follower()
        self.add(follower.wake, *topics)
        try:
            yield follower
        finally:
            self.remove(follower.wake, *topics)

    def add(self, wake: Hearer, *topics: str) -> None:
        """As `follow`, for a follower that is called and does not sleep."""
        with self._lock:
            new = [topic for topic in topics if topic not in self._followers]
            for topic in topics:
                self._followers.setdefault(topic, set()).add(wake)
                self._unfollowed.pop(topic, None)
            if new:
                self._send("SUBSCRIBE", *new)

    def remove(self, wake: Hearer, *topics: str) -> None:
        with self._lock:
            for topic in topics:
                if wake in (followers := self._followers.get(topic, set())):
                    followers.remove(wake)
                    if not followers:
                        self._unfollowed[topic] = self._db.now()

    def _keep_listening(self) -> None:
        interrupted = False
        while not self.closed:
            try:
                self._listen(interrupted)
            except Exception as error:
                if not interrupted or self.listening.is_set():
                    log.warning("Lost the subscription to Redis: %s", type(error).__name__)
            interrupted = True
            self.listening.clear()
            self._drop_unfollowed()
            self._wake_all()
            self._closed.wait(_POLL_SECONDS)

    def _listen(self, interrupted: bool) -> None:
        self._db.check_format()
        self.heartbeat.connecting(interrupted)
        pool = self._db.redis.connection_pool
        # A bare connection: redis-py's PubSub reconnects in silence, which would hide a gap.
        connection: Any = pool.get_connection()
        try:
            with self._lock:
                self._connection = connection
                self._send("SUBSCRIBE", *self._followers, ACCOUNTS, self.heartbeat.topic)
            self._receive(connection)
        finally:
            with self._lock, suppress(redis.RedisError, OSError):
                self._connection = None
                connection.disconnect()
            pool.release(connection)

    def _receive(self, connection: Any) -> None:
        silent_ticks = 0
        self.heartbeat.connected()
        while not self.closed:
            self.heartbeat.tick()
            if self._unfollowed:
                self._drop_unfollowed()
            if self._connection is None:
                raise redis.ConnectionError
            if connection.can_read(timeout=TICK_SECONDS):
                self._handle(connection.read_response(push_request=True))
                silent_ticks = 0
            elif (silent_ticks := silent_ticks + 1) == _PING_TICKS:
                with self._lock:
                    self._send("PING")
            elif silent_ticks == 2 * _PING_TICKS:
                raise TimeoutError

    def _send(self, command: str, *topics: str) -> None:
        """With the lock held. The listener finds out if it fails."""
        if self._connection:
            try:
                self._connection.send_command(command, *(self._prefix + each for each in topics))
            except redis.RedisError:
                self._connection = None  # or its next use would reconnect in silence

    def _handle(self, reply: Any) -> None:
        if not isinstance(reply, list) or reply[0] not in (b"message", b"subscribe"):
            return
        topic = reply[1].decode().removeprefix(self._prefix)
        note = reply[2].decode() if reply[0] == b"message" else ""
        if note:
            for hear in self._hearers:
                hear(topic, note)
        elif topic == self.heartbeat.topic:
            self.listening.set()
        for wake in tuple(self._followers.get(topic, ())):
            wake(topic, note)

    def _drop_unfollowed(self) -> None:
        with self._lock:
            since, before = self._unfollowed, self._db.now() - LINGER_MS
            if topics := list(takewhile(lambda topic: since[topic] <= before, since)):
                for topic in topics:
                    del since[topic], self._followers[topic]
                self._send("UNSUBSCRIBE", *topics)

    def _wake_all(self) -> None:
        with self._lock:
            everyone = [(wake, topic) for topic, each in self._followers.items() for wake in each]
        for wake, topic in everyone:
            wake(topic, "")


def _channel(db: Database, topic: str) -> str:
    # Channels, unlike keys, are shared by all the numbered databases of a server.
    number = db.redis.connection_pool.connection_kwargs.get("db") or 0
    return db.key("notices", str(number), topic)
