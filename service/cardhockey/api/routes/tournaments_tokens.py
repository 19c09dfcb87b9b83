"""Getting a class's tokens again, each with a link that signs its student in."""

from collections.abc import Mapping
from dataclasses import astuple
from functools import partial
from typing import Any

from flask import Response

from cardhockey.api import present_ladders, streaming
from cardhockey.api.calls import Call
from cardhockey.api.entrant_names import Named, Names
from cardhockey.api.links import url_of
from cardhockey.api.routes import ladders, tournaments
from cardhockey.api.routes.tournaments_rosters import wants_spreadsheet
from cardhockey.api.routing import Reply, json_response, route
from cardhockey.api.schemas.rosters import SignIn, SignInPage
from cardhockey.app.enrolment import Enrolment, InTournament, OnLadder
from cardhockey.app.ladders import reading as ladder_reading
from cardhockey.app.tournaments import reading
from cardhockey.app.tournaments.changes import NotTheOrganiser
from cardhockey.engine import plain
from cardhockey.tournaments.terms import Entrant

_tokens_route = partial(
    route,
    "GET",
    auth="required",
    replies={200: Reply("A student a row.", {"application/json": SignInPage, streaming.CSV: None})},
    refuses=[NotTheOrganiser],
)


@_tokens_route(f"{tournaments.TOURNAMENT}/tokens", tag=tournaments.TAG)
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
    names = present_ladders.names(call.service, ladder, call.player)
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
        return streaming.spreadsheet(call, header, map(astuple, items), "tokens.csv")
    response = json_response({"items": items, "next": None})
    response.headers["Cache-Control"] = "no-store"
    return response
