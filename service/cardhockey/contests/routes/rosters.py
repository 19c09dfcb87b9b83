"""Entering a class from its roster, and getting its tokens again."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple
from functools import partial
from typing import Any

from flask import Response

from cardhockey.contests.routes import schemas as shapes
from cardhockey.contests.routes.names import Named
from cardhockey.contests.routes.schemas import SignIn, SignInPage
from cardhockey.contests.rules.members import Entrant
from cardhockey.contests.rules.refusals import NotTheOrganiser
from cardhockey.contests.rules.rosters.reading import Roster
from cardhockey.contests.use_cases import accounts
from cardhockey.contests.use_cases.enrolment import Enrolment, InTournament, OnLadder
from cardhockey.engine import plain
from cardhockey.http import replies
from cardhockey.http.calls import Call
from cardhockey.http.links import url_of
from cardhockey.http.routing import Reply, Upload, json_response, route
from cardhockey.ladders.routes import organising as ladders
from cardhockey.ladders.routes import present
from cardhockey.ladders.use_cases import reading as ladder_reading
from cardhockey.refusals import RegistrationClosed
from cardhockey.tournaments.routes import organising
from cardhockey.tournaments.routes.organising import ENTERING, TAG, TOURNAMENT
from cardhockey.tournaments.routes.present import Names
from cardhockey.tournaments.use_cases import reading

roster_route = partial(
    route,
    "POST",
    auth="required",
    resendable=True,
    query=shapes.RosterQuery,
    body=Upload(replies.CSV),
    example="Student ID,Bot name\ns1001,Slapshot\ns1002,Hat Trick\n",
    replies={
        201: Reply("An account a row.", {"application/json": shapes.Roster, replies.CSV: None}),
        200: Reply("A preview.", {"application/json": shapes.RosterPreview, replies.CSV: None}),
    },
)


@roster_route(
    f"{TOURNAMENT}/roster",
    tag=TAG,
    refuses=[NotTheOrganiser, RegistrationClosed, *ENTERING],
)
def enrol_roster(call: Call, tournament_id: str) -> Response:
    """Open and enter a bot account for each student of a roster.

    The body is CSV as a platform exports it. A label that was sent before gets its account and
    token again, so the roster is safe to send twice. With `Accept: text/csv` the reply is CSV, and
    holds only the `items`.
    """

    def names() -> Mapping[Entrant, Named]:
        return Names(call.service, reading.find(call.service, tournament_id), call.player).of

    earlier = call.query.get("accounts_from")
    return answer(call, InTournament(call.service, call.caller, tournament_id, earlier), names)


def answer(
    call: Call, enrolment: Enrolment[Any, Any], names: Callable[[], Mapping[Entrant, Named]]
) -> Response:
    """`names` gives the event's entrants, once the roster is in."""
    choices = {k: v for k, v in call.query.items() if k not in ("preview", "accounts_from")}
    roster = enrolment.read(call.body, **choices)
    if call.query["preview"]:
        placements = enrolment.preview(roster.members)
        planned = [
            (each.member.label, each.name, each.source, each.member.real_name or None)
            for each in placements
        ]
        return _reply(call, 200, shapes.RosterMember, planned, roster, placements)

    enrolled, placements = enrolment.enrol(roster, call.token)
    named = names()
    rows = [
        (label, named[entrant].name, entrant.partition(":")[2], entrant, token, real_name or None)
        for entrant, label, real_name, token in enrolled
        if entrant in named
    ]
    return _reply(call, 201, shapes.RosterAccount, rows, roster, placements)


def wants_spreadsheet(call: Call) -> bool:
    return replies.CSV in call.request.headers.get("Accept", "").lower()


def _reply(
    call: Call,
    status: int,
    item: type,
    rows: Sequence[Sequence[Any]],
    roster: Roster,
    placements: Sequence[accounts.Placement],
) -> Response:
    if wants_spreadsheet(call):
        filename = "preview.csv" if call.query["preview"] else "tokens.csv"
        response = replies.spreadsheet(call, list(plain.fields_of(item)), rows, filename)
        response.status_code = status
        return response
    notes = accounts.notes_on(
        placements, carrying="accounts_from" in call.query, anonymous=call.query["anonymous"]
    )
    body = {
        "items": [item(*row) for row in rows],
        "next": None,
        "label_column": roster.label_column,
        "name_column": roster.name_column,
        "skipped": [row._asdict() for row in roster.skipped],
        "notes": [*roster.notes, *notes],
    }
    return json_response(body, status)


_tokens_route = partial(
    route,
    "GET",
    auth="required",
    replies={200: Reply("A student a row.", {"application/json": SignInPage, replies.CSV: None})},
    refuses=[NotTheOrganiser],
)


@_tokens_route(f"{organising.TOURNAMENT}/tokens", tag=organising.TAG)
def list_roster_tokens(call: Call, tournament_id: str) -> Response:
    """Get the token and the sign-in link of everyone who was entered from a roster.

    Send the organiser's token that sent the roster. With `Accept: text/csv` the reply is CSV.
    """
    enrolment = InTournament(call.service, call.caller, tournament_id)
    names = Names(call.service, reading.find(call.service, tournament_id), call.player).of
    return _answer(call, enrolment, names, f"tournament/{tournament_id}")


@_tokens_route(f"{ladders.LADDER}/tokens", tag=ladders.TAG)
def list_ladder_tokens(call: Call, ladder_id: str) -> Response:
    """Get the token and the sign-in link of every member from a roster, as for a tournament."""
    ladder = ladder_reading.find(call.service, ladder_id)
    names = present.names(call.service, ladder, call.player)
    return _answer(
        call, OnLadder(call.service, call.caller, ladder_id), names, f"ladder/{ladder_id}"
    )


def _answer(
    call: Call, enrolment: Enrolment[Any, Any], names: Mapping[Entrant, Named], screen: str
) -> Response:
    def link(token: str) -> str:
        return url_of(f"/#/account/{token}?to={screen}")

    items = [
        SignIn(label, names[entrant].name, entrant, token, token and link(token), real_name or None)
        for entrant, label, real_name, token in enrolment.accounts(call.token)
        if entrant in names
    ]
    if wants_spreadsheet(call):
        header = list(plain.fields_of(SignIn))
        return replies.spreadsheet(call, header, map(astuple, items), "tokens.csv")
    response = json_response({"items": items, "next": None})
    response.headers["Cache-Control"] = "no-store"
    return response
