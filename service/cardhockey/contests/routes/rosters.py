"""What the routes of rosters answer, as JSON or as a spreadsheet."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from flask import Response

from cardhockey.contests.replies import (
    Roster,
    RosterAccount,
    RosterMember,
    RosterPreview,
    RosterReport,
    SignIn,
)
from cardhockey.contests.routes import schemas
from cardhockey.contests.routes.names import Names
from cardhockey.contests.rules.rosters.skipping import SkippedRow
from cardhockey.contests.use_cases.enrolment import Enrolment
from cardhockey.contests.use_cases.registrar import Account, Placement, notes_on
from cardhockey.engine import plain
from cardhockey.http import streaming
from cardhockey.http.calls import Call
from cardhockey.http.links import url_of
from cardhockey.http.routing import Reply, Upload, json_response
from cardhockey.paging import Page

_Reading: TypeAlias = tuple[str | None, str | None, tuple[SkippedRow, ...], tuple[str, ...]]

ROSTER = {
    "resendable": True,
    "query": schemas.RosterQuery,
    "body": Upload(streaming.CSV),
    "example": "Student ID,Bot name\ns1001,Slapshot\ns1002,Hat Trick\n",
    "replies": {
        201: Reply("An account a row.", {"application/json": Roster, streaming.CSV: None}),
        200: Reply("A preview.", {"application/json": RosterPreview, streaming.CSV: None}),
    },
}
TOKENS = {200: Reply("A student a row.", {"application/json": Page[SignIn], streaming.CSV: None})}


def enrol(call: Call, enrolment: Enrolment[Any, Any], names_in: Callable[[Any], Names]) -> Response:
    query = call.query
    choices = {name: query[name] for name in query.keys() - {"preview", "accounts_from"}}
    roster = enrolment.read(call.body, **choices)

    def reading(placed: Sequence[Placement]) -> _Reading:
        notes = notes_on(placed, carrying="accounts_from" in query, anonymous=query["anonymous"])
        return (
            roster.label_column,
            roster.name_column,
            tuple(roster.skipped),
            (*roster.notes, *notes),
        )

    if query["preview"]:
        placed = enrolment.preview(roster.members)
        members = tuple(
            RosterMember(it.member.label, it.name, it.source, it.member.real_name or None)
            for it in placed
        )
        preview = RosterPreview(members, None, *reading(placed))
        return _table(call, preview, RosterMember, "preview.csv")
    state, accounts, placed = enrolment.enrol(roster, call.token)
    named = names_in(state).of
    items = tuple(
        RosterAccount(label, named[who].name, who.partition(":")[2], who, token, real_name or None)
        for who, label, real_name, token in accounts
        if who in named
    )
    response = _table(call, Roster(items, None, *reading(placed)), RosterAccount, "tokens.csv")
    response.status_code = 201
    return response


def sign_ins(call: Call, accounts: Sequence[Account], names: Names, screen: str) -> Response:
    def link(token: str | None) -> str | None:
        return token and url_of(f"/#/account/{token}?to={screen}")

    rows = [
        SignIn(label, names.of[who].name, who, token, link(token), real_name or None)
        for who, label, real_name, token in accounts
        if who in names.of
    ]
    response = _table(call, Page(rows, None), SignIn, "tokens.csv")
    response.headers["Cache-Control"] = "no-store"
    return response


def _table(call: Call, reply: RosterReport | Page[SignIn], item: type, filename: str) -> Response:
    if streaming.CSV not in call.request.headers.get("Accept", "").lower():
        return json_response(reply)
    rows = [list(vars(row).values()) for row in reply.items]
    return streaming.spreadsheet(call, list(plain.fields_of(item)), rows, filename)
