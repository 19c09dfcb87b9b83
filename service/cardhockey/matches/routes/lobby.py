"""Finding matches, and taking and leaving seats."""

from collections.abc import Callable
from functools import partial
from typing import Any

from cardhockey.engine.commands import Command
from cardhockey.engine.refusals import (
    MatchNotStarted,
    MatchOver,
    MatchStarted,
    NoStandIn,
    Refusal,
    SeatTaken,
)
from cardhockey.http.calls import Call
from cardhockey.http.fields import PageQuery
from cardhockey.http.routing import H, Shape, action, route
from cardhockey.http.schemas import Nothing
from cardhockey.matches.replies import Absence, MatchSummary, MatchView, RematchOffer
from cardhockey.matches.routes import present, requests
from cardhockey.matches.routes.play import MATCH
from cardhockey.matches.use_cases import absence, listings, lobby, rematches
from cardhockey.matches.use_cases.lobby import Table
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


def _action(name: str, body: Shape, example: Any, *refuses: type[Refusal]) -> Callable[[H], H]:
    refusals = [*refuses, MatchOver, TournamentMatch, LimitReached]
    return action(f"{MATCH}/{name}", tag=TAG, body=body, example=example, refuses=refusals)


def _arrange(call: Call, match_id: str, plan: Callable[..., list[Command]]) -> MatchView:
    """The fields of the body are the plan's arguments."""
    change = lobby.arrange(call.service, call.caller, match_id, partial(plan, **call.body))
    return present.own_view(call, change.state)


@route("GET", "/v1/matches", tag=TAG, query=requests.LobbyQuery)
def list_public_matches(call: Call) -> Page[MatchSummary]:
    """List public matches, the last created first."""
    page = listings.matches_of(call.service, None, requests.search_in(call))
    return present.summaries(call.service, page)


@route(
    "GET",
    "/v1/me/matches",
    tag=TAG,
    auth="required",
    scopes=["read", "play"],
    query=requests.OwnQuery,
)
def list_my_matches(call: Call) -> Page[MatchSummary]:
    """List the matches that you created or sit in, the last created first."""
    page = listings.matches_of(call.service, call.player, requests.search_in(call))
    return present.summaries(call.service, page)


@route(
    "GET", "/v1/me/invitations", tag=TAG, auth="required", scopes=["read", "play"], query=PageQuery
)
def list_invitations(call: Call) -> Page[MatchSummary]:
    """List the matches that keep a seat for you.

    Join one to accept.
    """
    page = listings.invitations(call.service, call.player, requests.search_in(call))
    return present.summaries(call.service, page)


@action(
    f"{MATCH}/join",
    tag=TAG,
    body=requests.SeatChoice,
    example={"seat": 1},
    refuses=[SeatTaken, MatchOver, LimitReached],
)
def join_match(call: Call, match_id: str) -> MatchView:
    """Take a seat.

    With no `seat` you get the seats kept for you, or else the first open one. If you are
    seated already, naming no seat or your own changes nothing, and naming another adds it. If you
    are invited and name another seat, the one that was kept for you becomes open.
    """
    return _arrange(call, match_id, Table.join)


@_action("change-seat", requests.NewSeat, {"seat": 2}, SeatTaken, MatchStarted)
def change_seat(call: Call, match_id: str) -> MatchView:
    """Make one seat your only seat, before the start.

    Any other that you hold, or that is kept for you, becomes open in the same step. If the seat
    is taken, nothing changes.
    """
    return _arrange(call, match_id, Table.change_seat)


@_action(
    "invite",
    requests.Invitation,
    {"player": "p6t2hd4c7r3j5fe2uq6s", "seat": 1},
    NotTheCreator,
    SeatTaken,
    MatchStarted,
)
def invite_player(call: Call, match_id: str) -> MatchView:
    """Keep an empty seat, such as one that was declined, for a player.

    This is for the creator. Naming a seat that is kept for someone else withdraws their invitation.
    """
    return _arrange(call, match_id, Table.invite)


@_action("decline", Nothing, {}, NotYourSeat)
def decline_invitation(call: Call, match_id: str) -> MatchView:
    """Decline the seats kept for you, which become open."""
    return _arrange(call, match_id, Table.decline)


@_action("leave", requests.SeatChoice, {}, NotYourSeat, MatchStarted)
def leave_match(call: Call, match_id: str) -> MatchView:
    """Give up one of your seats, or all of them, before the start."""
    return _arrange(call, match_id, Table.leave)


@_action("cancel", Nothing, {}, NotTheCreator, MatchStarted)
def cancel_match(call: Call, match_id: str) -> MatchView:
    """Call off a match that you created, before the start.

    Once its creator has been gone for 120 s, anyone who has a seat may do this.
    """
    return _arrange(call, match_id, Table.cancel)


@_action("fill", requests.Fill, {"bot": "counter"}, NotTheCreator, MatchStarted)
def fill_seats(call: Call, match_id: str) -> MatchView:
    """Put a bot in every empty seat of a match that you created, which starts it.

    Once its creator has been gone for 120 s, anyone who has a seat may do this.
    """
    return _arrange(call, match_id, Table.fill)


@_action(
    "hand-over",
    requests.HandOver,
    {"seat": 1},
    NotTheCreator,
    SeatNotAbsent,
    NoStandIn,
    MatchNotStarted,
)
def hand_over_seat(call: Call, match_id: str) -> MatchView:
    """Let a bot stand in for an absent player.

    Anyone may do this for their own seat, and choose the bot. The creator may for a seat that
    missed its last deadline or, with no clock, has kept play waiting for 30 s. With no clock, so
    may any other player, after 30 s if the seat's owner has gone and after 120 s if not.
    The seat and its cards stay its owner's.
    """
    return _arrange(call, match_id, Table.hand_over)


@_action("abandon", Nothing, {}, NotYourSeat, SeatNotAbsent, MatchNotStarted)
def abandon_match(call: Call, match_id: str) -> MatchView:
    """End a match that waits for a player who has gone. Nobody wins it.

    The match must have no clock, and must have waited 120 s in which that player was gone.
    """
    return _arrange(call, match_id, Table.abandon)


@route("GET", f"{MATCH}/absence", tag=TAG, auth="required", scopes=["play"], refuses=[MatchNotOver])
def get_absence(call: Call, match_id: str) -> Absence:
    """Find out whether you may go on without a player who keeps the table waiting.

    A player is gone while they send no request and have no socket open. Asking this shows that you
    are at the table, and from then on nothing else does, so keep asking every few seconds while
    you stay.
    """
    return absence.in_match(call.service, match_id, call.player)


@_action("reclaim", requests.SeatChoice, {}, NotYourSeat)
def reclaim_seat(call: Call, match_id: str) -> MatchView:
    """Take your seat back from a stand-in.

    Making a move does the same.
    """
    return _arrange(call, match_id, Table.reclaim)


@_action("rematch", Nothing, {}, NotYourSeat, MatchNotOver, SeatTaken)
def ask_rematch(call: Call, match_id: str) -> MatchView:
    """Play again at the same table.

    The first to ask creates the new match, which keeps the others' seats. Whoever asks next
    joins it. The reply is the new match. A match, its rematches and theirs share one offer, so
    asking from any of them leads to the same table. There, a player who sat some of them out gets
    their seat back from a bot.
    """
    return present.own_view(call, rematches.ask(call.service, call.caller, match_id).state)


@route(
    "GET",
    f"{MATCH}/rematch",
    tag=TAG,
    auth="required",
    scopes=["play"],
    refuses=[NotYourSeat, MatchNotOver, TournamentMatch],
)
def get_rematch(call: Call, match_id: str) -> RematchOffer:
    """Get the rematch that is on offer or in play, without joining it."""
    found = rematches.offer(call.service, call.player, match_id)
    if found is None:
        return RematchOffer(None)
    return RematchOffer(present.summary(found, present.profiles_for(call.service, [found])))
