"""Who is connected."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

from cardhockey.accounts.store.players import REFRESH_MS
from cardhockey.ids import Entrant, new_id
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


class Attendance:
    """What one socket says of its player. A note that is overtaken by the close is dropped."""

    def __init__(self, service: Service, player: str, *, awaits_turns: bool) -> None:
        self._service, self._socket = service, new_id()
        self._names: tuple[str, ...] = (player, player + _FOR_TURNS) if awaits_turns else (player,)
        self._lock = threading.Lock()

    def note(self) -> None:
        with self._lock:
            for name in self._names:
                self._service.presence.note(name, self._socket)

    def close(self) -> None:
        with self._lock:
            names, self._names, since = self._names, (), self._service.now() - CONNECTED_MS
            for name in names:
                self._service.presence.note_closed(name, self._socket, since)


def connected(service: Service, players: Sequence[Entrant], purpose: str = "") -> set[Entrant]:
    """Those who were seen lately. One whose socket has just closed may be about to open another."""
    since = service.now() - CONNECTED_MS
    return {who for who, (_, at) in _seen(service, players, purpose).items() if (at or 0) >= since}


def awaiting_turns(service: Service, players: Sequence[Entrant]) -> set[Entrant]:
    return connected(service, players, _FOR_TURNS)


def sightings(
    service: Service, players: Sequence[Entrant], since: int, asked_at: int = 0
) -> dict[Entrant, Sighting]:
    """Who is there to play now.

    If a program has waited for a player's turns `since` then, only it counts, and not the page
    on which its owner looks on. One that polls ends with no word, so it must also have been
    seen since the roll was `asked_at`.
    """
    return _seen(service, players) | {
        who: Sighting(is_connected and at >= asked_at, at)
        for who, (is_connected, at) in _seen(service, players, _FOR_TURNS).items()
        if at and at >= since
    }


def _seen(
    service: Service, players: Sequence[Entrant], purpose: str = ""
) -> dict[Entrant, Sighting]:
    found = service.presence.sightings([who.removeprefix("player:") + purpose for who in players])
    since = service.now() - CONNECTED_MS
    return {
        who: Sighting(not has_left and (at or 0) >= since, at)
        for who, (at, has_left) in zip(players, found, strict=True)
    }
