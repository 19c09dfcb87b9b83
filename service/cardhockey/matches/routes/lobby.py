"""Finding matches, and taking and leaving seats."""

from collections.abc import Callable, Sequence
from typing import Any

from cardhockey.commits import Change
from cardhockey.engine.refusals import (
    MatchNotStarted,
    MatchOver,
    MatchStarted,
    NoStandIn,
    Refusal,
    SeatTaken,
)
from cardhockey.http import schemas
from cardhockey.http.calls import Call
from cardhockey.http.fields import PageQuery
from cardhockey.http.routing import H, Shape, route
from cardhockey.matches.replies import Absence, MatchSummary, MatchView, RematchOffer
from cardhockey.matches.routes import present, requests
from cardhockey.matches.routes.play import MATCH
from cardhockey.matches.rules.history import History
from cardhockey.matches.use_cases import absence, listings, lobby, rematches
from cardhockey.matches.use_cases.listings import Search
from cardhockey.paging import Page
from cardhockey.refusals import (
    LimitReached,
    MatchNotOver,
    NotTheCreator,
    NotYourSeat,
    SeatNotAbsent,
    TournamentMatch,
)

TAG = "Lobby"


def _action(
    name: str, body: Shape, example: Any, refuses: Sequence[type[Refusal]]
) -> Callable[[H], H]:
    return route(
        "POST",
        f"{MATCH}/{name}",
        tag=TAG,
        auth="required",
        resendable=True,
        body=body,
        example=example,
        refuses=[*refuses, LimitReached],
    )


def _view(call: Call, change: Change[History]) -> MatchView:
    return present.own_view(call.service, change.state, call.player)


@route("GET", "/v1/matches", tag=TAG, query=requests.LobbyQuery)
def list_public_matches(call: Call) -> Page[MatchSummary]:
    """List public matches, the last created first."""
    page = listings.public_matches(call.service, Search(**call.query))
    return present.summaries(call.service, page)


@route("GET", "/v1/me/matches", tag=TAG, auth="required", query=requests.OwnQuery)
def list_my_matches(call: Call) -> Page[MatchSummary]:
    """List the matches that you created or sit in, the last created first."""
    page = listings.own_matches(call.service, call.player, Search(**call.query))
    return present.summaries(call.service, page)


@route("GET", "/v1/me/invitations", tag=TAG, auth="required", query=PageQuery)
def list_invitations(call: Call) -> Page[MatchSummary]:
    """List the matches that keep a seat for you.

    Join one to accept.
    """
    page = listings.invitations(call.service, call.player, Search(**call.query))
    return present.summaries(call.service, page)


@_action("join", requests.SeatChoice, {"seat": 1}, [SeatTaken, MatchOver])
def join_match(call: Call, match_id: str) -> MatchView:
    """Take a seat.

    With no `seat` you get the seats kept for you, or else the first open one. If you are
    seated already, naming no seat or your own changes nothing, and naming another adds it. If you
    are invited and name another seat, the one that was kept for you becomes open.
    """
    return _view(call, lobby.join(call.service, call.caller, match_id, call.body["seat"]))


@_action(
    "change-seat",
    requests.NewSeat,
    {"seat": 2},
    [SeatTaken, MatchStarted, MatchOver, TournamentMatch],
)
def change_seat(call: Call, match_id: str) -> MatchView:
    """Make one seat your only seat, before the start.

    Any other that you hold, or that is kept for you, becomes open in the same step. If the seat
    is taken, nothing changes.
    """
    return _view(call, lobby.change_seat(call.service, call.caller, match_id, call.body["seat"]))


@_action(
    "invite",
    requests.Invitation,
    {"player": "p6t2hd4c7r3j5fe2uq6s", "seat": 1},
    [NotTheCreator, SeatTaken, MatchStarted, MatchOver, TournamentMatch],
)
def invite_player(call: Call, match_id: str) -> MatchView:
    """Keep an empty seat, such as one that was declined, for a player.

    This is for the creator. Naming a seat that is kept for someone else withdraws their invitation.
    """
    return _view(call, lobby.invite(call.service, call.caller, match_id, **call.body))


@_action("decline", schemas.Nothing, {}, [NotYourSeat, MatchOver, TournamentMatch])
def decline_invitation(call: Call, match_id: str) -> MatchView:
    """Decline the seats kept for you, which become open."""
    return _view(call, lobby.decline(call.service, call.caller, match_id))


@_action("leave", requests.SeatChoice, {}, [NotYourSeat, MatchStarted, MatchOver, TournamentMatch])
def leave_match(call: Call, match_id: str) -> MatchView:
    """Give up one of your seats, or all of them, before the start."""
    return _view(call, lobby.leave(call.service, call.caller, match_id, call.body["seat"]))


@_action("cancel", schemas.Nothing, {}, [NotTheCreator, MatchStarted, MatchOver, TournamentMatch])
def cancel_match(call: Call, match_id: str) -> MatchView:
    """Call off a match that you created, before the start.

    Once its creator has been gone for 120 s, anyone who has a seat may do this.
    """
    return _view(call, lobby.cancel(call.service, call.caller, match_id))


@_action(
    "fill",
    requests.Fill,
    {"bot": "counter"},
    [NotTheCreator, MatchStarted, MatchOver, TournamentMatch],
)
def fill_seats(call: Call, match_id: str) -> MatchView:
    """Put a bot in every empty seat of a match that you created, which starts it.

    Once its creator has been gone for 120 s, anyone who has a seat may do this.
    """
    return _view(call, lobby.fill(call.service, call.caller, match_id, call.body["bot"]))


@_action(
    "hand-over",
    requests.HandOver,
    {"seat": 1},
    [NotTheCreator, SeatNotAbsent, NoStandIn, MatchNotStarted, MatchOver, TournamentMatch],
)
def hand_over_seat(call: Call, match_id: str) -> MatchView:
    """Let a bot stand in for an absent player.

    Anyone may do this for their own seat, and choose the bot. The creator may for a seat that
    missed its last deadline or, with no clock, has kept play waiting for 30 s. With no clock, so
    may any other player, after 30 s if the seat's owner has gone and after 120 s if not.
    The seat and its cards stay its owner's.
    """
    return _view(call, lobby.hand_over(call.service, call.caller, match_id, **call.body))


@_action(
    "abandon",
    schemas.Nothing,
    {},
    [NotYourSeat, SeatNotAbsent, MatchNotStarted, MatchOver, TournamentMatch],
)
def abandon_match(call: Call, match_id: str) -> MatchView:
    """End a match that waits for a player who has gone. Nobody wins it.

    The match must have no clock, and must have waited 120 s in which that player was gone.
    """
    return _view(call, lobby.abandon(call.service, call.caller, match_id))


@route("GET", f"{MATCH}/absence", tag=TAG, auth="required")
def get_absence(call: Call, match_id: str) -> Absence:
    """Find out whether you may go on without a player who keeps the table waiting.

    A player is gone while they send no request. Asking this shows that you are at the table, and
    from then on nothing else does, so keep asking every few seconds while you stay.
    """
    return absence.in_match(call.service, match_id, call.player)


@_action("reclaim", requests.SeatChoice, {}, [NotYourSeat, MatchOver, TournamentMatch])
def reclaim_seat(call: Call, match_id: str) -> MatchView:
    """Take your seat back from a stand-in.

    Making a move does the same.
    """
    return _view(call, lobby.reclaim(call.service, call.caller, match_id, call.body["seat"]))


@_action(
    "rematch",
    schemas.Nothing,
    {},
    [NotYourSeat, MatchNotOver, SeatTaken, MatchOver, TournamentMatch],
)
def ask_rematch(call: Call, match_id: str) -> MatchView:
    """Play again at the same table.

    The first to ask creates the new match, which keeps the others' seats. Whoever asks next
    joins it. The reply is the new match. A rematch that was cancelled stands for the match before
    it, so asking from either leads to the same table.
    """
    return _view(call, rematches.ask(call.service, call.caller, match_id))


@route(
    "GET",
    f"{MATCH}/rematch",
    tag=TAG,
    auth="required",
    refuses=[NotYourSeat, MatchNotOver, TournamentMatch],
)
def get_rematch(call: Call, match_id: str) -> RematchOffer:
    """Get the rematch that is on offer or in play, without joining it."""
    found = rematches.offer(call.service, call.player, match_id)
    if found is None:
        return RematchOffer(None)
    return RematchOffer(present.summary(found, present.profiles_for(call.service, [found])))
