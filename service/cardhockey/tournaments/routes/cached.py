"""The replies that everyone who watches a tournament gets, each made once in a process.

A reply's key names all that it depends on, so one that is kept is never out of date. It is kept
with its ETag.
"""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

from cardhockey.contests.routes.events import ContestCursor
from cardhockey.contests.routes.names import Names, cached_view
from cardhockey.http.calls import Call
from cardhockey.http.routing import Rendered
from cardhockey.offloading import offload
from cardhockey.tournaments import replies
from cardhockey.tournaments.jobs.digesting import table_of
from cardhockey.tournaments.routes import present
from cardhockey.tournaments.rules.standings import Standings
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.use_cases import reading
from cardhockey.tournaments.use_cases.changes import TOURNAMENT, ladder_of

T = TypeVar("T")

_ROW_BYTES = 500  # of memory, roughly


def view(call: Call, t: Tournament) -> Rendered[replies.Tournament]:
    service, table = call.service, table_of(call.service, t)

    def make(names: Names, viewer: str | None) -> replies.Tournament:
        outside = ladder_of(service, t), reading.held_up(service, t), reading.estimate(service, t)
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
    key = what, t.id, table.stamp_for(t)
    return call.site.replies.get(key, lambda: offload(lambda: Rendered.of(make(table))), _size)


TournamentCursor = partial(ContestCursor, TOURNAMENT, present.event)


def _size(reply: Rendered[Any]) -> int:
    return _ROW_BYTES + len(reply.body)
