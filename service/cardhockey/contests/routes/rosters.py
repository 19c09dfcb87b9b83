"""What the routes of rosters answer, as JSON or as a spreadsheet."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from flask import Response

from cardhockey.contests.routes import schemas
from cardhockey.contests.routes.names import Names
from cardhockey.contests.use_cases.enrolment import Enrolment
from cardhockey.contests.use_cases.registrar import Account, notes_on
from cardhockey.engine import plain
from cardhockey.http import replies
from cardhockey.http.calls import Call
from cardhockey.http.links import url_of
from cardhockey.http.routing import Reply, Upload, json_response

ROSTER = {
    "resendable": True,
    "query": schemas.RosterQuery,
    "body": Upload(replies.CSV),
    "example": "Student ID,Bot name\ns1001,Slapshot\ns1002,Hat Trick\n",
    "replies": {
        201: Reply("An account a row.", {"application/json": schemas.Roster, replies.CSV: None}),
        200: Reply("A preview.", {"application/json": schemas.RosterPreview, replies.CSV: None}),
    },
}
TOKENS = {
    200: Reply("A student a row.", {"application/json": schemas.SignInPage, replies.CSV: None})
}


def enrol(call: Call, enrolment: Enrolment[Any, Any], names_in: Callable[[Any], Names]) -> Response:
    query = call.query
    choices = {name: query[name] for name in query.keys() - {"preview", "accounts_from"}}
    roster = enrolment.read(call.body, **choices)
    rows: list[Sequence[Any]]
    if query["preview"]:
        placed = enrolment.preview(roster.members)
        rows = [(it.member.label, it.name, it.source, it.member.real_name or None) for it in placed]
        response = partial(_table, call, schemas.RosterMember, "preview.csv", 200)
    else:
        state, accounts, placed = enrolment.enrol(roster, call.token)
        named = names_in(state).of
        rows = [
            (label, named[who].name, who.partition(":")[2], who, token, real_name or None)
            for who, label, real_name, token in accounts
            if who in named
        ]
        response = partial(_table, call, schemas.RosterAccount, "tokens.csv", 201)
    notes = notes_on(placed, carrying="accounts_from" in query, anonymous=query["anonymous"])
    return response(
        rows,
        label_column=roster.label_column,
        name_column=roster.name_column,
        skipped=[row._asdict() for row in roster.skipped],
        notes=[*roster.notes, *notes],
    )


def sign_ins(call: Call, accounts: Sequence[Account], names: Names, screen: str) -> Response:
    def link(token: str | None) -> str | None:
        return token and url_of(f"/#/account/{token}?to={screen}")

    rows = [
        (label, names.of[who].name, who, token, link(token), real_name or None)
        for who, label, real_name, token in accounts
        if who in names.of
    ]
    response = _table(call, schemas.SignIn, "tokens.csv", 200, rows)
    response.headers["Cache-Control"] = "no-store"
    return response


def _table(
    call: Call, item: type, filename: str, status: int, rows: Sequence[Sequence[Any]], **more: Any
) -> Response:
    if replies.CSV in call.request.headers.get("Accept", "").lower():
        response = replies.spreadsheet(call, list(plain.fields_of(item)), rows, filename)
        response.status_code = status
        return response
    return json_response({"items": [item(*row) for row in rows], "next": None, **more}, status)
