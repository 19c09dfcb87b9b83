"""Event streams, appended to with an expected version.

An entry is one command. Its id is `VERSION-TIME`: the stream's version after the command, and
milliseconds since 1970. Its fields are `c` (the command's id), `a` (its actor), `e` (its events).
"""

import secrets
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import orjson

from cardhockey.store.database import Database, Write
from cardhockey.store.due import DueSet, Task

RECEIPT_SECONDS = 24 * 3600


class Conflict(Exception):
    """The stream has changed since it was read, or the receipt was used. Nothing was written."""


class Record(NamedTuple):
    version: int
    at: int
    command: int
    actor: str
    payload: str

    @property
    def head(self) -> str:
        return head_of(self.version, self.at, self.command)


class Claim(NamedTuple):
    """A request's Idempotency-Key."""

    key: str  # a digest of the player and the key
    fingerprint: str  # a digest of the request


class Receipt(NamedTuple):
    """What the first request with a key did: it took stream `id` from `since` to `version`."""

    fingerprint: str
    id: str
    since: int
    version: int


def new_command_id() -> int:
    # Redis packs a number of up to 63 bits in ten bytes.
    return secrets.randbits(63)


def head_of(version: int, at: int, command: int) -> str:
    return f"{version}-{at} {command}"


class Streams:
    """The streams of one kind of thing, such as matches."""

    def __init__(self, db: Database, due: DueSet, kind: str) -> None:
        self._db = db
        self._due = due
        self._kind = kind

    def key(self, stream_id: str) -> str:
        return self._db.key(self._kind, stream_id)

    def ids(self) -> set[str]:
        return {name for name in self._db.scan(self._kind) if ":" not in name}

    def read(self, stream_id: str, start: int = 0, count: int | None = None) -> list[Record]:
        """The records that end at version `start` or later."""
        limit = () if count is None else ("COUNT", count)
        # Named in bytes, the command's reply is left as lists, which saves a dict for each entry.
        entries = self._db.call(b"XRANGE", self.key(stream_id), start, "+", *limit)
        records = []
        for entry_id, (_, command, _, actor, _, payload) in entries:
            version, at = entry_id.split(b"-")
            records.append(
                Record(int(version), int(at), int(command), actor.decode(), payload.decode())
            )
        return records

    def append(
        self,
        stream_id: str,
        head: str,
        records: Sequence[Record],
        *,
        writes: Sequence[Write] = (),
        due: Mapping[Task, int | None] | None = None,
        claim: Claim | None = None,
        dispatch: bool = True,
    ) -> None:
        """Append if the stream still ends at `head` ("" for a new stream), or raise `Conflict`.

        `writes`, the changes to the due set and the claim's receipt happen with it or not at all.
        """
        now, key, due = self._db.now(), self.key(stream_id), due or {}
        keys = [key]
        script: list[Write] = [
            ("XADD", key, f"{r.version}-{r.at}", "c", str(r.command), "a", r.actor, "e", r.payload)
            for r in records
        ]
        for task, at in due.items():
            script += self._due.writes(task, at, now)
        if claim and records:
            keys.append(self._db.key("receipt", claim.key))
            since = int(head.partition("-")[0] or 0)
            receipt = f"{claim.fingerprint} {stream_id} {since} {records[-1].version}"
            script.append(("SETEX", keys[1], str(RECEIPT_SECONDS), receipt))
        script += writes

        own = records[0].head if records else ""
        if not self._db.run("append", keys, head, own.partition(" ")[0], own, orjson.dumps(script)):
            raise Conflict
        for task, at in due.items():
            if dispatch and at is not None and at <= now:
                self._due.dispatch(task)


def find_receipt(db: Database, claim: Claim) -> Receipt | None:
    found = db.call("GET", db.key("receipt", claim.key))
    if found is None:
        return None
    fingerprint, stream_id, since, version = found.decode().split()
    return Receipt(fingerprint, stream_id, int(since), int(version))
