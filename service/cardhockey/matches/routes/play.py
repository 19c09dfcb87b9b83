"""Creating a match, moving in it and following it."""

from flask import Response

from cardhockey.accounts.replies import Ticket
from cardhockey.accounts.rules.tokens import Use
from cardhockey.accounts.use_cases import presence
from cardhockey.commits import Change
from cardhockey.engine import refusals
from cardhockey.engine.rulesets import RULESETS
from cardhockey.http import tickets
from cardhockey.http.calls import Call
from cardhockey.http.following import EVENT_STREAM, embedded, events_reply, wait_for
from cardhockey.http.routing import Reply, action, route
from cardhockey.matches.replies import Events, MatchView, MoveResult
from cardhockey.matches.routes import present, requests
from cardhockey.matches.routes.following import MatchCursor
from cardhockey.matches.routes.moves import Move, intent_of
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.summaries import list_name
from cardhockey.matches.use_cases import creation, listings, moves, replays
from cardhockey.news import News
from cardhockey.paging import Page
from cardhockey.refusals import LimitReached, MatchNotOver, NotYourSeat, RateLimited, StaleVersion

TAG = "Play"
MATCH = "/v1/matches/<match_id>"

_OUT_OF_TURN = (
    NotYourSeat,
    StaleVersion,
    refusals.NotYourTurn,
    refusals.MatchOver,
    refusals.MatchNotStarted,
    refusals.WrongMoment,
)


@action(
    "/v1/matches",
    tag=TAG,
    body=requests.NewMatch,
    example={"ruleset": "classic", "seats": list(creation.DEFAULT_SEATS)},
    refuses=[LimitReached],
    creates=MATCH,
)
def create_match(call: Call) -> MatchView:
    """Create a match.

    Every field is optional. Play starts when the last seat is taken.
    """
    change = creation.create_match(call.service, call.caller, creation.Terms(**call.body))
    return present.own_view(call, change.state)


@route(
    "GET",
    MATCH,
    tag=TAG,
    scopes=["play"],
    query=requests.PositionQuery,
    etag=True,
    refuses=[MatchNotOver],
)
def get_match(call: Call, match_id: str) -> MatchView:
    """View a match, now or as it stood at a version.

    You see your own hands. Once the match is over, anyone may look as any seat.
    """
    seat = call.query.get("seat")
    history, seats = replays.position(
        replays.history_of(call.service, match_id, call.reader),
        call.viewer,
        call.query.get("at"),
        seat if seat in (None, "all") else int(seat),
    )
    return present.view_as(call.service, history, seats)


@action(
    f"{MATCH}/moves",
    tag=TAG,
    in_play=True,
    body=Move,
    example={"type": "play", "card": "TH", "version": 9},
    refuses=[
        *_OUT_OF_TURN,
        refusals.CardNotInHand,
        *(refusal for rules in RULESETS.values() for refusal in rules.refusals),
        refusals.MoveNotInRuleset,
    ],
)
def make_move(call: Call, match_id: str) -> MoveResult:
    """Make a move, or resign.

    Post one of the view's `legal_moves`, with the view's `version`. If the reply is lost, send
    the same again: you get the first answer, and nothing is played twice. No rate limit ever
    refuses a legal move.
    """
    return _moved(call, moves.make_move(call.service, call.caller, match_id, intent_of(call.body)))


@action(
    f"{MATCH}/faults",
    tag=TAG,
    in_play=True,
    body=requests.FaultReport,
    example={"reason": "crash", "version": 9},
    refuses=_OUT_OF_TURN,
)
def report_fault(call: Call, match_id: str) -> MoveResult:
    """Report that your bot failed to choose a move.

    The server makes a random move for the seat, whose event has the reason as its `substitute`.
    It counts as a hosted bot's fault does. Like a move, it is safe to send again.
    """
    return _moved(call, moves.report_fault(call.service, call.caller, match_id, **call.body))


def _moved(call: Call, change: Change[History]) -> MoveResult:
    if change.repeated:
        call.site.throttle.spend(call.player)
    history, player = change.state, call.player
    match = present.view_in_play(call, history, player)
    return MoveResult(embedded(present.frames(history, change.since, player)), match)


@route(
    "GET",
    "/v1/me/turns",
    tag=TAG,
    auth="required",
    scopes=["play"],
    in_play=True,
    query=requests.TurnsQuery,
)
def list_turns(call: Call) -> Page[MatchView]:
    """List the matches in which you have a legal move, oldest first.

    With `wait`, this waits for one. A whole bot is a loop of this request and a move.
    """
    service, player, cursor = call.service, call.player, call.query.get("cursor")
    if call.query["ready"]:
        presence.note_awaiting_turns(service, player)

    def look(_: News) -> Page[History]:
        return listings.turns(service, player, cursor, call.query["limit"])

    try:
        call.site.throttle.spend(player)
    except RateLimited:
        # No quota may keep a player from a legal move, but one at a time will do.
        page = listings.turns(service, player, cursor, 1)
        if not page.items:
            raise
    else:
        page = wait_for(call, list_name("turns", player), look, lambda found: bool(found.items))
    items = [present.view_in_play(call, each, player) for each in page.items]
    return Page(items, page.next)


@route(
    "GET",
    f"{MATCH}/events",
    tag=TAG,
    scopes=["play"],
    query=requests.MatchEventsQuery,
    headers={"Last-Event-ID": "For a stream, the version to resume after. It outranks `after`."},
    replies={
        200: Reply(
            "The events, as the caller may see them.",
            {"application/json": Events, EVENT_STREAM: None},
        ),
        204: Reply("For a stream: the match is over, and you have had its last event."),
    },
    refuses=[LimitReached, MatchNotOver],
)
def get_events(call: Call, match_id: str) -> Events | Response:
    """Get a match's events, wait for them, or stream them.

    With `Accept: text/event-stream` these are server-sent events, each with its version as `id`
    and an Event as `data`. The stream sends a comment at least every 10 s, and ends after the
    last event.
    """
    renew = tickets.admit(call, Use.of_match(match_id))
    return events_reply(call, Events, MatchCursor(call, match_id, call.query["after"]), renew)


@tickets.route(f"{MATCH}/tickets", tag=TAG, scopes=["play"], refuses=[MatchNotOver])
def create_ticket(call: Call, match_id: str) -> Ticket:
    """Get a ticket for an EventSource, which cannot send a token.

    It reads this one match's events as you. It lapses five minutes after its last use, and
    with the token that it was made with.
    """
    use = Use.of_match(replays.history_of(call.service, match_id, call.reader).id)
    return tickets.issue(Ticket, call, use, f"/v1/matches/{match_id}/events")
