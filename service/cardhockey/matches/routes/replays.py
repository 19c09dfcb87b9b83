"""Looking back at one match."""

from flask import Response

from cardhockey.bots.analysis import Analysis, Margin
from cardhockey.engine import plain, replay_to_json
from cardhockey.engine.box_scores import BoxScore, box_score
from cardhockey.engine.plain import Json
from cardhockey.engine.replays import UnsoundReplay
from cardhockey.http.calls import Call
from cardhockey.http.derived import description_of, field_for, fields_for, make_schema, schema_for
from cardhockey.http.routing import Upload, json_response, route
from cardhockey.matches.routes import present, requests, views
from cardhockey.matches.routes.play import MATCH
from cardhockey.matches.use_cases import analyses, creation, logs, replays
from cardhockey.refusals import (
    LimitReached,
    MatchNotOver,
)
from cardhockey.submissions import routes as submissions
from cardhockey.submissions.routes import SeatLogPage

TAG = "Replays"
# Only a match that is over is analysed here, so the margin is never null.
ANALYSIS = make_schema(
    "Analysis", fields_for(Analysis) | {"margin": field_for(Margin)}, description_of(Analysis)
)


@route(
    "GET",
    f"{MATCH}/replay",
    tag=TAG,
    etag=True,
    large=True,
    replies={200: views.Replay},
    refuses=[MatchNotOver],
)
def get_replay(call: Call, match_id: str) -> Json:
    """Export a match that is over, with nothing hidden.

    `cardhockey verify` checks the file without a server.
    """
    return replay_to_json(replays.export(call.service, replays.history_of(call.service, match_id)))


@route(
    "POST",
    "/v1/replays",
    tag=TAG,
    auth="required",
    resendable=True,
    body=Upload("application/json", views.Replay),
    replies={201: views.Match},
    refuses=[UnsoundReplay],
    creates=MATCH,
)
def import_replay(call: Call) -> Json:
    """Import a replay file.

    It may be gzipped. If it verifies, it becomes a match that can be viewed and branched. Its
    seats belong to no account, and it counts in no statistics.
    """
    change = replays.import_replay(call.service, call.caller, call.body)
    return present.own_view(call.service, change.state, call.player)


@route(
    "POST",
    f"{MATCH}/forks",
    tag=TAG,
    auth="required",
    resendable=True,
    body=requests.NewFork,
    example={"at": 4, "seats": list(creation.DEFAULT_SEATS)},
    replies={201: views.Match},
    refuses=[MatchNotOver, LimitReached],
    creates=MATCH,
)
def fork_match(call: Call, match_id: str) -> Json:
    """Play on from any position of a match that is over.

    The new match is scripted. It starts with the original's events up to the last whole move at
    or before `at`, short of the move that ended it, and then `match_branched`.
    """
    table = creation.SeatingTerms(
        **{name: value for name, value in call.body.items() if name != "at"}
    )
    change = creation.fork(call.service, call.caller, match_id, call.body["at"], table)
    return present.own_view(call.service, change.state, call.player)


@route(
    "GET",
    f"{MATCH}/box-score",
    tag=TAG,
    etag=True,
    replies={200: schema_for(BoxScore)},
    refuses=[MatchNotOver],
)
def get_box_score(call: Call, match_id: str) -> Json:
    """Get a match's goals and each seat's calls, period by period."""
    entries = replays.history_of(call.service, match_id).entries()
    body: Json = plain.write(box_score(entry.event for entry in entries))
    return body


@route(
    "GET",
    f"{MATCH}/analysis",
    tag=TAG,
    etag=True,
    replies={200: ANALYSIS, 202: views.Pending},
    refuses=[MatchNotOver],
)
def get_analysis(call: Call, match_id: str) -> Json | Response:
    """Get the mistakes, the luck and the chances of winning in a match that is over.

    A worker works it out once. Until then the answer is 202: ask again after Retry-After. In a
    mirrored tournament it waits for both matches of the pair. `summary` speaks from the caller's
    side if they played for one, and from home's otherwise.
    """
    found = analyses.analysis(call.service, match_id, call.spender, call.viewer)
    if found is not None:
        return found
    response = json_response({"status": "pending"}, 202)
    response.headers["Retry-After"] = "1"
    return response


@route(
    "GET",
    "/v1/matches/<match_id>/logs",
    tag=submissions.TAG,
    auth="required",
    replies={200: SeatLogPage},
    refuses=[MatchNotOver],
)
def get_logs(call: Call, match_id: str) -> Json:
    """Get what your own uploaded bots printed in a match, with their faults.

    It waits until the match has ended, and its mirrored twin if it has one. A seat with nothing to
    show is left out.
    """
    return {"items": plain.write(logs.logs_of(call.service, call.player, match_id)), "next": None}
