"""What a deleted account leaves behind on ladders."""

from contextlib import suppress

from cardhockey.app.ladders import changes
from cardhockey.app.service import Service
from cardhockey.app.tournaments.changes import SERVICE
from cardhockey.ladders import decisions
from cardhockey.refusals import NotFound


def leave_ladders(service: Service, player: str) -> None:
    for _, summary in service.ladders.lists.walk(f"of:{player}"):
        with suppress(NotFound):
            changes.change(
                service,
                SERVICE,
                summary.id,
                lambda ladder: decisions.depart(ladder, player, service.now()),
            )
