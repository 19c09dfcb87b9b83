"""Reading, following and exporting tournaments."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from flask import Response

from cardhockey.contests.routes.names import SEEING
from cardhockey.contests.rules.members import entrant_named
from cardhockey.engine import Replay, plain, replay_to_json
from cardhockey.engine.plain import Json
from cardhockey.exports.tables import Scheduled
from cardhockey.http import fields, streaming
from cardhockey.http.calls import Call
from cardhockey.http.fields import EventsQuery
from cardhockey.http.following import EVENT_STREAM, events_reply
from cardhockey.http.routing import Handler, Rendered, Reply, route
from cardhockey.matches.routes.history import lines_of_plays, plays_route, table_of_plays
from cardhockey.matches.use_cases import downloads
from cardhockey.paging import Page
from cardhockey.refusals import LimitReached, NotFound
from cardhockey.tournaments.jobs.digesting import table_of
from cardhockey.tournaments.replies import (
    Crosstable,
    Round,
    Standing,
    TournamentEvents,
    TournamentMatch,
)
from cardhockey.tournaments.routes import cached, present, requests
from cardhockey.tournaments.routes.organising import TAG, TOURNAMENT
from cardhockey.tournaments.routes.requests import TournamentExportQuery, TournamentReplaysQuery
from cardhockey.tournaments.rules.collections import Numbers, above
from cardhockey.tournaments.rules.fixtures import fixture_of
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.use_cases import reading

T = TypeVar("T")

_LEFT_OUT = ("rank", "avatar", "real_name")
_OF_MATCH = ["number", "id", "round", "winner", "reason", "walkover", "annulled"]
_OF_SIDES = [
    f"{team}{part}" for team in ("home", "away") for part in ("", "_name", "_label", "_goals")
]

# What a crowd reads again and again while a tournament runs.
_watched = partial(route, "GET", tag=TAG, scopes=SEEING, etag=True, gated_by="tournament_id")


def _download(name: str, kind: str, about: str, **details: Any) -> Callable[[Handler], Handler]:
    details |= {"refuses": [LimitReached], "replies": {200: Reply(about, {kind: None})}}
    return route("GET", f"{TOURNAMENT}/{name}", tag=TAG, scopes=SEEING, **details)


@_watched(f"{TOURNAMENT}/crosstable")
def get_crosstable(call: Call, tournament_id: str) -> Rendered[Crosstable]:
    """Get each entrant's results against each other."""
    t = reading.find(call.service, tournament_id)
    return cached.of_results(call, t, "crosstable", partial(present.cross, t))


@_watched(f"{TOURNAMENT}/rounds", query=requests.NumberedPageQuery)
def list_rounds(call: Call, tournament_id: str) -> Rendered[Page[Round]]:
    """List the rounds so far, with their pairings. For a knockout this is the bracket."""
    t, cursor = reading.find(call.service, tournament_id), call.query.get("cursor", 0)

    def page(_: object) -> Page[Round]:
        rounds = list(present.rounds(t))
        return _page(call, iter(range(cursor + 1, len(rounds) + 1)), lambda n: rounds[n - 1])

    return cached.of_results(call, t, ("rounds", cursor, call.query["limit"]), page)


@_watched(f"{TOURNAMENT}/matches", query=requests.TournamentMatchesQuery)
def list_tournament_matches(call: Call, tournament_id: str) -> Page[TournamentMatch]:
    """List the matches that have begun, in schedule order."""
    t, query = reading.find(call.service, tournament_id), call.query
    asked_for = [query[role] for role in ("entrant", "opponent") if role in query]
    entrants = [_entrant(call, t, asked) for asked in asked_for]
    found = reading.find_matches(t, entrants, query.get("round"), query.get("status", ()))
    return _page(call, _from_cursor(call, found), lambda number: present.match(t, number))


@route(
    "GET",
    f"{TOURNAMENT}/entrants/<entrant>/report",
    tag=TAG,
    scopes=SEEING,
    query=requests.NumberedPageQuery,
)
def get_entrant_report(call: Call, tournament_id: str, entrant: str) -> Page[reading.Conduct]:
    """List an entrant's faults and response times, match by match.

    The entrant is `player:ID`, `bot:NAME` or `me`. Times are by the server's clock, from the
    start of the turn until the move was accepted.
    """
    t = reading.find(call.service, tournament_id)
    try:
        entrant = _entrant(call, t, fields.read_entrant(entrant))
    except ValueError as error:
        raise NotFound(f"{error}.") from None
    numbers = _from_cursor(call, reading.find_matches(t, [entrant]))
    return _page(
        call, numbers, lambda n: reading.conduct(call.service, t, fixture_of(t, n), entrant)
    )


@route(
    "GET",
    f"{TOURNAMENT}/events",
    tag=TAG,
    query=EventsQuery,
    headers={"Last-Event-ID": "For a stream, the version to resume after. It outranks `after`."},
    replies={
        200: Reply("The events.", {"application/json": TournamentEvents, EVENT_STREAM: None}),
        204: Reply("For a stream: the tournament is over, and you have had its last event."),
    },
    refuses=[LimitReached],
)
def get_tournament_events(call: Call, tournament_id: str) -> TournamentEvents | Response:
    """Get a tournament's events, wait for them, or stream them.

    With `Accept: text/event-stream` these are server-sent events, as for a match.
    """
    cursor = cached.TournamentCursor(call, tournament_id, call.query["after"])
    return events_reply(call, TournamentEvents, cursor)


@_download("standings.csv", streaming.CSV, "A header, then one entrant a row.")
def export_standings(call: Call, tournament_id: str) -> Response:
    """Download the standings as a spreadsheet. The staff's copy has the roster's labels."""
    t = reading.find(call.service, tournament_id)
    names = present.names_in(call.service, t, call.viewer)
    table = present.standings(t, table_of(call.service, t), names)
    columns = ["rank", *(name for name in plain.fields_of(Standing) if name not in _LEFT_OUT)]
    columns.append("real_name")
    rows = ([getattr(standing, column) for column in columns] for standing in table)
    return streaming.spreadsheet(call, columns, rows, "standings.csv")


@_download("results.csv", streaming.CSV, "A header, then one match a row.")
def export_tournament_results(call: Call, tournament_id: str) -> Response:
    """Download the finished matches as a spreadsheet. The staff's copy has the labels."""
    t = reading.find(call.service, tournament_id)
    names = present.names_in(call.service, t, call.viewer)

    def row(number: int) -> Iterator[Any]:
        if number % 100 == 0:
            time.sleep(0.001)  # nothing here waits for Redis, so other requests need letting in
        match = present.match(t, number)
        yield from (getattr(match, column) for column in _OF_MATCH)
        for side, goals in zip((match.home, match.away), match.score or (), strict=True):
            named = names.of[side]
            yield from (named.entrant, named.name, named.label, goals)

    rows = (list(row(number)) for number in t.finished)
    return streaming.spreadsheet(call, _OF_MATCH + _OF_SIDES, rows, "results.csv")


@_download(
    "replays.ndjson",
    streaming.NDJSON,
    "One replay a line, then the end line.",
    query=TournamentReplaysQuery,
)
def export_tournament_replays(call: Call, tournament_id: str) -> Response:
    """Download the replays, in schedule order.

    Each line is a replay file with three more fields: `number`, `match` and `labels`. The last is
    `{"end": true, "count": N}`. If that is missing, ask again `after` the last whole line's
    `number`. While the tournament runs, the lines stop at the first match that is not finished,
    or whose mirrored match is not.
    """
    service, t = call.service, reading.find(call.service, tournament_id)
    names = present.names_in(service, t, call.viewer)

    def line(number: int, replay: Replay | None) -> Json:
        match = present.match(t, number)
        labels = {"home": names.of[match.home].label, "away": names.of[match.away].label}
        kept = replay_to_json(replay) if replay else {}
        return {"number": number, "match": match, "labels": labels, **kept}

    matches = ((fixture_of(t, n).id, n) for n in reading.open_in_order(t, call.query["after"]))
    lines = downloads.rendered(service, matches, line)
    return streaming.ndjson(call, lines, "replays.ndjson", end=call.query["end"])


def _entrant(call: Call, t: Tournament, asked: str) -> str:
    return entrant_named(t.entries, asked, call.player if asked == "me" else None)


def _from_cursor(call: Call, numbers: Numbers) -> Iterator[int]:
    return above(numbers, call.query.get("cursor", 0))


def _page(call: Call, numbers: Iterator[int], item: Callable[[int], T]) -> Page[T]:
    shown = list(islice(numbers, call.query["limit"]))
    more = next(numbers, None) is not None
    return Page(list(map(item, shown)), str(shown[-1]) if more else None)


@plays_route(f"{TOURNAMENT}/plays.csv", tag=TAG, query=TournamentExportQuery)
def export_tournament_plays(call: Call, tournament_id: str) -> Response:
    """Download every card that was played in a tournament, in schedule order.

    It covers the same matches as `replays.ndjson`.
    """
    t = reading.find(call.service, tournament_id)
    fixtures = (fixture_of(t, number) for number in reading.open_in_order(t, call.query["after"]))
    matches = ((each.id, Scheduled(each.number, each.home, each.away)) for each in fixtures)
    return table_of_plays(call, downloads.rendered(call.service, matches, lines_of_plays))
