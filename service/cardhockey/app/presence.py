"""Who is connected."""

from collections.abc import Sequence
from typing import NamedTuple

from cardhockey.app.service import Service
from cardhockey.app.tournaments import changes
from cardhockey.players import Caller
from cardhockey.store.presence import REFRESH_MS
from cardhockey.tournaments.state import Tournament
from cardhockey.tournaments.terms import Entrant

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
    return {who for who, seen in _sightings(service, players).items() if seen.connected}


def awaiting_turns(service: Service, players: Sequence[Entrant]) -> set[Entrant]:
    return {who for who, seen in _sightings(service, players, _FOR_TURNS).items() if seen.connected}


def of_entrants(service: Service, caller: Caller, t: Tournament) -> dict[Entrant, Sighting]:
    """For the organiser. The server's own bots are always there."""
    changes.require_organiser(t, caller)
    # Anyone can invite anyone, so an invitation is no leave to watch a player.
    watched = _sightings(service, list(filter(t.is_remote, t.active)))
    return {who: Sighting(not t.is_remote(who), None) for who in t.entries} | watched


def _sightings(
    service: Service, players: Sequence[Entrant], purpose: str = ""
) -> dict[Entrant, Sighting]:
    times = service.presence.last_seen([who.removeprefix("player:") + purpose for who in players])
    since = service.now() - CONNECTED_MS
    return {
        who: Sighting(at is not None and at >= since, at)
        for who, at in zip(players, times, strict=True)
    }
