"""Storing what is decided about a tournament."""

from collections.abc import Callable

from cardhockey.app.service import Service
from cardhockey.players import Caller
from cardhockey.refusals import Forbidden
from cardhockey.store.repository import Request
from cardhockey.tournaments.events import Event, Events
from cardhockey.tournaments.state import Tournament
from cardhockey.tournaments.stored import Stored

SERVICE = Caller("")


class NotTheOrganiser(Forbidden):
    """Only the tournament's organiser may do this."""

    code = "not_the_organiser"


def require_organiser(t: Tournament, caller: Caller) -> None:
    if caller.player != t.organiser:
        raise NotTheOrganiser("Only its organiser manages a tournament. Send their token.")


def change(
    service: Service, caller: Caller, tournament_id: str, decide: Callable[[Tournament], Events]
) -> Stored:
    def plan(stored: Stored) -> Request[Event]:
        return Request(decide(stored.tournament), caller.player)

    return service.tournaments.change(tournament_id, plan, caller.claim).state
