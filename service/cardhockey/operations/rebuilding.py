"""Putting right all that follows from the streams. It is done in place, while the service runs."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from cardhockey.accounts.rules.feed import Entry, Subject
from cardhockey.contests.store import sheet_of
from cardhockey.ladders.jobs.playing import store_ratings
from cardhockey.matches.jobs.past_matches import outcomes_of, recount, refresh_task
from cardhockey.matches.rules.sheets import Search, rows_of
from cardhockey.matches.rules.summaries import Outcome, outcome_of
from cardhockey.matches.store.results import BEING_BUILT, Counted
from cardhockey.paging import batches
from cardhockey.service import Service
from cardhockey.store.database import REVISION
from cardhockey.store.repository import Progress, Repository
from cardhockey.tournaments.jobs.directing import annul_replayed

T = TypeVar("T")

_EVERYTHING = "all"
_AT_ONCE = 500
_MATCHES_A_PART = 2_000


class Rebuild:
    """Every list, sheet, statistic and due task, made from the streams a step at a time.

    Each is replaced in one step, so none is ever short. Safe to run twice, or to give up halfway.
    """

    def __init__(
        self, service: Service, progress: Progress = iter, *, strict: bool = False
    ) -> None:
        """If `strict`, a damaged stream is an error. Otherwise it is passed over."""
        self._service, self._progress, self._strict = service, progress, strict
        self._numbers: dict[str, tuple[str, int]] = {}  # by a match's id, its contest and number
        self._rows: dict[str, dict[str, list[str]]] = defaultdict(dict)  # by sheet and match
        self._counted: dict[str, dict[str, Counted]] = defaultdict(dict)  # by player and match
        self._matches = 0

    def run(self, go_on: Callable[[], bool] = lambda: True) -> int | None:
        """The number of matches, or None if `go_on` stopped it between two steps."""
        return self._matches if all(go_on() for _ in self._go_through()) else None

    def _go_through(self) -> Iterator[None]:
        service, matches = self._service, self._service.matches
        if not matches.lists.names():  # they were lost, unless there is nothing to list
            service.results.note_revision(BEING_BUILT)
        for _ in service.submissions.rebuild(strict=self._strict):
            yield
        yield from self._go_through_contests()
        for history in matches.rebuild(self._progress, strict=self._strict):
            self._matches += 1
            if history.match.over:
                self._note(outcome_of(history))
            yield
        for retired in batches(service.results.retired(), _AT_ONCE):
            self._matches += len(retired)
            summaries = [each.summary for each in retired]
            relisted = (matches.lists.relist(s.id, s, set(), s.listings()) for s in summaries)
            service.db.write([write for writes in relisted for write in writes])
            yield from map(self._note, retired)
        for sheets in _in_parts(matches.sheets.names(), self._rows):
            matches.sheets.mend(sheets, self._ended_among)
            yield
        for players in _in_parts(service.results.players(), self._counted):
            recount(service, players)
            yield
        service.results.note_revision(REVISION)

    def _go_through_contests(self) -> Iterator[None]:
        service = self._service
        service.tournaments.digests.clear()
        for kind in service.reactions.contests:
            for state in kind.store(service).rebuild(strict=self._strict):
                if kind.store(service) is service.tournaments:
                    annul_replayed(service, state, state.attempts)
                sheet = sheet_of(state.id)
                for number in (
                    () if state.deleted else kind.begun(state, Search(status={"finished"}))
                ):
                    self._numbers[kind.match_id(state, number)] = sheet, number
                yield

    def _note(self, outcome: Outcome) -> None:
        match = outcome.summary
        if names := match.sheets():
            rows = rows_of(outcome)
            for name in names:
                self._rows[name][match.id] = rows
        if numbered := self._numbers.pop(match.id, None):
            self._rows[numbered[0]][match.id] = rows_of(outcome, numbered[1])
        for player in outcome.tallies:
            self._counted[player][match.id] = Counted.of(outcome, player)

    def _ended_among(self, match_ids: Sequence[str]) -> set[str]:
        return {each.summary.id for each in outcomes_of(self._service, match_ids)}


def _in_parts(
    stored: set[str], found: dict[str, dict[str, T]]
) -> Iterator[dict[str, dict[str, T]]]:
    """By each name in either, its matches. A part is few enough to be written in one step."""
    part, size = {}, 0
    for name in stored | found.keys():
        part[name] = found.pop(name, {})
        if (size := size + 10 + len(part[name])) >= _MATCHES_A_PART:
            yield part
            part, size = {}, 0
    yield part


def rebuild(service: Service, progress: Progress = iter, *, strict: bool = False) -> int:
    """Returns the number of matches."""
    return Rebuild(service, progress, strict=strict).run() or 0


def begin_refresh(service: Service) -> None:
    """For a worker that has just started."""
    if service.results.revision() < REVISION:
        service.due.schedule(replace(refresh_task(_EVERYTHING), lane="slow"), service.now())


def refresh(service: Service, subject: str) -> int | None:
    """Count `player:ID` again, after a match was annulled, or else rebuild in the background.

    That is needed when a release lists old matches in a new way. Returns when to go on.
    """
    kind, _, id_ = subject.partition(":")
    if kind == "player":
        recount(service, {id_: {}})
        return None
    if service.results.revision() >= REVISION:
        return None
    return service.now() if Rebuild(service).run(service.give_way) is None else None


_CLOCKS_DIFFER_MS = 5_000


def mend_after_restore(service: Service, backup_began: int) -> None:
    """Fit the ladders' ratings, and take out of the feeds what the backup lacks.

    A backup reads the feeds after the streams, so they may tell of later commits.
    """
    repositories: dict[Subject, Repository[Any, Any, Any]] = {
        "match": service.matches,
        "tournament": service.tournaments,
        "ladder": service.ladders,
        "submission": service.submissions,
    }

    def happened(entry: Entry) -> bool:
        if entry.at < backup_began - _CLOCKS_DIFFER_MS:
            return True
        states = repositories[entry.kind.subject].survey(entry.ids[:1], strict=True)
        return any(state.last.version >= entry.version for state in states)

    for player in set(service.feeds.readers()):
        service.feeds.keep_only(
            player, happened if service.players.get(player) else lambda _: False
        )
    for summary in service.ladders.lists.summaries():
        if (ladder := service.ladders.get(summary.id)).played:
            store_ratings(service, ladder)
