"""Storing what is decided about a tournament."""

from collections.abc import Callable
from contextlib import suppress

from cardhockey.accounts.rules.players import Caller
from cardhockey.contests.rules.refusals import NotTheOrganiser
from cardhockey.refusals import NotFound
from cardhockey.service import Service
from cardhockey.store.repository import Request
from cardhockey.tournaments.rules import decisions
from cardhockey.tournaments.rules.events import (
    Event,
    Events,
    MatchesFinished,
    TournamentPaused,
    TournamentResumed,
)
from cardhockey.tournaments.rules.refusals import FinalIsFixed
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.rules.stored import Stored

_IN_A_FINAL = MatchesFinished | TournamentPaused | TournamentResumed


def require_organiser(t: Tournament, caller: Caller) -> None:
    if caller.player != t.organiser:
        raise NotTheOrganiser("Only its organiser manages a tournament. Send their token.")


def has_ladder(service: Service, stored: Stored) -> bool:
    ladder = service.ladders.load(stored.ladder or "")
    return bool(ladder and not ladder.deleted)


def require_no_ladder(service: Service, stored: Stored) -> None:
    if has_ladder(service, stored):
        raise FinalIsFixed(
            f"This is the final of the ladder {stored.ladder}, whose grades it decides."
            " It cannot be changed, unless the organiser deletes that ladder."
        )


def change(
    service: Service, caller: Caller, tournament_id: str, decide: Callable[[Tournament], Events]
) -> Stored:
    def plan(stored: Stored) -> Request[Event]:
        decided = decide(stored.tournament)
        if not all(isinstance(event, _IN_A_FINAL) for event in decided):
            require_no_ladder(service, stored)
        return Request(decided, caller.player)

    return service.tournaments.change(tournament_id, plan, caller.claim).state


def leave_tournaments(service: Service, player: str) -> None:
    """Leave no tournament waiting for this player, as an entrant or as its organiser."""
    for _, summary in service.tournaments.lists.walk(f"of:{player}"):
        if summary.status in ("registering", "running"):
            with suppress(NotFound, FinalIsFixed):
                change(service, Caller(player), summary.id, lambda t: decisions.depart(t, player))
