"""Creating, managing and watching ladders."""

from collections.abc import Mapping
from functools import partial

import orjson
from flask import Response

from cardhockey.contests.routes.names import Named
from cardhockey.contests.routes.rosters import answer, roster_route
from cardhockey.contests.rules.refusals import NotAnEntrant, NotInvited, NotTheOrganiser
from cardhockey.contests.use_cases.enrolment import OnLadder
from cardhockey.engine.plain import Json
from cardhockey.http.calls import Call
from cardhockey.http.derived import schema_for
from cardhockey.http.routing import Rendered, Reply, route
from cardhockey.http.schemas import Nothing
from cardhockey.ladders.routes import present
from cardhockey.ladders.routes import schemas as shapes
from cardhockey.ladders.rules.decisions import LadderClosed, LadderFull
from cardhockey.ladders.rules.state import Ladder
from cardhockey.ladders.rules.terms import Terms
from cardhockey.ladders.use_cases import organising, reading
from cardhockey.refusals import LimitReached, RegistrationClosed, UploadsUnavailable

TAG = "Ladders"
LADDER = "/v1/ladders/<ladder_id>"

_VIEW = schema_for(shapes.Ladder)
_LATER = "2036-03-01T19:30:00Z"

_list = partial(route, "GET", tag=TAG, query=shapes.LaddersQuery, replies={200: shapes.LadderPage})
action = partial(
    route,
    "POST",
    tag=TAG,
    auth="required",
    resendable=True,
    gated_by="ladder_id",  # or a class that enters at once would conflict again and again
    body=Nothing,
    example={},
    replies={200: _VIEW},
)


@route(
    "POST",
    "/v1/ladders",
    tag=TAG,
    auth="required",
    resendable=True,
    body=shapes.NewLadder,
    example={"name": "Bots 101", "registration": "open"},
    replies={201: _VIEW},
    refuses=[LimitReached, UploadsUnavailable],
    creates=LADDER,
)
def create_ladder(call: Call) -> Json:
    """Create a ladder, with you as its organiser."""
    terms = Terms(**{name: value for name, value in call.body.items() if value is not None})
    return _view(call, organising.create(call.service, call.caller, terms))


@_list("/v1/ladders")
def list_public_ladders(call: Call) -> Json:
    """List the public ladders, newest first."""
    return _page(call, None)


@_list("/v1/me/ladders", auth="required")
def list_my_ladders(call: Call) -> Json:
    """List the ladders that you organise, assist on, are a member of or are invited to."""
    return _page(call, call.player)


@route("GET", LADDER, tag=TAG, etag=True, replies={200: _VIEW})
def get_ladder(call: Call, ladder_id: str) -> Rendered:
    """Get a ladder and its standings."""
    return present.view(call, reading.find(call.service, ladder_id))


@roster_route(
    f"{LADDER}/roster",
    tag=TAG,
    refuses=[NotTheOrganiser, RegistrationClosed, LadderClosed, LadderFull],
)
def enrol_ladder_roster(call: Call, ladder_id: str) -> Response:
    """Open an account for each student of a roster, and make it a member.

    It works as a tournament's roster does.
    """

    def names() -> Mapping[str, Named]:
        return present.names(call.service, reading.find(call.service, ladder_id), call.player)

    earlier = call.query.get("accounts_from")
    return answer(call, OnLadder(call.service, call.caller, ladder_id, earlier), names)


@action(
    f"{LADDER}/entrants",
    body=shapes.LadderInvitations,
    example={"entrants": ["me"]},
    refuses=[NotTheOrganiser, LadderClosed, LadderFull],
)
def invite_to_ladder(call: Call, ladder_id: str) -> Json:
    """Invite players who have accounts already."""
    wishes = call.body["entrants"]
    return _view(call, organising.invite(call.service, call.caller, ladder_id, wishes))


@action(f"{LADDER}/join", refuses=[NotInvited, LadderClosed, LadderFull])
def join_ladder(call: Call, ladder_id: str) -> Json:
    """Accept an invitation, or join an open ladder."""
    return _view(call, organising.join(call.service, call.caller, ladder_id))


@action(
    f"{LADDER}/withdraw",
    body=shapes.LadderWithdrawal,
    refuses=[NotTheOrganiser, NotAnEntrant, LadderClosed],
)
def withdraw_from_ladder(call: Call, ladder_id: str) -> Json:
    """Decline an invitation or leave. The organiser can remove anyone."""
    wish = call.body.get("entrant") or "me"
    return _view(call, organising.withdraw(call.service, call.caller, ladder_id, wish))


@action(
    f"{LADDER}/reschedule",
    body=shapes.NewClose,
    example={"closes_at": _LATER},
    refuses=[NotTheOrganiser, LadderClosed],
)
def reschedule_ladder(call: Call, ladder_id: str) -> Json:
    """Set, move or clear the time at which a ladder closes by itself."""
    at = call.body["closes_at"]
    return _view(call, organising.move_close(call.service, call.caller, ladder_id, at))


@action(
    f"{LADDER}/extensions",
    body=shapes.Extension,
    example={"entrant": "me", "until": _LATER},
    refuses=[NotTheOrganiser, NotAnEntrant, LadderClosed],
)
def extend_deadline(call: Call, ladder_id: str) -> Json:
    """Give one member longer, as the organiser or an assistant. The final waits for them."""
    wish, until = call.body["entrant"], call.body["until"]
    return _view(call, organising.extend(call.service, call.caller, ladder_id, wish, until))


@action(
    f"{LADDER}/assistants",
    body=shapes.Assistants,
    example={"assistants": []},
    refuses=[NotTheOrganiser],
)
def name_assistants(call: Call, ladder_id: str) -> Json:
    """Say who the assistants are, in place of any earlier ones.

    They see labels, entries, grades and sources, and can give extensions.
    """
    wishes = call.body["assistants"]
    return _view(call, organising.name_assistants(call.service, call.caller, ladder_id, wishes))


@action(f"{LADDER}/close", refuses=[NotTheOrganiser])
def close_ladder(call: Call, ladder_id: str) -> Json:
    """Close a ladder now.

    The final begins at once, unless an extension is running or an entry is still being checked.
    """
    return _view(call, organising.close(call.service, call.caller, ladder_id))


@route(
    "DELETE",
    LADDER,
    tag=TAG,
    auth="required",
    replies={204: Reply("It is gone.")},
    refuses=[NotTheOrganiser],
)
def delete_ladder(call: Call, ladder_id: str) -> None:
    """Delete a ladder and its matches. Its final stays, as a tournament with no labels."""
    organising.delete(call.service, call.caller, ladder_id)


def _view(call: Call, ladder: Ladder) -> Json:
    body: Json = orjson.loads(present.view(call, ladder).body)
    return body


def _page(call: Call, player: str | None) -> Json:
    query, now = call.query, call.service.now()
    page = reading.listed(
        call.service, player, query.get("status", ()), query.get("cursor"), query["limit"]
    )
    return {"items": [present.summary(each, now) for each in page.items], "next": page.next}
