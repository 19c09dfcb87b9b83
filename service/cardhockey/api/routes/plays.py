"""The table of plays: of a tournament, of one match, and of a player's past."""

from collections.abc import Iterable
from functools import partial
from itertools import chain

from flask import Response

from cardhockey import spreadsheets
from cardhockey.api import streaming
from cardhockey.api.calls import Call
from cardhockey.api.routes import history, replays, tournaments
from cardhockey.api.routes.play import MATCH
from cardhockey.api.routing import Reply, route
from cardhockey.api.schemas.requests import ExportQuery
from cardhockey.api.schemas.tournament_requests import TournamentExportQuery
from cardhockey.app import downloads, listings, twins
from cardhockey.app.replays import export, history_of
from cardhockey.app.tournaments import reading
from cardhockey.engine import Replay
from cardhockey.exports.tables import PLAYS, Record, Scheduled
from cardhockey.refusals import LimitReached, MatchNotOver
from cardhockey.tournaments.fixtures import fixture_of

_TABLE = Reply(
    f"A header, then one card a row. The columns are {', '.join(PLAYS.columns)}.",
    {streaming.CSV: None},
)
_plays_of = partial(route, "GET", replies={200: _TABLE}, refuses=[LimitReached])


@_plays_of(f"{tournaments.TOURNAMENT}/plays.csv", tag=tournaments.TAG, query=TournamentExportQuery)
def export_tournament_plays(call: Call, tournament_id: str) -> Response:
    """Download every card that was played in a tournament, in schedule order.

    It covers the same matches as `replays.ndjson`.
    """
    t = reading.find(call.service, tournament_id).tournament
    fixtures = (fixture_of(t, number) for number in twins.open_in_order(t, call.query["after"]))
    matches = ((each.id, Scheduled(each.number, each.home, each.away)) for each in fixtures)
    return _table(call, downloads.rendered(call.service, matches, _lines))


@_plays_of(f"{MATCH}/plays.csv", tag=replays.TAG, refuses=[MatchNotOver, LimitReached])
def export_match_plays(call: Call, match_id: str) -> Response:
    """Download every card that was played in a match that is over."""
    return _table(call, [_lines(None, export(call.service, history_of(call.service, match_id)))])


@_plays_of(f"{history.PLAYER}/plays.csv", tag=history.TAG, query=ExportQuery)
def export_player_plays(call: Call, player_id: str) -> Response:
    """Download every card that was played in a player's past matches, the last ended first.

    Others get only the public ones.
    """
    player, search = call.player_named(player_id), listings.Search(**call.query)
    found = listings.all_past_matches(call.service, player, call.viewer, search)
    matches = ((summary.id, None) for _, summary in found)
    return _table(call, downloads.rendered(call.service, matches, _lines))


def _lines(scheduled: Scheduled | None, replay: Replay | None) -> bytes:
    return spreadsheets.lines_of(PLAYS.rows_of(Record(replay, scheduled))) if replay else b""


def _table(call: Call, lines: Iterable[bytes]) -> Response:
    header = spreadsheets.header_of(PLAYS.columns)
    return streaming.download(call, chain([header], lines), streaming.CSV, "plays.csv")
