"""What was played: any contest's matches, records, events and downloads, a twin, a bot's past."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from typing import Any

from flask import Response

from cardhockey.contests.replies import Cell, ContestMatch, Crosstable, TwinOffer
from cardhockey.contests.routes import schemas
from cardhockey.contests.routes.events import ContestCursor
from cardhockey.contests.routes.names import SEEING
from cardhockey.contests.routes.shared import ContestRoutes
from cardhockey.contests.rules.results import Tally, crosstable
from cardhockey.contests.rules.state import S
from cardhockey.contests.use_cases import history
from cardhockey.contests.use_cases.history import ContestMatches
from cardhockey.engine import Replay, replay_to_json
from cardhockey.engine.plain import Json
from cardhockey.exports.tables import Scheduled
from cardhockey.http import streaming
from cardhockey.http.calls import Call
from cardhockey.http.fields import EventsQuery
from cardhockey.http.following import EVENT_STREAM, events_reply
from cardhockey.http.routing import Handler, Rendered, Reply, route
from cardhockey.ids import Entrant
from cardhockey.matches.replies import HeadToHead, MatchSummary
from cardhockey.matches.routes import present, replays, requests
from cardhockey.matches.routes.history import STATISTICS, TABLE, TAG, lines_of_plays, table_of_plays
from cardhockey.matches.routes.play import MATCH
from cardhockey.matches.rules.sheets import Search
from cardhockey.matches.use_cases import downloads, listings
from cardhockey.offloading import offload
from cardhockey.paging import Page
from cardhockey.refusals import LimitReached, MatchNotOver, NotFound

_OF_MATCH = ["number", "id", "round", "winner", "reason", "walkover", "annulled"]
_OF_SIDES = [
    f"{team}{part}" for team in ("home", "away") for part in ("", "_name", "_label", "_goals")
]
_CHOICES_SHOWN = 12
_REPLY_BYTES = 500  # of memory, roughly


def declare(it: ContestRoutes[S]) -> None:
    _declare_lists(it)
    _declare_downloads(it)


def _reading(it: ContestRoutes[S], name: str, **details: Any) -> Callable[[Handler], Handler]:
    return it.route("GET", f"{it.path}/{name}", **{"auth": "optional", "scopes": SEEING} | details)


def _declare_lists(it: ContestRoutes[S]) -> None:
    # What a crowd reads again and again while a contest runs.
    watched = partial(_reading, it, etag=True, gated_by=f"{it.word}_id")

    @watched("matches", query=schemas.ContestMatchesQuery)
    def list_matches(call: Call, id_: str) -> Page[ContestMatch]:
        """List the matches that have begun, by their numbers unless you `sort` them."""
        state = it.kind.get(call.service, id_)
        return page_of_matches(call, it, state, _search(call, it, state))

    @watched("crosstable")
    def get_crosstable(call: Call, id_: str) -> Rendered[Crosstable]:
        """Get each entrant's results against each other."""
        state = it.kind.get(call.service, id_)
        stamp, order = it.kind.ranking(call.service, state)

        @cache  # 256 entrants have 65,000 cells, but few that differ
        def cell(tally: Tally | None) -> Cell | None:
            return Cell(tally.points, tally.matches, *tally[:5]) if tally else None

        def render() -> Rendered[Crosstable]:
            met = crosstable(it.kind.tallies(state))
            cells = [[cell(met.get((row, column))) for column in order] for row in order]
            return Rendered.of(Crosstable(order, cells))

        key, make = ("crosstable", id_, stamp), partial(offload, render)
        return call.site.replies.get(key, make, lambda reply: _REPLY_BYTES + len(reply.body))

    @watched("opponents", query=schemas.EntrantQuery)
    def list_opponents(call: Call, id_: str) -> Page[HeadToHead]:
        """List one entrant's record against each opponent, in the order of the standings."""
        state = it.kind.get(call.service, id_)
        who = _entrant(call, it, state, call.query["entrant"])
        own = crosstable(each for each in it.kind.tallies(state) if who in each[:2])
        met = {other: tally for (one, other), tally in own.items() if one == who and tally.matches}
        named = it.names(call.service, state, None).of
        _, order = it.kind.ranking(call.service, state)
        in_order = (named[other] for other in dict.fromkeys([*order, *met]) if other in met)
        return Page([HeadToHead(*each[:3], *met[each.entrant][:5]) for each in in_order], None)

    @_reading(
        it,
        "events",
        scopes=(),
        query=EventsQuery,
        headers={
            "Last-Event-ID": "For a stream, the version to resume after. It outranks `after`."
        },
        replies={
            200: Reply("The events.", {"application/json": it.events, EVENT_STREAM: None}),
            204: Reply(f"For a stream: the {it.word} is over, and you have had its last event."),
        },
        refuses=[LimitReached],
    )
    def get_events(call: Call, id_: str) -> object:
        """Get a contest's events, wait for them, or stream them.

        With `Accept: text/event-stream` these are server-sent events, as for a match.
        """
        cursor = ContestCursor(it.kind, it.show_event, call, id_, call.query["after"])
        return events_reply(call, it.events, cursor)


def _declare_downloads(it: ContestRoutes[S]) -> None:
    def download(name: str, reply: Reply, query: type) -> Callable[[Handler], Handler]:
        return _reading(it, name, query=query, refuses=[LimitReached], replies={200: reply})

    def finished(call: Call, state: S, *, with_cards: bool) -> Iterator[ContestMatch]:
        search = replace(_search(call, it, state), status={"finished"}, cursor=call.query["after"])
        matches = ContestMatches(call.service, it.kind, state)
        numbers: Iterator[int] = (number for _, number in matches.find(search))
        return matches.listed(it.kind.open_among(state, numbers) if with_cards else numbers)

    spreadsheet = Reply("A header, then one match a row.", {streaming.CSV: None})

    @download("results.csv", spreadsheet, schemas.ContestExportQuery)
    def export_results(call: Call, id_: str) -> Response:
        """Download the finished matches as a spreadsheet. The staff's copy has the labels."""
        state = it.kind.get(call.service, id_)
        names = it.names(call.service, state, call.viewer)

        def row(match: ContestMatch) -> Iterator[Any]:
            if match.number % 100 == 0:
                time.sleep(0.001)  # nothing here waits for Redis, so other requests need letting in
            yield from (getattr(match, column) for column in _OF_MATCH)
            for side, goals in zip((match.home, match.away), match.score or (), strict=True):
                named = names.of[side]
                yield from (named.entrant, named.name, named.label, goals)
            yield " ".join(match.highlights)

        rows = (list(row(match)) for match in finished(call, state, with_cards=False))
        columns = [*_OF_MATCH, *_OF_SIDES, "highlights"]
        return streaming.spreadsheet(call, columns, rows, "results.csv")

    lines = Reply("One replay a line, then the end line.", {streaming.NDJSON: None})

    @download("replays.ndjson", lines, schemas.ContestReplaysQuery)
    def export_replays(call: Call, id_: str) -> Response:
        """Download the replays, by their numbers.

        Each line is a replay file with three more fields: `number`, `match` and `labels`. The last
        is `{"end": true, "count": N}`. If that is missing, ask again `after` the last whole line's
        `number`. While play goes on, the lines stop at the first match that is not finished, or
        whose mirrored match is not.
        """
        state = it.kind.get(call.service, id_)
        names = it.names(call.service, state, call.viewer)

        def line(match: ContestMatch, replay: Replay | None) -> Json:
            labels = {"home": names.of[match.home].label, "away": names.of[match.away].label}
            kept = replay_to_json(replay) if replay else {}
            return {"number": match.number, "match": match, "labels": labels, **kept}

        matches = ((each.id, each) for each in finished(call, state, with_cards=True))
        rendered = downloads.rendered(call.service, matches, line)
        return streaming.ndjson(call, rendered, "replays.ndjson", end=call.query["end"])

    @download("plays.csv", TABLE, schemas.ContestExportQuery)
    def export_plays(call: Call, id_: str) -> Response:
        """Download every card that was played in a contest.

        It covers the same matches as `replays.ndjson`, in the same order.
        """
        found = finished(call, it.kind.get(call.service, id_), with_cards=True)
        matches = ((each.id, Scheduled(each.number, each.home, each.away)) for each in found)
        return table_of_plays(call, downloads.rendered(call.service, matches, lines_of_plays))


def page_of_matches(
    call: Call, it: ContestRoutes[S], state: S, search: Search
) -> Page[ContestMatch]:
    matches = ContestMatches(call.service, it.kind, state)
    found = matches.find(search)
    shown = list(islice(found, search.limit))
    cursor = shown[-1][0] if next(found, None) else None
    return Page(list(matches.listed(number for _, number in shown)), cursor)


def _search(call: Call, it: ContestRoutes[S], state: S) -> Search:
    search = requests.search_in(call)
    entrant, opponent = (who and _entrant(call, it, state, who) for who in search.sides)
    return replace(search, entrant=entrant, opponent=opponent)


def _entrant(call: Call, it: ContestRoutes[S], state: S, asked: str) -> Entrant:
    """Failing all else it is a name in the standings, so no name can stand for another's id."""
    viewer = call.player if asked == "me" else call.viewer
    meant = it.kind.membership(call.service, state).named(asked, viewer)
    try:
        it.kind.occupants(state, meant)
    except NotFound as refusal:
        if asked == "me":
            raise
        named = it.names(call.service, state, None).of
        _, order = it.kind.ranking(call.service, state)
        names = {named[each].name: each for each in order}
        for name, entrant in names.items():
            if name.casefold() == asked.strip().casefold():
                return entrant
        more = f", and {len(names) - _CHOICES_SHOWN} more" * (len(names) > _CHOICES_SHOWN)
        choices = ", ".join(islice(names, _CHOICES_SHOWN)) or "nobody yet"
        raise NotFound(f"{refusal} It has {choices}{more}.") from None
    return meant


@route("GET", f"{MATCH}/twin", tag=replays.TAG, etag=True, refuses=[MatchNotOver])
def get_twin(call: Call, match_id: str) -> TwinOffer:
    """Find the match in which the same two played the same deal from the other sides."""
    return TwinOffer(history.twin_of(call.service, match_id, call.reader))


_BOT = "/v1/submissions/<submission_id>"
_of_a_bot = partial(route, "GET", tag=TAG, scopes=["read", "bots"])


@_of_a_bot(f"{_BOT}/matches", query=requests.PastQuery)
def list_bot_matches(call: Call, submission_id: str) -> Page[MatchSummary]:
    """List an uploaded bot's past matches, the last ended first.

    You get those that you can list elsewhere: the public ones, your own, and those of contests
    that are public or yours.
    """
    search = requests.search_in(call)
    walk = history.matches_of_bot(call.service, submission_id, call.viewer, search)
    return present.summaries(call.service, listings.page(walk, search))


@_of_a_bot(f"{_BOT}/statistics", scopes=(), replies={200: STATISTICS})
def get_bot_statistics(call: Call, submission_id: str) -> dict[str, listings.Record]:
    """Get an uploaded bot's record in each rule set.

    Scripted matches do not count, nor those in which it played for both teams. Those of a private
    contest count only if you are in it.
    """
    return history.records_of_bot(call.service, submission_id, call.reader)


@_of_a_bot(f"{_BOT}/opponents")
def list_bot_opponents(call: Call, submission_id: str) -> Page[HeadToHead]:
    """List an uploaded bot's record against each of the 200 opponents that it met most.

    It covers the counted matches that you can list.
    """
    found = history.opponents_of_bot(call.service, submission_id, call.viewer)
    return present.opponents(call.service, found)
