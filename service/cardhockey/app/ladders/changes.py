"""Storing what is decided about a ladder, and who may decide it."""

from collections.abc import Callable

from cardhockey.app.service import Service
from cardhockey.app.tournaments.changes import NotTheOrganiser
from cardhockey.ladders.events import Event, Events
from cardhockey.ladders.state import Ladder
from cardhockey.players import Caller
from cardhockey.store.repository import Request


def require_organiser(ladder: Ladder, player: str) -> None:
    if player != ladder.organiser:
        raise NotTheOrganiser("Only its organiser manages a ladder. Send their token.")


def require_staff(ladder: Ladder, player: str) -> None:
    if not ladder.is_staff(player):
        raise NotTheOrganiser("This is for the ladder's organiser and assistants.")


def change(
    service: Service, caller: Caller, ladder_id: str, decide: Callable[[Ladder], Events]
) -> Ladder:
    def plan(ladder: Ladder) -> Request[Event]:
        return Request(decide(ladder), caller.player)

    return service.ladders.change(ladder_id, plan, caller.claim).state
