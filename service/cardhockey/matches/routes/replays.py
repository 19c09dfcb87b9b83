"""Looking back at one match."""

from flask import Response

from cardhockey.engine import Replay
from cardhockey.engine.box_scores import BoxScore, box_score
from cardhockey.engine.plain import Json
from cardhockey.engine.replays import UnsoundReplay
from cardhockey.http.calls import Call
from cardhockey.http.routing import Reply, Upload, action, json_response, route
from cardhockey.matches.replies import Analysis, MatchView, Pending
from cardhockey.matches.routes import present, requests
from cardhockey.matches.routes.play import MATCH
from cardhockey.matches.use_cases import analyses, creation, imports, replays
from cardhockey.paging import Page
from cardhockey.refusals import LimitReached, MatchNotOver, NotTheCreator
from cardhockey.submissions import routes as submissions
from cardhockey.submissions.rules.reports import SeatLog

TAG = "Replays"


@route("GET", f"{MATCH}/replay", tag=TAG, etag=True, large=True, refuses=[MatchNotOver])
def get_replay(call: Call, match_id: str) -> Replay:
    """Export a match that is over, with nothing hidden.

    `cardhockey verify` checks the file without a server.
    """
    return replays.export(call.service, match_id, call.reader)


@action(
    "/v1/replays",
    tag=TAG,
    body=Upload("application/json", Replay),
    refuses=[UnsoundReplay],
    creates=MATCH,
)
def import_replay(call: Call) -> MatchView:
    """Import a replay file.

    It may be gzipped. If it verifies, it becomes a match that can be viewed and branched. Its
    seats belong to no account, and it counts in no statistics. If you have imported the same
    replay before, the reply is that match.
    """
    change = imports.import_replay(call.service, call.caller, call.body)
    return present.own_view(call, change.state)


@route(
    "DELETE",
    "/v1/replays/<match_id>",
    tag=TAG,
    auth="required",
    scopes=["play"],
    replies={204: Reply("It is removed.")},
    refuses=[NotTheCreator],
)
def remove_replay(call: Call, match_id: str) -> None:
    """Remove a match that you imported. Its links stop working, and its branches stay."""
    imports.remove_import(call.service, call.player, match_id)


@action(
    f"{MATCH}/forks",
    tag=TAG,
    body=requests.NewFork,
    example={"at": 4, "seats": list(creation.DEFAULT_SEATS)},
    refuses=[MatchNotOver, LimitReached],
    creates=MATCH,
)
def fork_match(call: Call, match_id: str) -> MatchView:
    """Play on from any position of a match that is over.

    The new match is scripted. It starts with the original's events up to the last whole move at
    or before `at`, short of the move that ended it, and then `match_branched`.
    """
    at = call.body.pop("at")
    change = creation.fork(call.service, call.caller, match_id, at, creation.Terms(**call.body))
    return present.own_view(call, change.state)


@route("GET", f"{MATCH}/box-score", tag=TAG, etag=True, refuses=[MatchNotOver])
def get_box_score(call: Call, match_id: str) -> BoxScore:
    """Get a match's goals and each seat's calls, period by period."""
    entries = replays.history_of(call.service, match_id, call.reader).entries()
    return box_score(entry.event for entry in entries)


@route(
    "GET",
    f"{MATCH}/analysis",
    tag=TAG,
    etag=True,
    scopes=["read", "play"],
    replies={200: Analysis, 202: Pending},
    refuses=[MatchNotOver],
)
def get_analysis(call: Call, match_id: str) -> Json | Response:
    """Get the mistakes, the luck and the chances of winning in a match that is over.

    A worker works it out once. Until then the answer is 202: ask again after Retry-After. In a
    mirrored tournament it waits for both matches of the pair. `summary` speaks from the caller's
    side if they played for one, and from home's otherwise.
    """
    history = replays.history_of(call.service, match_id, call.reader)
    found = analyses.analysis(call.service, history, call.spender, call.viewer)
    if found is not None:
        return found
    response = json_response(Pending("pending"), 202)
    response.headers["Retry-After"] = "1"
    return response


@route(
    "GET",
    f"{MATCH}/logs",
    tag=submissions.TAG,
    auth="required",
    scopes=["bots"],
    refuses=[MatchNotOver],
)
def get_logs(call: Call, match_id: str) -> Page[SeatLog]:
    """Get what your own or your team's uploaded bots printed in a match, with their faults.

    It waits until the match has ended, and its mirrored twin if it has one. A seat with nothing to
    show is left out.
    """
    return Page(replays.logs_of(call.service, call.player, match_id), None)
