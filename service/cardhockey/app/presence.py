"""Who is connected."""

from typing import NamedTuple

from cardhockey.app.service import Service
from cardhockey.app.tournaments import changes
from cardhockey.players import Caller
from cardhockey.store.presence import REFRESH_MS
from cardhockey.tournaments.state import Tournament
from cardhockey.tournaments.terms import Entrant, is_remote

# The longest poll, the time for which a request may go unnoted, and a little for the network.
CONNECTED_MS = 60_000 + REFRESH_MS + 10_000


class Sighting(NamedTuple):
    connected: bool
    at: int | None


def note(service: Service, player: str) -> None:
    service.presence.note(player)


def of_entrants(service: Service, caller: Caller, t: Tournament) -> dict[Entrant, Sighting]:
    """For the organiser. The server's own bots are always there."""
    changes.require_organiser(t, caller)
    # Anyone can invite anyone, so an invitation is no leave to watch a player.
    watched = [who for who in t.active if is_remote(who)]
    times = service.presence.last_seen([who.removeprefix("player:") for who in watched])
    since = service.now() - CONNECTED_MS
    return {who: Sighting(not is_remote(who), None) for who in t.entries} | {
        who: Sighting(at is not None and at >= since, at)
        for who, at in zip(watched, times, strict=True)
    }
