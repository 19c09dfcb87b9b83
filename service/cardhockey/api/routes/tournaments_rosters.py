"""Entering a class from its roster."""

from collections.abc import Sequence
from typing import Any

from flask import Response

from cardhockey.api import streaming
from cardhockey.api.calls import Call
from cardhockey.api.entrant_names import Names
from cardhockey.api.routes.tournaments import ENTERING, TAG, TOURNAMENT
from cardhockey.api.routing import Reply, Upload, json_response, route
from cardhockey.api.schemas import rosters as shapes
from cardhockey.app import rosters
from cardhockey.app.tournaments import enrolment, reading
from cardhockey.app.tournaments.changes import NotTheOrganiser
from cardhockey.engine import plain
from cardhockey.refusals import RegistrationClosed
from cardhockey.rosters.reading import Roster


@route(
    "POST",
    f"{TOURNAMENT}/roster",
    tag=TAG,
    auth="required",
    resendable=True,
    query=shapes.RosterQuery,
    body=Upload(streaming.CSV),
    example="label,name\ns1001,Slapshot\ns1002,Hat Trick\n",
    replies={
        201: Reply("An account a row.", {"application/json": shapes.Roster, streaming.CSV: None}),
        200: Reply("A preview.", {"application/json": shapes.RosterPreview, streaming.CSV: None}),
    },
    refuses=[NotTheOrganiser, RegistrationClosed, *ENTERING],
)
def enrol_roster(call: Call, tournament_id: str) -> Response:
    """Open and enter a bot account for each student of a roster.

    The body is CSV as a platform exports it. A label that was sent before gets its account and
    token again, so the roster is safe to send twice. With `Accept: text/csv` the reply is CSV, and
    holds only the `items`.
    """
    service, caller, choices = call.service, call.caller, dict(call.query)
    preview, earlier = choices.pop("preview"), choices.pop("accounts_from", None)
    roster = enrolment.read(service, caller, tournament_id, call.body, earlier, **choices)
    if preview:
        placements = enrolment.preview(service, caller, tournament_id, roster.members, earlier)
        planned = [(each.member.label, each.name, each.source) for each in placements]
        return _reply(call, 200, shapes.RosterMember, planned, roster, placements)

    enrolled, placements = enrolment.enrol(
        service, caller, tournament_id, roster.members, earlier, call.token
    )
    names = Names(service, reading.find(service, tournament_id).tournament, call.player)
    rows = [
        (label, names.of[entrant].name, entrant.partition(":")[2], entrant, token)
        for entrant, label, token in enrolled
        if entrant in names.of
    ]
    return _reply(call, 201, shapes.RosterAccount, rows, roster, placements)


def _reply(
    call: Call,
    status: int,
    item: type,
    rows: Sequence[Sequence[Any]],
    roster: Roster,
    placements: Sequence[rosters.Placement],
) -> Response:
    if streaming.CSV in call.request.headers.get("Accept", "").lower():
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
