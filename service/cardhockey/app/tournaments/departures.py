"""What a deleted account leaves behind in tournaments."""

from contextlib import suppress

from cardhockey.app.service import Caller, Service
from cardhockey.app.tournaments import changes
from cardhockey.refusals import NotFound
from cardhockey.tournaments import decisions


def leave_tournaments(service: Service, player: str) -> None:
    """Leave no tournament waiting for this player, as an entrant or as its organiser."""
    for _, listing in service.tournaments.lists.walk(f"of:{player}", None):
        if listing.status in ("registering", "running"):
            with suppress(NotFound):
                changes.change(
                    service, Caller(player), listing.id, lambda t: decisions.depart(t, player)
                )
