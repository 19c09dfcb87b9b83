"""Matches in Redis: a stream each, with the lists and notices that go with an append."""

from collections import OrderedDict
from collections.abc import Sequence
from threading import Lock

from cardhockey.commits import Commit
from cardhockey.engine import Event
from cardhockey.ids import ID
from cardhockey.matches.history import History
from cardhockey.matches.summaries import Summary, awaited_players, list_name
from cardhockey.store import codec
from cardhockey.store.database import Database, Write
from cardhockey.store.due import LANES, Due, DueSet, Task
from cardhockey.store.lists import Lists
from cardhockey.store.notices import notice
from cardhockey.store.streams import Append, Claim, Record, Streams

CACHED_MATCHES = 1024


class Matches:
    """The cache holds folded prefixes. It is never the truth: each use checks it against Redis."""

    def __init__(self, db: Database, due: DueSet, lists: Lists) -> None:
        self._db = db
        self._lists = lists
        self.streams = Streams(db, due, "match")
        self._cache: OrderedDict[str, History] = OrderedDict()
        self._lock = Lock()

    def load(self, match_id: str, *, keep: bool = True) -> History | None:
        """The match as Redis has it now. A bulk reader passes `keep=False` to spare the cache."""
        if not ID.fullmatch(match_id):
            return None
        known = self._cache.get(match_id)
        records = self.streams.read(match_id, known.version if known else 0)
        if known and records and records[0].head == known.head:
            del records[0]
        elif known:  # the match was removed, or a restore gave it another past
            with self._lock:
                self._cache.pop(match_id, None)
            known, records = None, self.streams.read(match_id)
        history = History.of(match_id, map(_commit, records), known) if records else known
        if history and keep:
            self._keep(history)
        return history

    def peek(self, match_id: str) -> History | None:
        """What this process last knew. It is good only as the base of an append, which checks."""
        return self._cache.get(match_id)

    def noticed(self, match_id: str, note: str) -> History | None:
        """The cached match, if it is the very one that a notice announces."""
        known = self._cache.get(match_id)
        return known if known and note.startswith(known.head + "\t") else None

    def hear(self, topic: str, note: str) -> None:
        """Fold another process's append into the cache, if it follows on."""
        kind, _, match_id = topic.partition(":")
        known = self._cache.get(match_id) if kind == "match" else None
        if known is None:
            return
        head, previous, actor, payload = note.split("\t")
        if previous == known.head:
            version, at, command = map(int, head.replace("-", " ").split())
            commit = Commit(version, at, command, actor, codec.decode(payload))
            self._keep(History.of(match_id, [commit], known))

    def append(
        self,
        before: History | None,
        after: History,
        *,
        due: Due,
        claim: Claim | None = None,
        dispatch: bool = True,
    ) -> None:
        """Store the commits that `after` adds to `before`, or raise `Conflict`."""
        head, records, writes = self._changes(before, after)
        self.streams.append(
            after.id, head, records, writes=writes, due=due, claim=claim, dispatch=dispatch
        )
        known = self._cache.get(after.id)
        if not after.match.over and (known is None or known.version < after.version):
            self._keep(after)

    def add_each(self, new: Sequence[tuple[History, Due]]) -> list[bool]:
        """Store new matches together. Says of each whether its id was free."""
        appends = [Append(each.id, *self._changes(None, each), due) for each, due in new]
        return self.streams.append_each(appends)

    def _changes(
        self, before: History | None, after: History
    ) -> tuple[str, list[Record], list[Write]]:
        head = before.head if before else ""
        records = [_record(c) for c in after.commits[len(before.commits) if before else 0 :]]
        writes = self.projection_writes(before, after)
        topics = [list_name("turns", player) for player in awaited_players(after.match)]
        if before:
            last = records[-1]
            # The note carries one record. Of several, followers read the stream instead.
            previous = head if len(records) == 1 else ""
            note = "\t".join((last.head, previous, last.actor, last.payload))
            writes.append(notice(self._db, [f"match:{after.id}", *topics], note))
        elif topics:
            writes.append(notice(self._db, topics))
        return head, records, writes

    def projection_writes(self, before: History | None, after: History) -> list[Write]:
        writes = self._lists.writes(before, after)
        if after.match.over:
            # An imported match ended elsewhere, so its age counts from the import.
            at = after.created_at if after.match.setup.imported else after.updated_at
            writes.append(("ZADD", self._ended, str(at), after.id))
        return writes

    def ended_before(self, at: int, count: int) -> list[str]:
        found = self._db.call("ZRANGEBYSCORE", self._ended, "-inf", at, "LIMIT", 0, count)
        return [match_id.decode() for match_id in found]

    def remove(self, history: History, *, keep_listed: bool, writes: Sequence[Write] = ()) -> None:
        """Delete a match's stream, or raise `Conflict` if it has moved on."""
        match_id = history.id
        owned = [self.streams.key(match_id), *(self._db.key(k, match_id) for k in _ATTACHMENTS)]
        removal: list[Write] = [
            *writes,
            ("DEL", *owned),
            ("ZREM", self._ended, match_id),
            notice(self._db, [f"match:{match_id}"]),
        ]
        if not keep_listed:
            removal += self._lists.relist(Summary.of(history), None)
        gone = {Task("match", match_id, lane): None for lane in LANES}
        self.streams.append(match_id, history.head, (), writes=removal, due=gone)

    def forget(self, match_id: str) -> None:
        """Take a match that has no stream off the retention list."""
        self._db.call("ZREM", self._ended, match_id)

    @property
    def _ended(self) -> str:
        return self._db.key("index", "ended")

    def _keep(self, history: History) -> None:
        with self._lock:
            self._cache[history.id] = history
            self._cache.move_to_end(history.id)
            if len(self._cache) > CACHED_MATCHES:
                self._cache.popitem(last=False)


_ATTACHMENTS = ("analysis", "faults", "rematch")


def _commit(record: Record) -> Commit[Event]:
    version, at, command, actor, payload = record
    return Commit(version, at, command, actor, codec.decode(payload))


def _record(commit: Commit[Event]) -> Record:
    version, at, command, actor, events = commit
    return Record(version, at, command, actor, codec.encode(events))
