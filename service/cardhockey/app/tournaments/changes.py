"""Storing what is decided about a tournament."""

from collections.abc import Callable

from cardhockey.app.service import Service
from cardhockey.players import Caller
from cardhockey.refusals import Forbidden
from cardhockey.store.repository import Request
from cardhockey.tournaments.events import (
    Event,
    Events,
    MatchesFinished,
    TournamentPaused,
    TournamentResumed,
)
from cardhockey.tournaments.refusals import FinalIsFixed
from cardhockey.tournaments.state import Tournament
from cardhockey.tournaments.stored import Stored

SERVICE = Caller("")
_IN_A_FINAL = MatchesFinished | TournamentPaused | TournamentResumed


class NotTheOrganiser(Forbidden):
    """Only the tournament's organiser may do this."""

    code = "not_the_organiser"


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
