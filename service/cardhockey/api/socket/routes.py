"""Opening the socket."""

from contextlib import ExitStack

from flask import Response

from cardhockey.accounts.replies import SocketTicket
from cardhockey.accounts.routes.feed import NOW, FeedCursor
from cardhockey.accounts.rules.feed import OLDEST
from cardhockey.accounts.rules.tokens import SOCKET_TICKET
from cardhockey.accounts.use_cases import following
from cardhockey.api.socket import wire
from cardhockey.api.socket.session import Session
from cardhockey.http import tickets
from cardhockey.http.calls import Call
from cardhockey.http.fields import Text, flag
from cardhockey.http.routing import Reply, no_content, route
from cardhockey.http.schemas import Input, about
from cardhockey.http.streaming import hold_place
from cardhockey.refusals import LimitReached, Unavailable, UpgradeRequired

TAG = "Play"
SOCKET = "/v1/me/socket"


class SocketQuery(Input):
    ticket = Text(metadata=about("In place of a token, for a browser."))
    after = FeedCursor(
        "Send the notices after this cursor. Empty means all that are kept. The default is `now`."
    )
    events = flag("With false, you get the events only of what you `follow`.", default=True)
    changes = flag("With true, you also get `changed` messages, as a page needs them.")


@route(
    "GET",
    SOCKET,
    tag=TAG,
    scopes=["play"],  # which covers every message on it
    query=SocketQuery,
    replies={101: Reply("It is open. Send a ClientMessage, and expect a ServerMessage.")},
    refuses=[UpgradeRequired, LimitReached],
)
def open_socket(call: Call) -> Response:
    """Open a WebSocket for all your matches.

    It needs a token or a ticket. It brings your turns, your matches' events and your notices, and
    takes your moves. Each text frame is a ClientMessage or a ServerMessage.
    """
    request, service = call.request, call.service
    headers = wire.accept(request)
    tickets.admit(call, SOCKET_TICKET)
    _ = call.player
    if (connection := request.environ.get("gunicorn.socket")) is None:
        raise UpgradeRequired(
            "This server does not run on gunicorn, so it has no socket. Use HTTP."
        )
    if following.is_stopping(service):
        raise Unavailable("This process is stopping. Connect again.")

    session = Session(call, wire.Wire(connection, service.config))
    with ExitStack() as stack:
        stack.enter_context(hold_place(call))
        stack.callback(session.close)
        session.open(call.query.get("after", OLDEST if "after" in request.args else NOW))
        stack.callback(session.run)
        response = no_content(101)
        response.headers.extend(headers)
        response.call_on_close(stack.pop_all().close)  # which the server calls once it has answered
        return response


@tickets.route("/v1/me/tickets", tag=TAG, scopes=["play"], replies={201: SocketTicket})
def create_socket_ticket(call: Call) -> SocketTicket:
    """Get a ticket for a browser's WebSocket, which cannot send a token.

    It opens one socket as you, within a minute, and is good for nothing else.
    """
    return tickets.issue(SocketTicket, call, SOCKET_TICKET, SOCKET)
