"""What tournaments, ladders and submissions share: how their events are stored."""

from collections.abc import Mapping, Sequence
from typing import Generic

import orjson

from cardhockey.engine import plain
from cardhockey.store.repository import E, Repository, S


class JsonEvents(Repository[S, E, E], Generic[S, E]):
    """A command is an event that a use case has decided, and a payload is a JSON list of them."""

    event_types: Mapping[str, type[E]]

    def encode(self, events: tuple[E, ...]) -> str:
        return orjson.dumps(list(map(plain.write_tagged, events))).decode()

    def decode(self, payload: str) -> tuple[E, ...]:
        listed = orjson.loads(payload)
        return tuple(plain.read_tagged(self.event_types, each, "event") for each in listed)

    def decide(self, before: S | None, commands: Sequence[E]) -> tuple[E, ...]:
        return tuple(commands)
