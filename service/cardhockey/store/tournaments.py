"""Tournaments in Redis: a stream each, whose records hold JSON lists of events."""

from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Literal, TypeAlias

import orjson

from cardhockey.engine.events import MatchAbandoned, MatchFinished
from cardhockey.ids import ID, new_command_id
from cardhockey.store import codec
from cardhockey.store.database import Database, Write
from cardhockey.store.due import DueSet, Task
from cardhockey.store.notices import notice
from cardhockey.store.streams import Claim, Record, Streams
from cardhockey.store.tournaments_lists import TournamentLists
from cardhockey.tournaments.events import Event, event_from_json, event_to_json
from cardhockey.tournaments.evolution import evolve
from cardhockey.tournaments.progress import Step
from cardhockey.tournaments.state import Tournament

# The cache's size is counted in matches, with each tournament as a thousand more.
CACHED_MATCHES, _OVERHEAD = 1_000_000, 1_000
_RECORDS_AT_ONCE = 50

MatchState: TypeAlias = Literal["missing", "playing", "over"]


@dataclass(frozen=True, eq=False)
class Stored:
    """A tournament, and the place in its stream that it was folded up to."""

    id: str
    head: str
    created_at: int
    tournament: Tournament


class Tournaments:
    """The cache holds folded prefixes. It is never the truth: each use checks it against Redis."""

    def __init__(self, db: Database, due: DueSet) -> None:
        self._db = db
        self.streams = Streams(db, due, "tournament")
        self._matches = Streams(db, due, "match")
        self.lists = TournamentLists(db)
        self._cache: OrderedDict[str, Stored] = OrderedDict()
        self._cached_matches = 0
        self._lock = Lock()

    def load(self, tournament_id: str) -> Stored | None:
        if not ID.fullmatch(tournament_id):
            return None
        stored = self._cache.get(tournament_id)
        records = self._records(tournament_id, stored.tournament.version if stored else 0)
        if stored and ((known := next(records, None)) is None or known.head != stored.head):
            # It was removed, or a restore gave it another past.
            stored, records = None, self._records(tournament_id, 0)
        for record in records:
            stored = _fold(tournament_id, stored, record)
        self._keep(tournament_id, stored)
        return stored

    def as_of(self, tournament_id: str, version: int) -> Stored | None:
        """The tournament after the command that ended at this version."""
        stored = None
        for record in self._records(tournament_id, 0):
            if record.version > version:
                break
            stored = _fold(tournament_id, stored, record)
        return stored

    def events(self, stored: Stored, after: int) -> Iterator[tuple[int, int, Event]]:
        """The version, time and event of some that follow `after`, and none beyond `stored`."""
        if after >= stored.tournament.version:
            return
        for record in self.streams.read(stored.id, after + 1, _RECORDS_AT_ONCE):
            events = _decode(record)
            for version, event in enumerate(events, record.version - len(events) + 1):
                if after < version <= stored.tournament.version:
                    yield version, record.at, event

    def append(
        self,
        tournament_id: str,
        before: Stored | None,
        step: Step,
        actor: str,
        *,
        due: Mapping[Task, int | None],
        claim: Claim | None = None,
        writes: Sequence[Write] = (),
    ) -> Stored:
        """Store a step's events, or raise `Conflict`."""
        payload = orjson.dumps([event_to_json(event) for event in step.events]).decode()
        t = step.tournament
        record = Record(t.version, self._db.now(), new_command_id(), actor, payload)
        created_at = before.created_at if before else record.at
        writes = [
            *writes,
            *self.lists.writes(tournament_id, created_at, before.tournament if before else None, t),
            notice(self._db, [f"tournament:{tournament_id}"]),
        ]
        head = before.head if before else ""
        self.streams.append(tournament_id, head, [record], writes=writes, due=due, claim=claim)
        after = Stored(tournament_id, record.head, created_at, t)
        self._keep(tournament_id, after)
        return after

    def match_states(self, match_ids: Sequence[str]) -> list[MatchState]:
        """How far each match is, in one round trip and with no fold."""
        pipeline = self._db.redis.pipeline(transaction=False)
        for match_id in match_ids:
            pipeline.xrevrange(self._matches.key(match_id), count=1)
        return [_state(entries[0][1]) if entries else "missing" for entries in pipeline.execute()]

    def purged(self, tournament_id: str) -> int:
        """The number of the last match that was removed from a deleted tournament."""
        return int(self._db.call("HGET", self._purges, tournament_id) or 0)

    def note_purged(self, tournament_id: str, number: int) -> None:
        self._db.call("HSET", self._purges, tournament_id, number)

    def remove(self, tournament_id: str) -> None:
        stream = self.streams.key(tournament_id)
        self._db.write([("DEL", stream), ("HDEL", self._purges, tournament_id)])
        self._keep(tournament_id, None)

    @property
    def _purges(self) -> str:
        return self._db.key("index", "tournaments", "purged")

    def _records(self, tournament_id: str, start: int) -> Iterator[Record]:
        # A part at a time, so that a long fold lets the process's other requests run.
        while True:
            records = self.streams.read(tournament_id, start, _RECORDS_AT_ONCE)
            yield from records
            if len(records) < _RECORDS_AT_ONCE:
                return
            start = records[-1].version + 1

    def _keep(self, tournament_id: str, stored: Stored | None) -> None:
        with self._lock:
            self._cached_matches += _weight(stored) - _weight(self._cache.pop(tournament_id, None))
            if stored:
                self._cache[tournament_id] = stored
            while self._cached_matches > CACHED_MATCHES and len(self._cache) > 1:
                self._cached_matches -= _weight(self._cache.popitem(last=False)[1])


def _weight(stored: Stored | None) -> int:
    return stored.tournament.scheduled + _OVERHEAD if stored else 0


def _decode(record: Record) -> list[Event]:
    return [event_from_json(each) for each in orjson.loads(record.payload)]


def _fold(tournament_id: str, before: Stored | None, record: Record) -> Stored:
    first, *rest = _decode(record)
    t = evolve(before.tournament if before else None, first)
    for event in rest:
        t = evolve(t, event)
    return Stored(tournament_id, record.head, before.created_at if before else record.at, t)


def _state(last_record: Mapping[bytes, bytes]) -> MatchState:
    last = codec.decode(last_record[b"e"].decode())[-1]
    return "over" if isinstance(last, MatchFinished | MatchAbandoned) else "playing"
