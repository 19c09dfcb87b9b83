"""The times when players could not move.

An API process notes every second that it is up. So whoever finds that there was an interruption
knows when it began.
"""

from cardhockey.matches.clocks import Outage
from cardhockey.store.database import Database

_KEPT = 1_000


def mark_up(db: Database) -> None:
    db.call("SET", db.key("last-up"), db.now())


def mark_interruption(db: Database) -> None:
    """Record that players could not move until now."""
    db.run("outage", [db.key(name) for name in ("outages", "last-up", "up-since")], db.now(), _KEPT)


def outages_since(db: Database, at: int) -> list[Outage]:
    """Those that ended after this time."""
    found = db.call("ZRANGEBYSCORE", db.key("outages"), f"({at}", "+inf")
    return [Outage(*map(int, each.split())) for each in found]
