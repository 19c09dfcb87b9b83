"""What the results show: the standings and the winners."""

from collections.abc import Hashable
from operator import add
from typing import NamedTuple

from cardhockey.contests.rules.results import NO_PAIRS, Rating
from cardhockey.ids import Entrant
from cardhockey.tournaments.rules.formats import format_of
from cardhockey.tournaments.rules.formats.base import Totals
from cardhockey.tournaments.rules.state import Tournament


class Standing(NamedTuple):
    rank: int
    entrant: Entrant
    record: Totals
    rating: Rating | None  # None until the entrant has a complete pair


class Standings(NamedTuple):
    """The standings at one place in the stream."""

    head: str
    milestone: str
    version: int
    played: int
    rows: list[Standing]

    @classmethod
    def of(cls, t: Tournament) -> "Standings":
        return cls(t.last.head, t.milestone, t.version, t.played, standings(t))

    def stamp_for(self, t: Tournament) -> Hashable:
        """A reply that walks every pairing is made again only when this changes."""
        return self.head, min(t.version, self.version), len(t.draws)


def standings(t: Tournament) -> list[Standing]:
    """Best first. Those who are level on all but the seeding share a rank, as in 1, 1, 3."""
    pairs: dict[tuple[Entrant, Entrant], tuple[int, ...]] = {}
    for _, first, second, _, counts, annulled in t.pairings:
        if not annulled and counts != NO_PAIRS:
            two, counts = (
                ((first, second), counts) if first < second else ((second, first), counts[::-1])
            )
            pairs[two] = tuple(map(add, pairs[two], counts)) if two in pairs else counts
    ratings = {}
    if pairs:
        from cardhockey.contests.rules.ratings import rate  # the client needs no NumPy

        ratings = rate(pairs, shrinkage=format_of(t).shrinkage, inflation=_inflation(t))
    # Until there are results to be equal, the ranks show the seeding.
    shared, rows = t.shared_ranks and bool(t.finished), list[Standing]()
    tiers = format_of(t).tiers(t)
    panel = t.panel
    tiers += [{who: tier.pop(who)} for tier in tiers for who in panel if who in tier]
    for tier in tiers:
        top = len(rows) + 1
        rows += (
            Standing(top if shared else place, entrant, record, ratings.get(entrant))
            for place, (entrant, record) in enumerate(tier.items(), top)
        )
    return rows


def _inflation(t: Tournament) -> float:
    """On a common deal, a bot that is lucky against one opponent is so against the like of it."""
    if not t.terms.common_deals:
        return 1
    from cardhockey.contests.rules.ratings import design_effect

    scores = [t.pair_score(number) for number in range(1, t.scheduled, 2)]
    return design_effect([(each.first, each.second) for each in t.pairings], scores, t.panel)


def winners(t: Tournament, table: list[Standing]) -> list[Entrant]:
    """The best placed who may win, and any others who may and have the same rank."""
    best = next((row for row in table if row.entrant not in t.passed_over), None)
    if t.status != "finished" or best is None:
        return []
    level = [row.entrant for row in table if row.rank == best.rank and row is not best]
    contenders = format_of(t).contenders(t) if level else ()
    return [best.entrant, *(who for who in level if who in contenders)]


def winner(t: Tournament, table: list[Standing]) -> Entrant | None:
    """Nobody, if the win is shared."""
    found = winners(t, table)
    return found[0] if len(found) == 1 else None
