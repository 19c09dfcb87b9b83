"""What only a tournament shows of its results: rounds, entrants' conduct and the standings."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import TypeVar

from flask import Response

from cardhockey.contests.routes.names import SEEING
from cardhockey.contests.routes.schemas import NumberedPageQuery
from cardhockey.contests.rules.members import entrant_named
from cardhockey.contests.rules.numbers import above
from cardhockey.engine import plain
from cardhockey.http import fields, streaming
from cardhockey.http.calls import Call
from cardhockey.http.routing import Rendered, Reply, route
from cardhockey.offloading import offload
from cardhockey.paging import Page
from cardhockey.refusals import LimitReached, NotFound
from cardhockey.tournaments.jobs.digesting import table_of
from cardhockey.tournaments.replies import Round, Standing
from cardhockey.tournaments.routes import present
from cardhockey.tournaments.routes.organising import TAG, TOURNAMENT
from cardhockey.tournaments.rules.fixtures import fixture_of
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.use_cases import changes, reading

T = TypeVar("T")

_BYTES = 500  # of memory for a kept reply, roughly, beside its body
_LEFT_OUT = ("rank", "avatar", "real_name")

_read = partial(route, "GET", tag=TAG, scopes=SEEING)


@_read(f"{TOURNAMENT}/rounds", query=NumberedPageQuery, etag=True, gated_by="tournament_id")
def list_rounds(call: Call, tournament_id: str) -> Rendered[Page[Round]]:
    """List the rounds so far, with their pairings. For a knockout this is the bracket."""
    t, cursor = changes.TOURNAMENT.get(call.service, tournament_id), call.query.get("cursor", 0)

    def render() -> Rendered[Page[Round]]:
        rounds = list(present.rounds(t))
        numbers = iter(range(cursor + 1, len(rounds) + 1))
        return Rendered.of(_page(call, numbers, lambda n: rounds[n - 1]))

    # It walks every pairing, so it is made again only when the standings are.
    key = "rounds", t.id, cursor, call.query["limit"], table_of(call.service, t).stamp_for(t)
    return call.site.replies.get(key, partial(offload, render), lambda it: _BYTES + len(it.body))


@_read(f"{TOURNAMENT}/entrants/<entrant>/report", query=NumberedPageQuery)
def get_entrant_report(call: Call, tournament_id: str, entrant: str) -> Page[reading.Conduct]:
    """List an entrant's faults and response times, match by match.

    The entrant is `player:ID`, `bot:NAME` or `me`. Times are by the server's clock, from the
    start of the turn until the move was accepted.
    """
    t = changes.TOURNAMENT.get(call.service, tournament_id)
    try:
        entrant = _entrant(call, t, fields.read_entrant(entrant))
    except ValueError as error:
        raise NotFound(f"{error}.") from None
    numbers = above(reading.matches_of(t, entrant), call.query.get("cursor", 0))
    return _page(
        call, numbers, lambda n: reading.conduct(call.service, t, fixture_of(t, n), entrant)
    )


@_read(
    f"{TOURNAMENT}/standings.csv",
    replies={200: Reply("A header, then one entrant a row.", {streaming.CSV: None})},
    refuses=[LimitReached],
)
def export_standings(call: Call, tournament_id: str) -> Response:
    """Download the standings as a spreadsheet. The staff's copy has the roster's labels."""
    t = changes.TOURNAMENT.get(call.service, tournament_id)
    names = present.names_in(call.service, t, call.viewer)
    table = present.standings(t, table_of(call.service, t), names)
    columns = ["rank", *(name for name in plain.fields_of(Standing) if name not in _LEFT_OUT)]
    columns.append("real_name")
    rows = ([getattr(standing, column) for column in columns] for standing in table)
    return streaming.spreadsheet(call, columns, rows, "standings.csv")


def _entrant(call: Call, t: Tournament, asked: str) -> str:
    viewer = call.player if asked == "me" else None
    return t.enrolled.member_for(entrant_named(t.entries, asked, viewer))


def _page(call: Call, numbers: Iterator[int], item: Callable[[int], T]) -> Page[T]:
    shown = list(islice(numbers, call.query["limit"]))
    more = next(numbers, None) is not None
    return Page(list(map(item, shown)), str(shown[-1]) if more else None)
