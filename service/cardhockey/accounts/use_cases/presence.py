"""Who is connected."""

from collections.abc import Sequence
from typing import NamedTuple

from cardhockey.accounts.store.players import REFRESH_MS
from cardhockey.ids import Entrant
from cardhockey.service import Service

# The longest poll, the time for which a request may go unnoted, and a little for the network.
CONNECTED_MS = 60_000 + REFRESH_MS + 10_000
_FOR_TURNS = ":turns"


class Sighting(NamedTuple):
    connected: bool
    at: int | None


def note(service: Service, player: str) -> None:
    service.presence.note(player)


def note_awaiting_turns(service: Service, player: str) -> None:
    """A player who asks for their turns is there to play, and not just to upload or to look."""
    note(service, player)
    service.presence.note(player + _FOR_TURNS)


def connected(service: Service, players: Sequence[Entrant]) -> set[Entrant]:
    return {who for who, seen in sightings(service, players).items() if seen.connected}


def awaiting_turns(service: Service, players: Sequence[Entrant]) -> set[Entrant]:
    return {who for who, seen in sightings(service, players, _FOR_TURNS).items() if seen.connected}


def sightings(
    service: Service, players: Sequence[Entrant], purpose: str = ""
) -> dict[Entrant, Sighting]:
    times = service.presence.last_seen([who.removeprefix("player:") + purpose for who in players])
    since = service.now() - CONNECTED_MS
    return {
        who: Sighting(at is not None and at >= since, at)
        for who, at in zip(players, times, strict=True)
    }
