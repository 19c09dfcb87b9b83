"""Event streams, appended to with an expected version.

An entry is one command. Its id is `VERSION-TIME`: the stream's version after the command, and
milliseconds since 1970. Its fields are `c` (the command's id), `a` (its actor), `e` (its events).

A stream that has ended for good may be packed. Its key then holds a string: its head, a newline,
and whatever its repository makes of its commits. Keeping the key means that its id stays taken.

A command's id has 63 bits. A restore can reuse a version, so an append compares the id too. The
actor is a seat's number for a move, a player's id for anything else, or nothing for the service.
"""

from collections.abc import Sequence
from itertools import compress
from types import MappingProxyType
from typing import Final, NamedTuple

import orjson
from redis import ResponseError

from cardhockey.commits import Claim, head_of
from cardhockey.paging import batches
from cardhockey.store.database import Database, ScriptCall, Write, is_wrong_type, pattern_of
from cardhockey.store.due import Due, DueSet

RECEIPT_SECONDS = 24 * 3600
RECEIPT_BYTES = 300
_ENTRY_BYTES = 100
PACKED: Final = "packed"
_KEYS_AT_ONCE = 500


class Conflict(Exception):
    """The stream has changed since it was read, or the receipt was used. Nothing was written."""


class EncodedCommit(NamedTuple):
    version: int
    at: int
    command: int
    actor: str
    payload: str

    @property
    def head(self) -> str:
        return head_of(self.version, self.at, self.command)


class Posting(NamedTuple):
    """A line for the end of a feed, in the order that the append script reads."""

    account: str  # a key: if it has gone, nothing is written
    feed: str
    text: str
    first_kept: str  # an index from the end
    topic: str


class Append(NamedTuple):
    """Commits, and all that must happen with them or not at all."""

    stream_id: str
    head: str  # where the stream must end, or "" for a new one
    commits: Sequence[EncodedCommit]
    writes: Sequence[Write] = ()
    due: Due = MappingProxyType({})
    claim: Claim | None = None
    packed: bytes = b""  # the whole stream, with these commits, to be stored in its place
    postings: Sequence[Posting] = ()
    afresh: bool = False  # the commits take the place of all that the stream holds

    @property
    def size(self) -> int:
        """About how many bytes of Redis's memory it takes, apart from its `writes`."""
        entries = sum(len(commit.payload.encode()) + _ENTRY_BYTES for commit in self.commits)
        return max(entries, len(self.packed)) + (RECEIPT_BYTES if self.claim else 0)


class Receipt(NamedTuple):
    """What the first request with a key did: it took stream `id` from `since` to `version`."""

    fingerprint: str
    id: str
    since: int
    version: int


class Streams:
    """The streams of one kind of aggregate."""

    def __init__(self, db: Database, due: DueSet, kind: str) -> None:
        self._db = db
        self._due = due
        self._kind = kind

    def key(self, stream_id: str) -> str:
        return self._db.key(self._kind, stream_id)

    def ids(self) -> set[str]:
        return {name for name in self._db.scan(self._kind) if ":" not in name}

    def unpacked_ids(self, cursor: int) -> tuple[int, list[str]]:
        """One step of a search for streams that are not packed. It begins and ends at cursor 0."""
        start = self.key("")
        search = ("MATCH", pattern_of(start), "COUNT", 1000, "TYPE", "stream")
        cursor, keys = self._db.call("SCAN", cursor, *search)
        return cursor, [key.decode().removeprefix(start) for key in keys]

    def read(
        self, stream_id: str, start: int = 0, count: int | None = None
    ) -> list[EncodedCommit] | bytes:
        """The commits that end at version `start` or later, or else the whole stream, packed."""
        limit = () if count is None else ("COUNT", count)
        try:
            # Named in bytes, the command's reply is left as lists, which saves a dict an entry.
            entries = self._db.call(b"XRANGE", self.key(stream_id), start, "+", *limit)
        except ResponseError as error:
            if not is_wrong_type(error):
                raise
            return self._db.call("GET", self.key(stream_id)) or []
        commits = []
        for entry_id, (_, command, _, actor, _, payload) in entries:
            version, at = entry_id.split(b"-")
            commits.append(
                EncodedCommit(int(version), int(at), int(command), actor.decode(), payload.decode())
            )
        return commits

    def head(self, stream_id: str) -> str:
        """Where a stream that is not packed ends, or "" if there is none."""
        return str(self._db.run("head", [self.key(stream_id)]).decode())

    def packed(self, stream_ids: Sequence[str]) -> list[bytes | None]:
        """Each stream's packed form, if that is how it is stored."""
        return list(self._db.call("MGET", *map(self.key, stream_ids)))

    def last_of(self, stream_ids: Sequence[str]) -> list[str | None]:
        """The payload of each stream's last commit, or `PACKED`."""
        parts = batches(map(self.key, stream_ids), _KEYS_AT_ONCE)
        found = (payload for keys in parts for payload in self._db.run("last_of", keys, PACKED))
        return [payload.decode() or None for payload in found]

    def receipt(self, claim: Claim) -> Receipt | None:
        found = self._db.call("GET", self._db.key("receipt", claim.key))
        if found is None:
            return None
        fingerprint, stream_id, since, version = found.decode().split()
        return Receipt(fingerprint, stream_id, int(since), int(version))

    def append(self, append: Append, *, dispatch: bool = True) -> None:
        """Raises `Conflict` if the stream does not end at `append.head`."""
        keys, args = self._call_for(append)
        if not self._db.run("append", keys, *args):
            raise Conflict
        if dispatch:
            self.dispatch(append.due)

    def append_each(self, appends: Sequence[Append]) -> list[bool]:
        """Make several appends at the cost of one. Says of each whether it met no conflict."""
        made = self._db.run_each("append", map(self._call_for, appends))
        for append in compress(appends, made):
            self.dispatch(append.due)
        return list(map(bool, made))

    def dispatch(self, due: Due) -> None:
        for task, at in due.items():
            if at is not None and at <= self._db.now():
                self._due.dispatch(task)

    def _call_for(self, append: Append) -> ScriptCall:
        self._db.check_format()
        stream_id, head, commits, writes, due, claim, packed, postings, afresh = append
        keys = [key := self.key(stream_id)]
        script: list[Write] = [("DEL", key)] if afresh else []
        script += [
            ("XADD", key, f"{version}-{at}", "c", str(command), "a", actor, "e", payload)
            for version, at, command, actor, payload in (() if packed else commits)
        ]
        for task, at in due.items():
            script += self._due.writes(task, at, self._db.now())
        if claim and commits:
            keys.append(self._db.key("receipt", claim.key))
            since = int(head.partition("-")[0] or 0)
            receipt = f"{claim.fingerprint} {stream_id} {since} {commits[-1].version}"
            script.append(("SETEX", keys[1], str(RECEIPT_SECONDS), receipt))
        script += writes
        args = head, commits[-1].head if commits else "", orjson.dumps(script), packed
        return keys, (*args, orjson.dumps(postings, default=list)) if postings else args
