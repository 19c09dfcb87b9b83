"""What the repository needs to know of matches.

Lists need a summary of each match. That of a packed match is worked out from its outline, unless it
has no quick one. Any other is kept in `index:summaries`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Literal, TypeAlias

from cardhockey.accounts.rules.feed import Notice
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.commits import Commit
from cardhockey.engine import Event, Refusal
from cardhockey.engine.events import MatchAbandoned, MatchFinished, SeatFilled
from cardhockey.engine.seats import SEATS
from cardhockey.engine.state import Events
from cardhockey.matches.rules import agenda, moves, summaries
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.moves import MatchCommand
from cardhockey.matches.rules.sheets import rows_of
from cardhockey.matches.rules.summaries import (
    Outcome,
    Summary,
    awaited_players,
    list_name,
    need_listings,
    outcome_of,
    owners_of,
    turn_listings,
)
from cardhockey.matches.store import attachments, codec, packing
from cardhockey.matches.store.results import Results
from cardhockey.matches.store.sheets import Sheets
from cardhockey.news import News
from cardhockey.refusals import MatchExpired, NotFound
from cardhockey.store import quotas
from cardhockey.store.batches import Batches
from cardhockey.store.database import Write
from cardhockey.store.due import Due, Lane, Task
from cardhockey.store.lists import Lists
from cardhockey.store.quotas import Charge
from cardhockey.store.repository import Parts, Repository
from cardhockey.store.streams import PACKED, RECEIPT_BYTES, Append

Stage: TypeAlias = Literal["missing", "playing", "over"]

_LISTED_BYTES = 3_000  # a summary, and a place in each list and statistic

_LANES: tuple[Lane, ...] = "live", "tournament", "hosted", "background"  # see `task_for`


class Matches(Repository[History, MatchCommand, Event]):
    kind = "match"
    cache_size = 4096
    commits_at_once = 1000

    def __init__(
        self, parts: Parts, results: Results, at_end: Callable[[History], Iterable[Task]]
    ) -> None:
        super().__init__(parts)
        db, self._at_end = parts.db, at_end
        self.lists = Lists(db, Summary, "list", "summaries", self._derive_summaries)
        self.sheets = Sheets(db)
        self.moves = Batches(self)
        self._results = results
        self._ended = db.key("index", "ended")  # for retention

    def encode(self, events: Events) -> str:
        return codec.encode(events)

    def decode(self, payload: str) -> Events:
        return codec.decode(payload)

    def pack(self, state: History) -> bytes:
        is_due = state.match.over and not isinstance(state, packing.Outline)
        return packing.pack(state) if is_due else b""

    def unpack(self, id_: str, packed: bytes) -> list[Commit[Event]]:
        return packing.unpack(id_, packed)

    def decide(self, before: History | None, commands: Sequence[MatchCommand]) -> Events:
        return moves.decide_all(before, commands)

    def evolve(self, id_: str, commits: Sequence[Commit[Event]], before: History | None) -> History:
        return History.of(id_, commits, before)

    def weight(self, state: History) -> int:
        return 4 if state.match.over else 1  # those in play are the ones worth keeping

    def is_ordinary(self, before: History, after: History) -> bool:
        return _is_listed_alike(before, after) and agenda.can_wait(before, after)

    def projections(self, before: History | None, after: History) -> list[Write]:
        writes = self._listing(before, after)
        if after.match.over and (names := Summary.of(after).sheets()):
            rows = rows_of(outcome_of(after))
            writes += (write for name in names for write in self.sheets.adding(name, rows))
        return writes

    def renewals(self, state: History) -> list[Write]:
        return self._listing(None, state)

    def outlives_its_stream(self, id_: str) -> bool:
        return self._results.is_retired(id_)

    def survey(self, ids: Sequence[str], *, strict: bool = False) -> list[History]:
        """A match that is over comes as an outline."""
        found, others = [], []
        for id_, packed in zip(ids, self.streams.packed(ids) if ids else (), strict=True):
            try:
                found.append(packing.outline(id_, packed or b""))
            except (ValueError, LookupError, Refusal):  # it is not packed, or it is damaged
                others.append(id_)
        return found + super().survey(others, strict=strict)

    def notices(self, before: History | None, after: History) -> Iterator[Notice]:
        return summaries.notices_of(before, after)

    def due_work(self, after: History, events: Sequence[Event], now: int) -> Due:
        match = after.match
        if not events and match.over and match.started:
            return {}  # a rebuild counts the result itself
        duty = agenda.next_duty(after, self._config)
        due: dict[Task, int | None] = {task_for(after, duty): agenda.due_at(after, duty, now)}
        for lane in _LANES if match.over and match.setup.creator else ():
            due.setdefault(Task("match", after.id, lane), None)  # left from earlier turns
        if match.over:
            due.update(dict.fromkeys(self._at_end(after), now))
        return due

    def charges(self, before: History | None, after: History, append: Append) -> Iterator[Charge]:
        """Only a new match or a new seat is refused, so a quota never stops play."""
        storage, creator = quotas.storage(self._config), after.match.setup.creator
        actor, first = after.last.actor, after.last.events[0]
        if creator and (before is None or append.packed):
            size = append.size + (0 if before else _LISTED_BYTES)
            if after.match.setup.metadata:  # each pair in it is listed
                size += sum(len("".join(each)) for each in append.writes if each[0] == "RPUSH")
            yield Charge(storage, creator, size, refusable=before is None)
        if before is None or not actor:
            return
        if actor not in map(str, SEATS):
            joins = isinstance(first, SeatFilled) and first.occupant == f"player:{actor}"
            yield Charge(storage, actor, append.size + joins * _LISTED_BYTES, refusable=joins)
        elif append.claim and (mover := after.match.places[int(actor)].player):
            yield Charge(storage, mover, RECEIPT_BYTES, refusable=False)

    def missing(self, id_: str) -> Refusal:
        if self._results.is_retired(id_):
            return MatchExpired("This match is older than the server keeps them.")
        return NotFound("No match has that id. It may be private, or never have started.")

    def topics(self, before: History | None, after: History) -> list[str]:
        """The players who have a turn, and those whose match this has just become."""
        topics = [list_name("turns", player) for player in awaited_players(after.match)]
        if not before or before.match.places != after.match.places:
            new = owners_of(after.match) - (owners_of(before.match) if before else set())
            topics += [list_name("open", player) for player in new]
        return topics

    def news(self, state: History) -> News:
        return News(state.id, state, awaited_players(state.match))

    def stages(self, match_ids: Sequence[str]) -> list[Stage]:
        """How far each match is, with no fold."""

        def stage(payload: str) -> Stage:
            endings = MatchFinished, MatchAbandoned
            named = any(each.type in payload for each in endings)  # a deal is slow to decode
            over = payload == PACKED or (named and isinstance(self.decode(payload)[-1], endings))
            return "over" if over else "playing"

        return [stage(last) if last else "missing" for last in self.streams.last_of(match_ids)]

    def ended_before(self, at: int, count: int) -> list[str]:
        found = self._db.call("ZRANGEBYSCORE", self._ended, "-inf", at, "LIMIT", 0, count)
        return [match_id.decode() for match_id in found]

    def forget_ended(self, match_id: str) -> None:
        self._db.call("ZREM", self._ended, match_id)

    def discard(self, history: History, *, leaving: Outcome | None = None) -> None:
        """Remove a match, or raise `Conflict`. One that is `leaving` its outcome stays listed."""
        writes = [("ZREM", self._ended, history.id), attachments.removal(self._db, history.id)]
        writes += self.lists.move(need_listings(history) | turn_listings(history), set())
        if leaving:
            listings = leaving.summary.listings()
            writes += self.lists.relist(history.id, leaving.summary, listings, listings)
            writes.append(self._results.retire(leaving))
        else:
            summary = Summary.of(history)
            writes += self.lists.relist(history.id, summary, summary.listings(), set())
            for name in summary.sheets() if history.match.over else ():
                writes += self.sheets.dropping(name, rows_of(outcome_of(history)))
        self.remove(history, writes, {Task("match", history.id, lane): None for lane in _LANES})

    def _listing(self, before: History | None, after: History) -> list[Write]:
        writes = self.lists.move(turn_listings(before) if before else set(), turn_listings(after))
        is_listed_alike = before and _is_listed_alike(before, after)
        if before and is_listed_alike and before.match.score == after.match.score:
            return writes
        summary, match = Summary.of(after), after.match
        listings = summary.listings()
        if is_listed_alike:  # a goal
            return writes + self.lists.relist(after.id, summary, listings, listings)
        listed = Summary.of(before).listings() if before else set()
        derived = match.over and not (summary.left or summary.branched_from)
        writes += self.lists.relist(after.id, None if derived else summary, listed, listings)
        writes += self.lists.move(need_listings(before) if before else set(), need_listings(after))
        if match.over:
            # An imported match ended elsewhere, so its age counts from the import.
            at = after.created_at if match.setup.imported else after.updated_at
            writes.append(("ZADD", self._ended, str(at), after.id))
        return writes

    def _derive_summaries(self, match_ids: Sequence[str]) -> dict[str, Summary]:
        return {
            id_: Summary.of(packing.outline(id_, packed))
            for id_, packed in zip(match_ids, self.streams.packed(match_ids), strict=True)
            if packed
        }


def _is_listed_alike(before: History, after: History) -> bool:
    old, new = before.match, after.match
    return old.status == new.status and old.places == new.places


def task_for(history: History, duty: agenda.Duty) -> Task:
    """Each duty waits in a lane where it can hold up nothing that is more urgent."""
    match, task = history.match, partial(Task, "match", history.id)
    if all(place.playing_bot for place in match.places):  # nobody waits for these turns
        return task("background", match.setup.creator or match.setup.tournament or "")
    if duty.kind != "bot":
        return task("live")
    bot = match.places[duty.seat].playing_bot or ""
    if bot not in HOUSE_BOTS:
        return task("hosted", bot)
    return task("tournament", match.setup.tournament) if match.setup.tournament else task("live")
