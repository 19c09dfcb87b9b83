"""Waking the requests that follow something, such as a match or an account's turns.

Each such topic is a channel in Redis. An API process has one connection for them, on which it
subscribes to the topics that its own clients follow.

A note is only a hint to look at the store again, so a lost one loses nothing. A topic's followers
are also woken when its subscription begins, and twice a second while there is no connection. A note
on a stream's topic carries the new entry, which the process folds into its cache.

A process tells its own followers of its own appends. With each channel it subscribes to a twin that
ends in its own mark, so the append script can count the other listeners, and often publish nothing.

The topics are a match, a tournament, an account, its feed, its turns, its new matches, and the
revocation of a token. Every process also hears two more: changes to accounts, and the roll call.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import takewhile
from typing import Any, NamedTuple, Protocol

import orjson
import redis

from cardhockey.ids import new_id
from cardhockey.news import News, Wake
from cardhockey.store.database import Database, Write

log = logging.getLogger(__name__)

ACCOUNTS = "accounts"  # the topic on which any change to an account is announced
LINGER_MS = 5_000  # a topic outlasts its last follower, since one long poll follows another
TICK_SECONDS = 0.1
_PING_TICKS = round(2 / TICK_SECONDS)
_POLL_SECONDS = 0.5  # while there is no connection


class Note(NamedTuple):
    """What is published, as a JSON list."""

    sender: str = ""  # its mark, if it has told its own followers
    about: str = ""
    previous: str = ""  # the head that `entry` follows
    entry: Any = None  # the fields of an `EncodedCommit`


def publication(db: Database, topic: str, about: str = "") -> Write:
    """The command that wakes this topic's followers."""
    return ("PUBLISH", _channel(db, topic), orjson.dumps(tuple(Note(about=about))).decode())


def count_listeners(db: Database, topic: str) -> int:
    """How many processes are subscribed to it."""
    return int(db.call("PUBSUB NUMSUB", _channel(db, topic))[0][1])


class Pulse(Protocol):
    """What rides on a hub's connection, to tell other processes that this one is up."""

    topic: str  # which is always subscribed to

    def connecting(self, interrupted: bool) -> None: ...
    def connected(self) -> None: ...
    def tick(self) -> None: ...
    def hear(self, topic: str, news: News) -> None: ...


class Hub:
    def __init__(self, db: Database, heartbeat: Pulse, *on_accounts: Wake) -> None:
        self._db = db
        self.heartbeat = heartbeat
        self.mark = _new_mark()
        # By kind of stream: the news in a note, if it follows on from the cache.
        self.folds: dict[str, Callable[[Note], News | None]] = {}
        self._standing = {heartbeat.topic: (heartbeat.hear,), ACCOUNTS: on_accounts}
        self._followers: dict[str, set[Wake]] = {}  # by every topic that is subscribed to
        self._unfollowed: dict[str, int] = {}  # since when, oldest first
        self._connection: Any = None
        self.prefix = _channel(db, "")  # of a topic's channel
        self._lock = threading.Lock()
        self._telling = threading.Lock()
        self.closed = False
        self.listening = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._keep_listening, name="notices", daemon=True).start()
        self.listening.wait(1)

    def close(self) -> None:
        """Stop listening, and wake every follower so that it can end."""
        self.closed = True
        self._wake_all()

    def add(self, wake: Wake, *topics: str) -> None:
        """Follow first and read the store second, or a change can slip in between."""
        with self._lock:
            new = [topic for topic in topics if topic not in self._followers]
            for topic in topics:
                self._followers.setdefault(topic, set()).add(wake)
                self._unfollowed.pop(topic, None)
            if new:
                self._send("SUBSCRIBE", *self._with_twins(new))

    def remove(self, wake: Wake, *topics: str) -> None:
        with self._lock:
            for topic in topics:
                if wake in (followers := self._followers.get(topic, set())):
                    followers.remove(wake)
                    if not followers:
                        self._unfollowed[topic] = self._db.now()

    def tell(self, topic: str, news: News) -> None:
        """Wake this process's followers. No two calls of them overlap."""
        if followers := self._followers.get(topic):
            with self._telling:
                for wake in tuple(followers):
                    wake(topic, news)

    def start_afresh(self) -> None:
        """After an append of unknown fate, which may even be still to come, and tell nobody here.

        Under a new mark it is heard like another process's, unless a new subscription finds it.
        """
        with self._lock:
            self._connection = None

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
            time.sleep(_POLL_SECONDS)

    def _listen(self, interrupted: bool) -> None:
        self._db.check_format()
        self.heartbeat.connecting(interrupted)
        pool = self._db.redis.connection_pool
        # A bare connection: redis-py's PubSub reconnects in silence, which would hide a gap.
        connection: Any = pool.get_connection()
        try:
            with self._lock:
                self._connection, self.mark = connection, _new_mark()
                topics = self._with_twins(self._followers)
                self._send("SUBSCRIBE", *topics, ACCOUNTS, self.heartbeat.topic)
            self._receive(connection)
        finally:
            with self._lock, suppress(redis.RedisError, OSError):
                self._connection = None
                connection.disconnect()
            pool.release(connection)

    def _receive(self, connection: Any) -> None:
        silent_ticks, next_tick = 0, 0.0
        self.heartbeat.connected()
        while not self.closed:
            if (now := time.monotonic()) >= next_tick:
                next_tick = now + TICK_SECONDS / 10  # and not for each of many notes
                self.heartbeat.tick()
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
                self._connection.send_command(command, *(self.prefix + each for each in topics))
            except redis.RedisError:
                self._connection = None  # or its next use would reconnect in silence

    def _with_twins(self, topics: Iterable[str]) -> list[str]:
        return [name for topic in topics for name in (topic, topic + self.mark)]

    def _handle(self, reply: Any) -> None:
        if not isinstance(reply, list) or reply[0] not in (b"message", b"subscribe"):
            return
        topic = reply[1].decode().removeprefix(self.prefix)
        if reply[0] == b"subscribe":
            if topic == self.heartbeat.topic:
                self.listening.set()
            self.tell(topic, News())
        elif (note := Note(*orjson.loads(reply[2]))).sender != self.mark:
            for hear in self._standing.get(topic, ()):
                hear(topic, News(note.about))
            news = note.entry and self.folds[topic.partition(":")[0]](note)
            self.tell(topic, news or News(note.about))

    def _drop_unfollowed(self) -> None:
        with self._lock:
            since, before = self._unfollowed, self._db.now() - LINGER_MS
            if topics := list(takewhile(lambda topic: since[topic] <= before, since)):
                for topic in topics:
                    del since[topic], self._followers[topic]
                self._send("UNSUBSCRIBE", *self._with_twins(topics))

    def _wake_all(self) -> None:
        for topic in tuple(self._followers):
            self.tell(topic, News())


def _new_mark() -> str:
    return f"@{new_id()}"


def _channel(db: Database, topic: str) -> str:
    # Channels, unlike keys, are shared by all the numbered databases of a server.
    number = db.redis.connection_pool.connection_kwargs.get("db") or 0
    return db.key("notices", str(number), topic)
