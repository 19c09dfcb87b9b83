"""The replays of many matches, read a few at a time so that memory stays level and play goes on."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from cardhockey.engine import Replay
from cardhockey.engine.events import (
    MatchAbandoned,
    MatchBranched,
    MatchCreated,
    MatchFinished,
    SeatFilled,
)
from cardhockey.engine.seats import Place
from cardhockey.matches.rules.history import entries_of
from cardhockey.offloading import offload_bulk
from cardhockey.paging import batches
from cardhockey.service import Service
from cardhockey.submissions.use_cases import access

T = TypeVar("T")
R = TypeVar("R")

_AT_ONCE = 20  # matches


def rendered(
    service: Service, matches: Iterable[tuple[str, T]], render: Callable[[T, Replay | None], R]
) -> Iterator[R]:
    """What `render` makes of each match that is over, given by its id with anything else about it.

    `render` must only compute. It gets None for a match whose events retention has removed.
    """

    def some(batch: Sequence[tuple[str, T]]) -> list[R]:
        replays = with_names(service, _read(service, [id_ for id_, _ in batch]))
        by_id = {replay.id: replay for replay in replays}
        return offload_bulk(lambda: [render(about, by_id.get(id_)) for id_, about in batch])

    for batch in batches(matches, _AT_ONCE):
        yield from some(batch)


def with_names(service: Service, replays: Sequence[Replay]) -> list[Replay]:
    """Each with the present names of its players and uploaded bots."""
    seated = [set(map(Place.of, _occupants(replay))) for replay in replays]
    everyone = set[Place]().union(*seated)
    profiles = service.players.profiles({place.player for place in everyone if place.player})
    names = {player: profile.name for player, profile in profiles.items()}
    names |= access.names(service, (place.bot for place in everyone))

    def names_of(places: set[Place]) -> dict[str, str]:
        ids = sorted(place.player or place.bot or "" for place in places)
        return {id_: names[id_] for id_ in ids if id_ in names}

    return [
        replace(replay, names=names_of(places))
        for replay, places in zip(replays, seated, strict=True)
    ]


def _read(service: Service, match_ids: Sequence[str]) -> list[Replay]:
    """Those that are kept, and are over. A replay needs only the events, so nothing is folded."""
    store = service.matches
    packed = dict(zip(match_ids, store.streams.packed(match_ids), strict=True))
    streams = {id_: list(store.commits(id_)) for id_, value in packed.items() if not value}

    def unpack() -> list[Replay]:
        found = {id_: store.unpack(id_, value) for id_, value in packed.items() if value} | streams
        return [
            Replay(tuple(entries_of(commits)), id_)
            for id_, commits in found.items()
            if commits and isinstance(commits[-1].events[-1], MatchFinished | MatchAbandoned)
        ]

    return offload_bulk(unpack)


def _occupants(replay: Replay) -> Iterator[str]:
    for _, _, event in replay.entries:
        if isinstance(event, (MatchCreated, MatchBranched)):
            yield from event.seats
        elif isinstance(event, SeatFilled):
            yield event.occupant
