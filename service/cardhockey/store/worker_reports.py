"""Which workers there are, and which bots they cannot run just now. API processes ask here.

Each worker keeps a report of its own fresh, so one that has gone is soon not listened to.
"""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

import orjson

from cardhockey.store.database import Database
from cardhockey.store.due import LANES, DueSet

REPORT_MS = 6_000

# By a bot's id, why it failed to load, in words for the public. None while it is still loading.
Unloaded: TypeAlias = Mapping[str, str | None]


class Worker(NamedTuple):
    """A worker's name in the store says all this of it."""

    machine: str
    kind: str  # live, hosted or background
    release: str
    sandbox_build: str
    id: str

    @property
    def name(self) -> str:
        return orjson.dumps(tuple(self)).decode()


def workers(due: DueSet) -> list[Worker]:
    names = {name for lane in LANES for name in due.workers(lane)}
    return sorted(Worker(*orjson.loads(name)) for name in names)


def report(db: Database, worker: str, unloaded: Unloaded) -> None:
    key, now = _key(db), db.now()
    lapsed = [("HDEL", key, name) for name, (until, _) in _reports(db).items() if until <= now]
    entry = orjson.dumps([now + REPORT_MS, unloaded]).decode()
    db.write([*lapsed, ("HSET", key, worker, entry), ("PEXPIRE", key, str(REPORT_MS))])


def withdraw(db: Database, worker: str) -> None:
    db.call("HDEL", _key(db), worker)


def unloaded(db: Database) -> Unloaded:
    """The bots that no worker has loaded. One has failed once no worker is on its first try."""
    now = db.now()
    reports = [each for until, each in _reports(db).values() if until > now]
    return {
        bot: cause if all(each[bot] for each in reports) else None
        for bot, cause in (reports[0].items() if reports else ())
        if all(bot in each for each in reports)
    }


def report_sandbox(db: Database, trouble: str) -> None:
    db.write([("PSETEX", db.key("worker", "sandbox"), str(REPORT_MS), trouble)])


def sandbox_trouble(db: Database) -> str | None:
    """Why some worker cannot run uploaded bots."""
    found = db.call("GET", db.key("worker", "sandbox"))
    return found.decode() if found else None


def _reports(db: Database) -> dict[str, tuple[int, Unloaded]]:
    found = db.call("HGETALL", _key(db))
    return {worker.decode(): orjson.loads(entry) for worker, entry in found.items()}


def _key(db: Database) -> str:
    return db.key("worker", "bots")
