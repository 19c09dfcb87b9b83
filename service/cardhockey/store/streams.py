"""Event streams, appended to with an expected version.

An entry is one command. Its id is `VERSION-TIME`: the stream's version after the command, and
milliseconds since 1970. Its fields are `c` (the command's id), `a` (its actor), `e` (its events).

A stream that has ended for good may be packed. Its key then holds a string: its head, a newline,
and whatever its repository makes of its commits. Keeping the key means that its id stays taken.

A command's id has 63 bits. A restore can reuse a version, so an append compares the id too. The
actor is a seat's number for a move, a player's id for anything else, or nothing for the service.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import compress
from types import MappingProxyType
from typing import Any, Final, NamedTuple

import orjson
from redis import RedisError, ResponseError

from cardhockey.commits import Claim, head_of
from cardhockey.news import News
from cardhockey.paging import batches
from cardhockey.store.database import Database, Write, is_wrong_type, pattern_of
from cardhockey.store.due import Due, DueSet
from cardhockey.store.pubsub import Hub
from cardhockey.store.troubles import NO_DISK, NO_MEMORY, trouble_of

RECEIPT_SECONDS = 24 * 3600
RECEIPT_BYTES = 300
_ENTRY_BYTES = 100
PACKED: Final = "packed"
_KEYS_AT_ONCE = 500
_LONGEST_NOTED = 8_192  # the followers of a larger commit read it from the stream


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
    topics: Sequence[str] = ()  # who is woken, apart from the stream's own followers
    news: News | None = None  # of what the commits lead to, for those followers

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

    def __init__(self, db: Database, due: DueSet, hub: Hub, kind: str) -> None:
        self._db = db
        self._due = due
        self._hub = hub
        self._kind = kind

    def key(self, stream_id: str) -> str:
        return self._db.key(self._kind, stream_id)

    def topic(self, stream_id: str) -> str:
        return f"{self._kind}:{stream_id}"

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
        return list(map(_commit_of, entries))

    def tails(self, starts: Mapping[str, int]) -> Iterator[list[EncodedCommit]]:
        """As `read` of each of these ids from its start, but a packed stream gives nothing."""
        for ids in batches(starts, _KEYS_AT_ONCE):
            found = self._db.run("tails", list(map(self.key, ids)), *map(starts.__getitem__, ids))
            yield from (list(map(_commit_of, entries)) for entries in found)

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

    def append(self, append: Append) -> None:
        """Raises `Conflict` if the stream does not end at `append.head`."""
        if not self.append_each([append])[0]:
            raise Conflict

    def append_each(self, appends: Sequence[Append]) -> list[bool]:
        """Make several appends at the cost of one. Says of each whether it met no conflict."""
        if not appends:
            return []
        self._db.check_format()
        if any(each.commits and not each.head for each in appends):
            self._db.require_room()
        files: list[bytes] = []
        listed = orjson.dumps([self._for_script(each, files) for each in appends], default=list)
        try:
            made = self._db.run("append", (), listed, self._hub.mark, *files, alone=True)
        except RedisError as error:
            if trouble_of(error) not in (NO_MEMORY, NO_DISK):  # which refuse the first write
                self._hub.start_afresh()
            raise
        for append in compress(appends, made):
            if append.head and append.news:
                self._hub.tell(self.topic(append.stream_id), append.news)
            for topic in append.topics:
                self._hub.tell(topic, News(append.stream_id))
        return list(map(bool, made))

    def dispatch(self, due: Due) -> None:
        for task, at in due.items():
            if at is not None and at <= self._db.now():
                self._due.dispatch(task)

    def _for_script(self, append: Append, files: list[bytes]) -> tuple[object, ...]:
        """JSON cannot hold a packed stream, so that is added to `files`."""
        stream_id, head, commits, writes, due, claim, packed, postings, afresh, _, _ = append
        key, receipt_key = self.key(stream_id), ""
        script: list[Write] = [("DEL", key)] if afresh else []
        if packed:
            files.append(packed)
        else:
            for version, at, command, actor, payload in commits:
                fields = "c", str(command), "a", actor, "e", payload
                script.append(("XADD", key, f"{version}-{at}", *fields))
        for task, due_at in due.items():
            script += self._due.writes(task, due_at, self._db.now())
        if claim and commits:
            receipt_key = self._db.key("receipt", claim.key)
            since = int(head.partition("-")[0] or 0)
            receipt = f"{claim.fingerprint} {stream_id} {since} {commits[-1].version}"
            script.append(("SETEX", receipt_key, str(RECEIPT_SECONDS), receipt))
        script += writes
        own_head, place = commits[-1].head if commits else "", 2 + len(files) if packed else 0
        return key, head, own_head, receipt_key, place, script, postings, self._notes(append)

    def _notes(self, append: Append) -> list[tuple[str, str]]:
        """Each channel, and its `Note`."""
        id_, prefix, mark = append.stream_id, self._hub.prefix, self._hub.mark
        plain = orjson.dumps((mark, id_)).decode()
        notes = [(prefix + topic, plain) for topic in append.topics]
        if append.head and append.news:
            last = append.commits[-1]
            if len(last.payload) <= _LONGEST_NOTED and not self._db.publishes_early:
                plain = orjson.dumps((mark, id_, append.head, tuple(last))).decode()
            notes.append((prefix + self.topic(id_), plain))
        return notes


def _commit_of(entry: Any) -> EncodedCommit:
    entry_id, (_, command, _, actor, _, payload) = entry
    version, at = entry_id.split(b"-")
    return EncodedCommit(int(version), int(at), int(command), actor.decode(), payload.decode())
