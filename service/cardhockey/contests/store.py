"""What the repository needs to know of any contest, and the records and costs beside each."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, ClassVar, Generic, TypeVar

import orjson

from cardhockey.accounts.rules.feed import Notice
from cardhockey.caching import SingleFlight
from cardhockey.config import DAY_MS
from cardhockey.contests.rules.costs import Cost, Costs
from cardhockey.contests.rules.members import FromRoster, Record, Records
from cardhockey.contests.rules.state import S
from cardhockey.engine import Refusal
from cardhockey.ids import Entrant
from cardhockey.matches.store.sheets import Sheets
from cardhockey.offloading import offload
from cardhockey.paging import Listing
from cardhockey.refusals import NotFound
from cardhockey.store.database import Database, Write, even_when_full
from cardhockey.store.lists import Lists
from cardhockey.store.pubsub import publication
from cardhockey.store.quotas import Charge, Quota
from cardhockey.store.repository import E, JsonEvents, Parts
from cardhockey.store.streams import Append, Conflict

T = TypeVar("T")

_OF_THE_CLASS = "naming", "teaming"  # the fields that are no member's
_STAFF_CHANGES = 5_000
_COSTS_KEPT_SECONDS = 60 * 24 * 3600  # after the last match


def sheet_of(contest: str) -> str:
    return f"contest:{contest}"


class RecordStore:
    """A hash for each contest, with a field for each member."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def read(self, contest: str) -> Records:
        found = self._db.call("HGETALL", self._key(contest))
        fields = {name.decode(): orjson.loads(value) for name, value in found.items()}
        headings = [fields.pop(name, None) for name in _OF_THE_CLASS]
        return Records({who: _record_of(values) for who, values in fields.items()}, *headings)

    def has(self, contest: str, member: Entrant) -> bool:
        return bool(self._db.call("HEXISTS", self._key(contest), member))

    def writing(self, contest: str, records: Records) -> list[Write]:
        fields: dict[str, object] = {who: _stored(record) for who, record in records.of.items()}
        fields |= {name: it for name in _OF_THE_CLASS if (it := getattr(records, name)) is not None}
        key = self._key(contest)
        return [("HSET", key, name, orjson.dumps(value).decode()) for name, value in fields.items()]

    def amend(
        self, contest: str, member: Entrant, old: Record | None, new: Record, *writes: Write
    ) -> bool:
        """Unless the record has changed, so that one that was erased meanwhile stays so."""
        seen = orjson.dumps(_stored(old)).decode() if old else ""
        amended = self.writing(contest, Records({member: new}))
        return self._db.write_if(self._key(contest), member, seen, [*amended, *writes])

    def erasure(self, contest: str, members: Collection[Entrant]) -> Write:
        return ("HDEL", self._key(contest), *members)

    def removal(self, contest: str) -> Write:
        return ("DEL", self._key(contest))

    def adoption(self, contest: str, labels: Mapping[Entrant, str]) -> list[Write]:
        """A ladder and its final both bring labels, and the second must undo no change."""
        kept = self.read(contest).of
        new = {who: Record(label) for who, label in labels.items() if who not in kept}
        return self.writing(contest, Records(new))

    def _key(self, contest: str) -> str:
        return self._db.key("records", contest)


class CostStore:
    """A hash for each contest. Time is no fact of play, so it is in no stream."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def read(self, contest: str) -> Costs:
        parts: dict[str, dict[str, float]] = defaultdict(dict)
        for name, value in self._db.call("HGETALL", self._key(contest)).items():
            part, bot = name.decode().split()
            parts[part][bot] = float(value)
        measured = {bot: Cost(it, parts["seats"][bot]) for bot, it in parts["seconds"].items()}
        return Costs(measured, parts["slow"].keys())

    def add(self, contest: str, more: Costs) -> None:
        key = self._key(contest)
        writes: list[Write] = [("HSET", key, f"slow {bot}", "1") for bot in more.slow]
        for bot, cost in more.measured.items():
            for part, amount in cost._asdict().items():
                writes.append(("HINCRBYFLOAT", key, f"{part} {bot}", f"{amount:f}"))
        self._db.write([*writes, ("EXPIRE", key, str(_COSTS_KEPT_SECONDS))])

    def removal(self, contest: str) -> Write:
        return ("DEL", self._key(contest))

    def _key(self, contest: str) -> str:
        return self._db.key("costs", contest)


class Contests(JsonEvents[S, E], Generic[S, E]):
    summary: ClassVar[type]  # what a list keeps of each

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        kinds = f"{self.kind}s"
        self.lists = Lists[Any](parts.db, self.summary, f"{kinds}:list", f"{kinds}:listings")
        self._records = RecordStore(parts.db)
        self._costs = CostStore(parts.db)
        self._loads = SingleFlight()
        self._sheets = Sheets(parts.db)
        self._purges = parts.db.key("index", kinds, "purged")

    @abstractmethod
    def summary_of(self, state: S, /) -> object: ...

    @abstractmethod
    def listings_of(self, state: S, /) -> set[Listing]: ...

    def projections(self, before: S | None, after: S) -> list[Write]:
        old, new = self.listings_of(before) if before else set(), self.listings_of(after)
        writes = self.lists.relist(after.id, self.summary_of(after), old, new)
        if after.deleted:
            writes += self._records.removal(after.id), self._costs.removal(after.id)
            writes.append(self._sheets.removal(sheet_of(after.id)))
        return writes

    def counting(self, id_: str, rows: Sequence[str]) -> list[Write]:
        """What goes with the commit that counts the matches with these rows."""
        return self._sheets.adding(sheet_of(id_), rows)

    def purged(self, id_: str) -> int:
        """The number of the last match that was removed from a deleted contest."""
        return int(self._db.call("HGET", self._purges, id_) or 0)

    def note_purged(self, id_: str, number: int) -> None:
        self._db.write([("HSET", self._purges, id_, str(number))])

    def is_deleted(self, state: S) -> bool:
        return state.deleted

    def records_id(self, state: S) -> str:
        return state.id

    def records(self, state: S) -> Records:
        return self._records.read(self.records_id(state))

    def costs(self, state: S) -> Costs:
        return self._costs.read(self.records_id(state))

    def load(self, id_: str, *, keep: bool = True) -> S | None:
        """A crowd that asks at once shares one read and one fold."""

        def without_labels() -> S | None:
            while (state := self.latest(id_, keep=keep)) and state.enrolled.old_labels:
                with suppress(Conflict), even_when_full():
                    return self.move_labels(state)
            return state

        return self._loads.call(id_, without_labels)

    def latest(self, id_: str, *, keep: bool) -> S | None:
        return super().load(id_, keep=keep)

    def move_labels(self, state: S) -> S:
        """Formats 1 and 2 kept labels in the events, where they could not be erased."""
        moved = self._records.adoption(self.records_id(state), state.enrolled.old_labels)
        return self.rewrite(state, _without_labels, moved)

    def rename(self, id_: str, name: str) -> None:
        def renamed(event: Any) -> Any:
            terms = getattr(event, "terms", None)  # which only the first event has
            return replace(event, terms=replace(terms, name=name)) if terms else event

        while (state := self.get(id_)).terms.name != name:
            with suppress(Conflict):
                self.rewrite(state, renamed)

    def tell(self, id_: str, notice: Notice) -> None:
        """Put a notice in a feed, for something that changes nothing in the contest."""
        while True:
            last = self.get(id_).last
            posting = self._posting(notice, last._replace(at=self._db.now()))
            woken = [publication(self._db, posting.topic)]
            with suppress(Conflict):
                return self.streams.append(Append(id_, last.head, (), woken, postings=[posting]))

    def charge_for_change(self, state: S, most_by_a_member: int) -> Charge:
        """Otherwise joining and withdrawing again and again would make an endless stream."""
        most = _STAFF_CHANGES if state.staff.has(state.last.actor) else most_by_a_member
        refusal = f"The limit is {most:,} changes to one {self.kind}, and you have made them."
        quota = Quota("changes", most, 365 * DAY_MS, refusal)
        return Charge(quota, f"{state.last.actor} {state.id}")

    def missing(self, id_: str) -> Refusal:
        gone = "It may be private, deleted, or too old to keep."
        return NotFound(f"No {self.kind} has that id. {gone}")

    def compute(self, work: Callable[[], T]) -> T:
        return offload(work)


def _stored(record: Record) -> list[object]:
    """With none of the later fields it is as format 3 wrote it, which `amend` relies on."""
    values, unset = list[object](record), Record()
    while values[3:] and values[-1] == unset[len(values) - 1]:
        values.pop()
    return values


def _record_of(values: list[Any]) -> Record:
    record = Record(*values)
    return record._replace(cells=tuple((heading, value) for heading, value in record.cells))


def _without_labels(event: E) -> E:
    return event.without_labels() if isinstance(event, FromRoster) else event
