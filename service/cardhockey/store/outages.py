"""The times when players could not move, because the API was down or stalled.

Each API process notes every second that it is up. So whoever finds that there was an interruption
knows when it began. A roll call asks them all to say so at once.

With no subscriber to the roll call's channel, no API process is up, and deadlines wait. The first
process to subscribe records an outage from the last note until now, as does any process that has
lost Redis or been suspended. When a deadline comes, the worker first gives back what outages took
from that turn.

An API process whose event loop pauses for more than a quarter of a second records that too. It can
do so only once the pause is over, so before a worker enforces a deadline, it asks every API process
to answer the roll call. It waits up to 30 seconds for them all.
"""

import time

from redis import ResponseError

from cardhockey.commits import Outage
from cardhockey.ids import new_id
from cardhockey.news import News
from cardhockey.store.database import Database
from cardhockey.store.pubsub import TICK_SECONDS, count_listeners, publication

_ROLL_CALL = "roll-call"  # the topic that every API process hears
_ANSWER_SECONDS = 0.05
_BEAT_SECONDS = 1.0
SUSPENDED_SECONDS = 5.0
_KEPT = 1_000


def mark_interruption(db: Database, since: int | None = None) -> None:
    """Record that players could not move until now. By default, since the last heartbeat."""
    now = db.now()
    if since is not None and now - since < 1000 * SUSPENDED_SECONDS:
        # Kept apart, because they may be many, and they disconnect nobody.
        stalls = db.key("stalls")
        oldest = ("ZREMRANGEBYRANK", stalls, "0", str(-_KEPT - 1))
        db.write([("ZADD", stalls, str(now), f"{since} {now}"), oldest])
    else:
        keys = [db.key(name) for name in ("outages", "last-up", "up-since")]
        db.run("outage", keys, now, _KEPT, "" if since is None else since)


def outages_since(db: Database, at: int) -> list[Outage]:
    """Those that ended after this time, stalls included."""
    return [
        Outage(*map(int, each.split()))
        for kind in ("outages", "stalls")
        for each in db.call("ZRANGEBYSCORE", db.key(kind), f"({at}", "+inf")
    ]


def up_since(db: Database) -> int | None:
    """Since when players have been able to move, or None if no API process is there."""
    if not count_listeners(db, _ROLL_CALL):
        return None
    return int(db.call("GET", db.key("up-since")) or 0)


def call_roll(db: Database, since: int, *, wait: bool) -> tuple[int, int]:
    """How many API processes have been heard from since this time, and how many there are.

    Any others are asked. One that is stalled cannot say so, and a move that was sent in time may be
    waiting for it.
    """
    listeners, ends = count_listeners(db, _ROLL_CALL), time.monotonic() + _ANSWER_SECONDS * wait
    if (heard := _count_up_since(db, since)) < listeners:
        db.call(*publication(db, _ROLL_CALL, str(db.now())))
    while heard < listeners and time.monotonic() < ends:
        time.sleep(_ANSWER_SECONDS / 10)
        heard = _count_up_since(db, since)
    return heard, listeners


def _count_up_since(db: Database, at: int) -> int:
    """How many API processes have been up, and have reported their stalls, since this time."""
    return int(db.call("ZCOUNT", db.key("last-up"), at, "+inf"))


class Heartbeat:
    """It shares its API process's event loop with the requests, so it is late when they are."""

    topic = _ROLL_CALL

    def __init__(self, db: Database, stall_seconds: float) -> None:
        self._db = db
        self._stall_seconds = stall_seconds or SUSPENDED_SECONDS
        self._process = new_id()
        self._ticked = self._beaten = time.time()
        self._stalled_since: int | None = None

    def connecting(self, interrupted: bool) -> None:
        """Record an outage, unless this is a new process and another has been up meanwhile."""
        db = self._db
        # A process whose machine has failed can stay subscribed for minutes.
        lately = db.now() - round(1000 * SUSPENDED_SECONDS)
        if interrupted or not (count_listeners(db, _ROLL_CALL) and _count_up_since(db, lately)):
            mark_interruption(db)

    def connected(self) -> None:
        """Start afresh, after an interruption that has been recorded."""
        self._ticked, self._stalled_since = time.time(), None

    def tick(self) -> None:
        """Call this at least every `TICK_SECONDS`."""
        now, before = time.time(), self._ticked
        self._ticked = now
        if now - before > TICK_SECONDS + self._stall_seconds:
            self.beat(self._db.now() - round(1000 * (now - before)))
        elif now - self._beaten > _BEAT_SECONDS:
            self.beat()

    def hear(self, topic: str, news: News) -> None:
        """Answer a roll call. One that has waited long shows that moves have waited as long."""
        self.tick()
        waited_ms = self._db.now() - (asked_at := int(news.about))
        self.beat(asked_at if waited_ms > 1000 * self._stall_seconds else None)

    def beat(self, stalled_since: int | None = None) -> None:
        db, self._beaten = self._db, time.time()
        self._stalled_since = self._stalled_since or stalled_since
        key, now = db.key("last-up"), db.now()
        try:
            if self._stalled_since:
                mark_interruption(db, self._stalled_since)
            others_gone = ("ZREMRANGEBYSCORE", key, "-inf", str(now - 60_000))
            db.write([("ZADD", key, str(now), self._process), others_gone])
        except ResponseError:  # a Redis that is full refuses moves as well
            self._stalled_since = self._stalled_since or now
        else:
            self._stalled_since = None
