"""The replies that everyone who watches a tournament gets, each made once in a process.

A reply's key names all that it depends on, so one that is kept is never out of date.

A reply is kept with its ETag. The events of each commit are kept in the same way.
"""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

from cardhockey.contests.routes.names import Names, cached_view
from cardhockey.http.calls import Call
from cardhockey.http.following import Batch, Cursor, Frame
from cardhockey.http.routing import Rendered
from cardhockey.news import News
from cardhockey.offloading import offload
from cardhockey.tournaments import replies
from cardhockey.tournaments.jobs.digesting import table_of
from cardhockey.tournaments.routes import present
from cardhockey.tournaments.rules.standings import Standings
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.use_cases import reading
from cardhockey.tournaments.use_cases.changes import TOURNAMENT, ladder_of

T = TypeVar("T")

_PART_BYTES = 500_000  # of a long history
_ROW_BYTES = 500  # of memory, roughly


def view(call: Call, t: Tournament) -> Rendered[replies.Tournament]:
    service, table = call.service, table_of(call.service, t)

    def make(names: Names, viewer: str | None) -> replies.Tournament:
        outside = ladder_of(service, t), reading.held_up(service, t)
        return offload(partial(present.view, t, table, names, viewer, *outside))

    return cached_view(
        call,
        TOURNAMENT.staff(service, t),
        (t.id, t.milestone),
        (t.last.head, table.head),
        partial(present.names_in, service, t),
        make,
    )


def of_results(
    call: Call, t: Tournament, what: Hashable, make: Callable[[Standings], T]
) -> Rendered[T]:
    """A reply that walks every pairing. It is made again when the standings are."""
    table = table_of(call.service, t)
    key = what, t.id, table.head, min(t.version, table.version), len(t.draws)
    return call.site.replies.get(key, lambda: offload(lambda: Rendered.of(make(table))), _size)


class TournamentCursor(Cursor):
    def __init__(self, call: Call, tournament_id: str, after: int) -> None:
        super().__init__(f"tournament:{tournament_id}", after)
        self._call, self._id = call, tournament_id

    def look(self, news: News) -> Batch:
        t = reading.find(self._call.service, self._id, news.state)
        return events_after(self._call, t, self.after)


def events_after(call: Call, t: Tournament, after: int) -> Batch:
    frames: list[Frame] = []

    def render(commit: reading.Unread) -> list[Frame]:
        return [Frame.of(each[0], present.event(t, *each)) for each in commit.entries()]

    for commit in reading.commits_after(call.service, t, after):
        key, make = ("events", t.id, commit.head), partial(offload, partial(render, commit))
        frames += (f for f in call.site.replies.get(key, make, _length) if f.version > after)
        if _length(frames) > _PART_BYTES:
            break
    return Batch(frames, t.version, t.over)


def _size(reply: Rendered[Any]) -> int:
    return _ROW_BYTES + len(reply.body)


def _length(frames: list[Frame]) -> int:
    return _ROW_BYTES + sum(len(frame.json) for frame in frames)
