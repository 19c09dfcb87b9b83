"""Formats in which all pairings are known at once, so that nobody waits for a slow entrant."""

from collections.abc import Iterator
from itertools import product
from typing import ClassVar

from cardhockey.ids import Entrant
from cardhockey.tournaments.rules.events import RoundPaired
from cardhockey.tournaments.rules.formats.base import Format
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.rules.terms import FormatId, Terms


class RoundRobin(Format):
    """Everyone meets everyone."""

    id: ClassVar[FormatId] = "round_robin"

    def rounds(self, terms: Terms, entrants: int) -> int:
        return 1

    def pairings(self, terms: Terms, entrants: int) -> int:
        return entrants * (entrants - 1) // 2

    def next_round(self, t: Tournament) -> RoundPaired | None:
        return None if t.draws else RoundPaired(1, tuple(_circle(t.field)))

    def closed_because(self, t: Tournament) -> str | None:
        return None

    def catch_up(self, t: Tournament) -> RoundPaired | None:
        late = {who for who in t.field if who not in t.matches} if t.draws else None
        if not late:
            return None
        return RoundPaired(1, tuple(two for two in _circle(t.field) if late.intersection(two)))


class HeadToHead(RoundRobin):
    """Two entrants, and optionally a sequential test that stops them early."""

    id = "head_to_head"
    own_terms = ("sprt",)
    most_entrants = 2

    def closed_because(self, t: Tournament) -> str | None:
        return "a head to head is between the two who began it"


class Panel(RoundRobin):
    """Everyone meets the same few bots, which take no place themselves."""

    id = "panel"
    own_terms = ("panel",)

    def pairings(self, terms: Terms, entrants: int) -> int:
        panel = len(terms.panel or ())
        return panel * max(entrants - panel, 0)

    def next_round(self, t: Tournament) -> RoundPaired | None:
        placed = [who for who in t.field if who not in t.panel]
        return None if t.draws else RoundPaired(1, tuple(product(placed, t.panel)))


def _circle(field: list[Entrant]) -> Iterator[tuple[Entrant, Entrant]]:
    """The circle method: each entrant has a pairing before any has its next."""
    seats = list(range(len(field) + len(field) % 2))
    for _ in seats[1:]:
        for place in range(len(seats) // 2):
            one, other = sorted((seats[place], seats[-1 - place]))
            if other < len(field):
                yield field[one], field[other]
        seats.insert(1, seats.pop())
