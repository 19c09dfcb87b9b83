"""Entering a class from its roster."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from flask import Response

from cardhockey.api import streaming
from cardhockey.api.calls import Call
from cardhockey.api.entrant_names import Named, Names
from cardhockey.api.routes.tournaments import ENTERING, TAG, TOURNAMENT
from cardhockey.api.routing import Reply, Upload, json_response, route
from cardhockey.api.schemas import rosters as shapes
from cardhockey.app import rosters
from cardhockey.app.enrolment import Enrolment, InTournament
from cardhockey.app.tournaments import reading
from cardhockey.app.tournaments.changes import NotTheOrganiser
from cardhockey.engine import plain
from cardhockey.refusals import RegistrationClosed
from cardhockey.rosters.reading import Roster
from cardhockey.tournaments.terms import Entrant

roster_route = partial(
    route,
    "POST",
    auth="required",
    resendable=True,
    query=shapes.RosterQuery,
    body=Upload(streaming.CSV),
    example="Student ID,Bot name\ns1001,Slapshot\ns1002,Hat Trick\n",
    replies={
        201: Reply("An account a row.", {"application/json": shapes.Roster, streaming.CSV: None}),
        200: Reply("A preview.", {"application/json": shapes.RosterPreview, streaming.CSV: None}),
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
    return streaming.CSV in call.request.headers.get("Accept", "").lower()


def _reply(
    call: Call,
    status: int,
    item: type,
    rows: Sequence[Sequence[Any]],
    roster: Roster,
    placements: Sequence[rosters.Placement],
) -> Response:
    if wants_spreadsheet(call):
        filename = "preview.csv" if call.query["preview"] else "tokens.csv"
        response = streaming.spreadsheet(call, list(plain.fields_of(item)), rows, filename)
        response.status_code = status
        return response
    notes = rosters.notes_on(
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
