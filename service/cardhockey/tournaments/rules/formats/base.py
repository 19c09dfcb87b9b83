"""What a format must supply."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from operator import attrgetter
from typing import ClassVar, NamedTuple, TypeAlias

from cardhockey.contests.rules.results import Tally
from cardhockey.ids import Entrant
from cardhockey.tournaments.rules.events import Event
from cardhockey.tournaments.rules.state import Pairing, Tournament
from cardhockey.tournaments.rules.terms import FormatId, Terms

Merit: TypeAlias = tuple[float, ...]


class Totals(NamedTuple):
    """An entrant's tournament so far."""

    tally: Tally
    byes: int
    points: float


class Tie(NamedTuple):
    """A line of a round. With no `second`, `first` has a bye."""

    slot: int
    first: Entrant
    second: Entrant | None
    position: int | None  # of its pairing, once that is made
    winner: Entrant | None
    shared: bool = False  # a knockout's final that was a dead heat


class Format(ABC):
    id: ClassVar[FormatId]
    # The order of the standings, in words. Giving up comes before goals, since it stops the score.
    tie_break: ClassVar[tuple[str, ...]] = (
        "points",
        "fewer matches forfeited or resigned",
        "goal difference",
        "seeding",
    )
    own_terms: ClassVar[tuple[str, ...]] = ()  # the terms that mean nothing in other formats
    most_entrants: ClassVar[int | None] = None
    bye_scores: ClassVar[bool] = False  # whether a bye is worth a pairing's points
    shrinkage: ClassVar[float] = 0  # of the ratings, from 0 to 1, where results decide who meets

    @abstractmethod
    def rounds(self, terms: Terms, entrants: int) -> int: ...

    @abstractmethod
    def pairings(self, terms: Terms, entrants: int) -> int:
        """How many pairings a whole tournament has."""

    @abstractmethod
    def next_round(self, t: Tournament) -> Event | None:
        """What to play now that every match so far has ended, or None if that was all."""

    @abstractmethod
    def closed_because(self, t: Tournament) -> str | None:
        """Why nobody can enter now that it has started, or None if they can."""

    def is_slow_to_pair(self, t: Tournament) -> bool:
        """Whether `next_round` would keep a process from everything else for too long."""
        return False

    def catch_up(self, t: Tournament) -> Event | None:
        """The pairings of late entrants, if they need not wait for the next round."""
        return None

    def may_redraw(self, t: Tournament, numbers: Iterable[int], of: Iterable[Entrant]) -> bool:
        """Whether other results in these matches could change a pairing of these entrants."""
        return False

    def contenders(self, t: Tournament) -> set[Entrant]:
        """Those who may be the winner. The best placed of them win."""
        return set(t.active) - t.no_shows - set(t.panel)

    def pairings_to_come(self, t: Tournament) -> int:
        """How many pairings are still to be made."""
        made = (t.scheduled - len(t.annulled)) // t.terms.matches_per_pairing
        return self.pairings(t.terms, t.size) - made

    def ties(self, t: Tournament) -> Iterator[list[Tie]]:
        """Each round so far."""
        for _, draws in groupby(t.draws, attrgetter("round")):
            ties: list[Tie] = []
            for draw in draws:
                for position in range(draw.first_pairing, draw.first_pairing + draw.pairings):
                    _, first, second, *_ = pairing = t.pairings[position]
                    ties.append(Tie(len(ties), first, second, position, _winner_of(t, pairing)))
                for who in draw.byes:
                    lost = (draw.round, who) in t.lost_byes
                    ties.append(Tie(len(ties), who, None, None, None if lost else who))
            yield ties

    def merit(self, t: Tournament, records: Mapping[Entrant, Totals]) -> Mapping[Entrant, Merit]:
        """What `tie_break` compares, before seeding. More is better."""
        return {
            entrant: (points, -tally.given_up, tally.goal_difference)
            for entrant, (tally, _, points) in records.items()
        }

    def tiers(self, t: Tournament) -> list[dict[Entrant, Totals]]:
        """The records of those whom only the seeding sets apart, best first and in seeding order.

        Those who were left out come last.
        """
        records, no_shows = self._records(t), t.no_shows
        merit = self.merit(t, records)
        tiers: dict[Merit, dict[Entrant, Totals]] = defaultdict(dict)
        for who, record in records.items():
            tiers[who not in no_shows, *merit[who]][who] = record
        left_out = dict.fromkeys(t.left_out, Totals(Tally(), 0, 0.0))
        return [*(tiers[each] for each in sorted(tiers, reverse=True)), left_out]

    def ranking(self, t: Tournament) -> dict[Entrant, Totals]:
        """Every entrant's record, best first."""
        return {who: record for tier in self.tiers(t) for who, record in tier.items()}

    def _records(self, t: Tournament) -> dict[Entrant, Totals]:
        as_first: dict[Entrant, list[Tally]] = defaultdict(list)
        as_second: dict[Entrant, list[Tally]] = defaultdict(list)
        for pairing in t.pairings:
            if not pairing.annulled:
                as_first[pairing.first].append(pairing.tally)
                as_second[pairing.second].append(pairing.tally)
        byes = Counter(entrant for _, entrant in t.byes)
        bye_points = t.terms.matches_per_pairing if self.bye_scores else 0
        records = {}
        for who in t.field:
            tally = Tally.total(as_first[who]).plus(Tally.total(as_second[who]).reversed())
            records[who] = Totals(tally, byes[who], tally.points + byes[who] * bye_points)
        return records


def _winner_of(t: Tournament, pairing: Pairing) -> Entrant | None:
    lead = pairing.tally.wins - pairing.tally.reversed().wins
    if not lead or pairing.tally.matches < t.terms.matches_per_pairing:
        return None
    return pairing.first if lead > 0 else pairing.second


def halvings(entrants: int) -> int:
    """How many rounds leave one unbeaten entrant."""
    return max(entrants - 1, 0).bit_length()
