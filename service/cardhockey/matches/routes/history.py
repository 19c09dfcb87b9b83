"""A player's past matches, and the tables of their plays."""

from collections.abc import Iterable, Iterator
from dataclasses import make_dataclass
from functools import partial
from itertools import chain
from typing import Any, TypeAlias

from flask import Response

from cardhockey import spreadsheets
from cardhockey.engine import Replay
from cardhockey.engine.forms import time_to_json
from cardhockey.engine.rulesets import RULESETS
from cardhockey.exports.tables import PLAYS, Record, Scheduled
from cardhockey.http import streaming
from cardhockey.http.calls import Call
from cardhockey.http.routing import Reply, route
from cardhockey.matches.replies import ExportedMatch, HeadToHead, MatchSummary
from cardhockey.matches.routes import present, replays, requests
from cardhockey.matches.routes.play import MATCH
from cardhockey.matches.routes.requests import ExportQuery, PlayerReplaysQuery
from cardhockey.matches.rules.summaries import Summary
from cardhockey.matches.use_cases import downloads, listings
from cardhockey.matches.use_cases.replays import export
from cardhockey.paging import Page, batches
from cardhockey.refusals import LimitReached, MatchNotOver

_Listed: TypeAlias = tuple[str, Summary, present.Profiles]  # with the cursor that follows it

TAG = "History"
PLAYER = "/v1/players/<player_id>"

_download = partial(route, "GET", tag=TAG, scopes=["read"], refuses=[LimitReached])
STATISTICS = make_dataclass("Statistics", [(game, listings.Record) for game in RULESETS])

COLUMNS = [
    "id",
    "ended_at",
    "ruleset",
    "team",
    "result",
    "reason",
    "home_goals",
    "away_goals",
    "home_country",
    "away_country",
    "seat_0",
    "seat_1",
    "seat_2",
    "seat_3",
    "scripted",
    "tournament",
    "highlights",
]


@route("GET", f"{PLAYER}/matches", tag=TAG, scopes=["read"], query=requests.PastQuery)
def list_past_matches(call: Call, player_id: str) -> Page[MatchSummary]:
    """List a player's past matches, the last ended first.

    Others see only the public ones. Matches that end while you page do not disturb a cursor.
    """
    page = listings.page(_past(call, player_id), requests.search_in(call))
    return present.summaries(call.service, page)


@route("GET", f"{PLAYER}/opponents", tag=TAG, scopes=["read"])
def list_opponents(call: Call, player_id: str) -> Page[HeadToHead]:
    """List a player's record against each of the 200 opponents that they met most.

    It covers the counted matches that you can list.
    """
    found = listings.opponents_of(call.service, call.player_named(player_id), call.viewer)
    return present.opponents(call.service, found)


@route("GET", f"{PLAYER}/statistics", tag=TAG, scopes=["read"], replies={200: STATISTICS})
def get_statistics(call: Call, player_id: str) -> dict[str, listings.Record]:
    """Get a player's record in each rule set.

    Scripted, imported and private matches do not count, nor those with one player on both teams.
    """
    return listings.records_of(call.service, call.player_named(player_id))


@_download(
    f"{PLAYER}/matches.ndjson",
    query=PlayerReplaysQuery,
    replies={200: Reply("One replay a line, then the end line.", {streaming.NDJSON: None})},
)
def export_replays(call: Call, player_id: str) -> Response:
    """Download the replays of a player's past matches.

    Each line is a replay file with two more fields: `match`, its summary, and `cursor`. The last
    line is `{"end": true, "count": N}`. If that is missing, ask again with the `cursor` of the
    last whole line.
    """

    def line(listed: _Listed, replay: Replay | None) -> ExportedMatch:
        cursor, summary, profiles = listed
        return ExportedMatch(cursor, present.summary(summary, profiles), replay)

    matches = ((listed[1].id, listed) for listed in _found(call, player_id))
    lines = downloads.rendered(call.service, matches, line)
    return streaming.ndjson(call, lines, "matches.ndjson", end=call.query["end"])


@_download(
    f"{PLAYER}/matches.csv",
    query=ExportQuery,
    replies={200: Reply("A header, then one match a row.", {streaming.CSV: None})},
)
def export_results(call: Call, player_id: str) -> Response:
    """Download a player's past matches as a spreadsheet.

    A name that starts like a formula gets an apostrophe in front, so that it stays text.
    """
    player = call.player_named(player_id)
    rows = (_row(summary, player, profiles) for _, summary, profiles in _found(call, player))
    return streaming.spreadsheet(call, COLUMNS, rows, "matches.csv")


def _past(call: Call, player_id: str) -> listings.Walk:
    player = call.player_named(player_id)
    return listings.past_matches(call.service, player, call.viewer, requests.search_in(call))


def _found(call: Call, player_id: str) -> Iterator[_Listed]:
    # Not a generator itself: an unknown player must be refused before the reply starts.
    found = ((cursor, summary) for cursor, summary in _past(call, player_id) if summary)

    def listed(batch: list[tuple[str, Summary]]) -> list[_Listed]:
        profiles = present.profiles_for(call.service, [summary for _, summary in batch])
        return [(cursor, summary, profiles) for cursor, summary in batch]

    return chain.from_iterable(map(listed, batches(found, 100)))


def _row(summary: Summary, player: str, profiles: present.Profiles) -> list[Any]:
    return [
        summary.id,
        time_to_json(summary.ended_at or 0),
        summary.ruleset,
        summary.team_of(player) or "both",
        summary.result_for(player),
        summary.reason,
        *summary.score,
        *summary.countries,
        *map(profiles.name, summary.places),
        summary.scripted,
        summary.tournament,
        " ".join(summary.highlights),
    ]


TABLE = Reply(
    f"A header, then one card a row. The columns are {', '.join(PLAYS.columns)}.",
    {streaming.CSV: None},
)
_plays_route = partial(_download, replies={200: TABLE})


@_plays_route(f"{MATCH}/plays.csv", tag=replays.TAG, refuses=[MatchNotOver, LimitReached])
def export_match_plays(call: Call, match_id: str) -> Response:
    """Download every card that was played in a match that is over."""
    return table_of_plays(call, [lines_of_plays(None, export(call.service, match_id, call.reader))])


@_plays_route(f"{PLAYER}/plays.csv", query=ExportQuery)
def export_player_plays(call: Call, player_id: str) -> Response:
    """Download every card that was played in a player's past matches, the last ended first.

    Others get only the public ones.
    """
    matches = ((summary.id, None) for _, summary in _past(call, player_id) if summary)
    return table_of_plays(call, downloads.rendered(call.service, matches, lines_of_plays))


def lines_of_plays(scheduled: Scheduled | None, replay: Replay | None) -> bytes:
    return spreadsheets.lines_of(PLAYS.rows_of(Record(replay, scheduled))) if replay else b""


def table_of_plays(call: Call, lines: Iterable[bytes]) -> Response:
    header = spreadsheets.header_of(PLAYS.columns)
    return streaming.download(call, chain([header], lines), streaming.CSV, "plays.csv")
