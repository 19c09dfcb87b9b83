"""Tickets, with which a browser opens a stream or a socket, since it can send no token there."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from cardhockey.accounts.replies import Ticket
from cardhockey.accounts.rules.tokens import Use
from cardhockey.accounts.use_cases import tokens
from cardhockey.http import routing
from cardhockey.http.calls import Call
from cardhockey.http.links import path_of
from cardhockey.http.schemas import Nothing
from cardhockey.replies import moment

T = TypeVar("T", bound=Ticket)

route = partial(
    routing.route, "POST", auth="required", body=Nothing, example={}, replies={201: Ticket}
)


def issue(kind: type[T], call: Call, use: Use, path: str) -> T:
    ticket, expires_at = tokens.issue_ticket(call.service, call.actor, use)
    return kind(ticket, path_of(f"{path}?ticket={ticket}"), moment(expires_at))


def admit(call: Call, use: Use) -> Callable[[], object] | None:
    """Take any `?ticket=` in place of a token. Returns what a stream calls to keep it alive."""
    if "ticket" not in call.query:
        return None
    redeem = partial(tokens.redeem_ticket, call.service, call.query["ticket"], use)
    call.bearer = redeem()
    return redeem
