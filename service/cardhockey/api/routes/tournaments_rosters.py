"""Entering a class from its roster."""

from contextlib import closing
from io import BytesIO

from flask import Response
from werkzeug.formparser import FormDataParser

from cardhockey.api import streaming
from cardhockey.api.calls import Call
from cardhockey.api.entrant_names import Names
from cardhockey.api.routes.tournaments import ENTERING, TAG, TOURNAMENT
from cardhockey.api.routing import Reply, Upload, route
from cardhockey.api.schemas import tournament_requests as requests
from cardhockey.api.schemas import tournament_views as views
from cardhockey.app.tournaments import changes, enrolment, reading
from cardhockey.app.tournaments.changes import NotTheOrganiser
from cardhockey.engine import plain
from cardhockey.engine.documents import Unreadable
from cardhockey.engine.plain import Json
from cardhockey.refusals import RegistrationClosed
from cardhockey.tournaments.roster import read_roster


@route(
    "POST",
    f"{TOURNAMENT}/roster",
    tag=TAG,
    auth="required",
    resendable=True,
    query=requests.RosterQuery,
    body=Upload(streaming.CSV),
    example="label,name\ns1001,Slapshot\ns1002,Hat Trick\n",
    replies={
        201: Reply("An account a row.", {"application/json": views.Roster, streaming.CSV: None})
    },
    refuses=[NotTheOrganiser, RegistrationClosed, *ENTERING],
)
def enrol_roster(call: Call, tournament_id: str) -> Json | Response:
    """Open and enter a bot account for each row of a roster.

    The body is CSV as a spreadsheet saves it. A label that is entered already gets its account and
    token again, so the roster is safe to send twice. With `Accept: text/csv` the reply is CSV.
    """
    service = call.service
    changes.require_organiser(reading.find(service, tournament_id).tournament, call.caller)
    enrolled = enrolment.enrol(
        service,
        call.caller,
        tournament_id,
        read_roster(_file_in(call), service.config.max_tournament_entrants, **call.query),
        own_token=call.request.headers["Authorization"].split()[1],
        address=call.address,
    )
    names = Names(service, reading.find(service, tournament_id).tournament, call.player)
    rows = [
        (label, names.of[entrant].name, entrant.partition(":")[2], entrant, token)
        for entrant, label, token in enrolled
        if entrant in names.of
    ]
    if streaming.CSV not in call.request.headers.get("Accept", "").lower():
        return {"items": [views.RosterAccount(*row) for row in rows], "next": None}
    columns = list(plain.fields_of(views.RosterAccount))
    response = streaming.spreadsheet(call, columns, rows, "tokens.csv")
    response.status_code = 201
    return response


def _file_in(call: Call) -> bytes:
    """The body, or the one file in it if it was sent as a form."""
    if call.request.mimetype != "multipart/form-data":
        return bytes(call.body)
    parser = FormDataParser(max_form_parts=8)
    form = (call.request.mimetype, len(call.body), call.request.mimetype_params)
    files = list(parser.parse(BytesIO(call.body), *form)[2].values())
    if len(files) != 1:
        raise Unreadable("Send the roster as the body itself, or as the only file of a form.")
    with closing(files[0]):
        return bytes(files[0].read())
