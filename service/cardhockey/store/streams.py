"""Event streams, appended to with an expected version.

An entry is one command. Its id is `VERSION-TIME`: the stream's version after the command, and
milliseconds since 1970. Its fields are `c` (the command's id), `a` (its actor), `e` (its events).
"""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import orjson

from cardhockey.store.database import Database, ScriptCall, Write
from cardhockey.store.due import Due, DueSet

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


class Append(NamedTuple):
    """The arguments of `Streams.append`."""

    stream_id: str
    head: str
    records: Sequence[Record]
    writes: Sequence[Write]
    due: Due
    claim: Claim | None = None


class Receipt(NamedTuple):
    """What the first request with a key did: it took stream `id` from `since` to `version`."""

    fingerprint: str
    id: str
    since: int
    version: int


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
            fields = int(version), int(at), int(command), actor.decode(), payload.decode()
            records.append(Record(*fields))
        return records

    def append(
        self,
        stream_id: str,
        head: str,
        records: Sequence[Record],
        *,
        writes: Sequence[Write] = (),
        due: Due | None = None,
        claim: Claim | None = None,
        dispatch: bool = True,
    ) -> None:
        """Append if the stream still ends at `head` ("" for a new stream), or raise `Conflict`.

        `writes`, the changes to the due set and the claim's receipt happen with it or not at all.
        """
        append = Append(stream_id, head, records, writes, due or {}, claim)
        now = self._db.now()
        keys, args = self._call_for(append, now)
        if not self._db.run("append", keys, *args):
            raise Conflict
        if dispatch:
            self._dispatch(append, now)

    def append_each(self, appends: Sequence[Append]) -> list[bool]:
        """Make several appends at the cost of one. Says of each whether it met no conflict."""
        now = self._db.now()
        made = self._db.run_each("append", (self._call_for(each, now) for each in appends))
        for append in compress(appends, made):
            self._dispatch(append, now)
        return list(map(bool, made))

    def _call_for(self, append: Append, now: int) -> ScriptCall:
        stream_id, head, records, writes, due, claim = append
        key = self.key(stream_id)
        keys = [key]
        script: list[Write] = [
            ("XADD", key, f"{version}-{at}", "c", str(command), "a", actor, "e", payload)
            for version, at, command, actor, payload in records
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
        return keys, (head, own.partition(" ")[0], own, orjson.dumps(script))

    def _dispatch(self, append: Append, now: int) -> None:
        for task, at in append.due.items():
            if at is not None and at <= now:
                self._due.dispatch(task)


def find_receipt(db: Database, claim: Claim) -> Receipt | None:
    found = db.call("GET", db.key("receipt", claim.key))
    if found is None:
        return None
    fingerprint, stream_id, since, version = found.decode().split()
    return Receipt(fingerprint, stream_id, int(since), int(version))
