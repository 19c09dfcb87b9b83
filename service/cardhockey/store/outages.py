"""The times when players could not move, because the API was down or stalled.

Each API process notes every second that it is up. So whoever finds that there was an interruption
knows when it began.
"""

import time

from redis import ResponseError

from cardhockey.commits import Outage
from cardhockey.ids import new_id
from cardhockey.store.database import Database

TICK_SECONDS = 0.1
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


def count_up_since(db: Database, at: int) -> int:
    """How many API processes have been up, and have reported their stalls, since this time."""
    return int(db.call("ZCOUNT", db.key("last-up"), at, "+inf"))


class Heartbeat:
    """It shares its API process's event loop with the requests, so it is late when they are."""

    def __init__(self, db: Database, stall_seconds: float) -> None:
        self._db = db
        self._stall_seconds = stall_seconds or SUSPENDED_SECONDS
        self._process = new_id()
        self._ticked = self._beaten = time.time()
        self._stalled_since: int | None = None

    def resume(self) -> None:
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

    def answer(self, asked_at: int) -> None:
        """A roll call that has waited long shows that moves have waited as long."""
        self.tick()
        self.beat(asked_at if self._db.now() - asked_at > 1000 * self._stall_seconds else None)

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
