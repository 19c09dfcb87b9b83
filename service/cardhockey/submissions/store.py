"""What the repository needs to know of submissions, and the file and report beside each."""

import json
from collections.abc import Collection, Iterator, Sequence

import orjson

from cardhockey.engine import Refusal, plain
from cardhockey.refusals import NotFound
from cardhockey.store import quotas
from cardhockey.store.database import Write
from cardhockey.store.due import Due, Task
from cardhockey.store.lists import Lists
from cardhockey.store.quotas import Charge
from cardhockey.store.repository import JsonEvents, Parts
from cardhockey.store.streams import Append
from cardhockey.submissions.rules import events as e
from cardhockey.submissions.rules.reports import CheckReport
from cardhockey.submissions.rules.state import Stored, Submission, fold, notices_of

_STAGED_SECONDS = 600


class Submissions(JsonEvents[Stored, e.Event]):
    kind = "submission"
    event_types = e.EVENT_TYPES
    cache_size = 4096
    commits_at_once = 1000
    evolve = staticmethod(fold)
    notices = staticmethod(notices_of)

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        db = parts.db
        self.lists = Lists(db, Submission, "submissions:list", "submissions:listings")
        self._names = db.key("index", "submissions", "names")

    def projections(self, before: Stored | None, after: Stored) -> list[Write]:
        summary = Submission(**{name: getattr(after, name) for name in plain.fields_of(Submission)})
        old = before.listings() if before else set()
        listed = self.lists.relist(after.id, summary, old, after.listings())
        return [*listed, ("HSET", self._names, after.id, after.public_name)]

    def due_work(self, after: Stored, events: Sequence[e.Event], now: int) -> Due:
        check = Task("check", after.id, "checks", after.asker)
        has_verdict = any(isinstance(event, e.Checked) for event in events)
        return {check: now} if after.awaits_check or has_verdict else {}

    def charges(self, before: Stored | None, after: Stored, append: Append) -> Iterator[Charge]:
        """Whoever uploads a file pays for it. Deleting one, or hiding it, is never refused."""
        actor, first = after.last.actor, after.last.events[0]
        if actor:
            file_size = first.size if isinstance(first, e.Uploaded) else 0
            shrinks = first in (e.Deleted(), e.PublicityChanged(False))
            size = append.size + file_size
            yield Charge(quotas.storage(self._config), actor, size, refusable=not shrinks)

    def missing(self, id_: str) -> Refusal:
        return NotFound("No submission has that id. Its owner may have deleted it.")

    def is_deleted(self, state: Stored) -> bool:
        return state.deleted

    def names(self, ids: Collection[str]) -> dict[str, str]:
        found = self._db.call("HMGET", self._names, *ids) if ids else ()
        return {id_: name.decode() for id_, name in zip(ids, found, strict=True) if name}

    def stage_file(self, id_: str, file: bytes) -> Write:
        """Store a file that expires unless the returned write is made."""
        key = self._db.key("source", id_)
        self._db.require_room()
        self._db.call("SET", key, file, "NX", "EX", _STAGED_SECONDS)
        return ("PERSIST", key)

    def file(self, id_: str) -> bytes | None:
        found: bytes | None = self._db.call("GET", self._db.key("source", id_))
        return found

    def reporting(self, id_: str, report: CheckReport) -> Write:
        # A bot chooses its own words, and they need not be valid Unicode.
        text = json.dumps(plain.write(report), ensure_ascii=False).encode(errors="replace")
        return ("SET", self._db.key("report", id_), text.decode())

    def reports(self, ids: Sequence[str]) -> list[CheckReport | None]:
        found = self._db.call("MGET", *(self._db.key("report", id_) for id_ in ids)) if ids else ()
        return [each and plain.read(CheckReport, orjson.loads(each), "report") for each in found]

    def emptying(self, id_: str) -> Write:
        return ("DEL", self._db.key("source", id_), self._db.key("report", id_))

    def discard(self, each: Stored) -> None:
        """Remove every trace of a submission, or raise `Conflict`."""
        unlisted = self.lists.relist(each.id, None, each.listings(), set())
        self.remove(each, [*unlisted, ("HDEL", self._names, each.id), self.emptying(each.id)])
