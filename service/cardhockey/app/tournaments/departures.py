"""What a deleted account leaves behind in tournaments."""

from contextlib import suppress

from cardhockey.app.service import Service
from cardhockey.app.tournaments import changes
from cardhockey.players import Caller
from cardhockey.refusals import NotFound
from cardhockey.tournaments import decisions
from cardhockey.tournaments.refusals import FinalIsFixed


def leave_tournaments(service: Service, player: str) -> None:
    """Leave no tournament waiting for this player, as an entrant or as its organiser."""
    for _, summary in service.tournaments.lists.walk(f"of:{player}"):
        if summary.status in ("registering", "running"):
            with suppress(NotFound, FinalIsFixed):
                changes.change(
                    service, Caller(player), summary.id, lambda t: decisions.depart(t, player)
                )
