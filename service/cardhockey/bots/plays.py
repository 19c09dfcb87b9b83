"""Going through a match card by card."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from cardhockey.engine import Event, Match, View, evolve, view
from cardhockey.engine.events import CardPlayed


class Turn(NamedTuple):
    """A card, and the match just before it."""

    before: Match
    play: CardPlayed

    @property
    def version(self) -> int:
        return self.before.version + 1

    @property
    def view(self) -> View:
        """All that the seat could see."""
        return view(self.before, (self.play.seat,))

    def rng(self) -> Random:
        # Not seeded from the match: the same position then gets the same verdict in every match.
        return Random(self.before.cards_played)


def turns_of(events: Sequence[Event]) -> Iterator[Turn]:
    match: Match | None = None
    for event in events:
        if match and isinstance(event, CardPlayed):
            yield Turn(match, event)
        match = evolve(match, event)
