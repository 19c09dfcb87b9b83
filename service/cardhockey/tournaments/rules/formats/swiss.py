"""Entrants on like scores meet. Each round is a minimum-cost perfect matching.

A bye goes only to someone with the fewest so far. The costs are tiers, and any saving in one
outweighs all those below it: a repeated pairing, a bye for someone better placed, a gap in points,
and the distance from "top half meets bottom half".

The cheapest round can leave no way to make a later one without a repeat. So for a small field, the
round is the cheapest of those that do leave one.

That search stops after 1,000 steps for a round, so that it cannot hold up the server.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations

from cardhockey.ids import Entrant
from cardhockey.tournaments.rules.events import RoundPaired
from cardhockey.tournaments.rules.formats import matchings
from cardhockey.tournaments.rules.formats.base import Format, Merit, Totals, halvings
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.rules.terms import Terms

# Each tier has room for the sum of the next over a whole round.
_REPEAT, _BYE, _GAP, _PLACE = 1 << 108, 1 << 96, 1 << 52, 1 << 26
LOOK_AHEAD = 12  # the most entrants for which it is done
QUICK_FIELD = 64  # the most that are matched in a few milliseconds


class Swiss(Format):
    id = "swiss"
    tie_break = (
        "points",
        "fewer matches forfeited or resigned",
        "the opponents' points (Buchholz)",
        "goal difference",
        "seeding",
    )
    own_terms = ("rounds",)
    bye_scores = True
    shrinkage = 1

    def rounds(self, terms: Terms, entrants: int) -> int:
        return terms.rounds or halvings(entrants)

    def pairings(self, terms: Terms, entrants: int) -> int:
        return self.rounds(terms, entrants) * (entrants // 2)

    def pairings_to_come(self, t: Tournament) -> int:
        in_play = len(t.active) if t.started else len(t.entries)
        return (self.rounds(t.terms, t.size) - t.round) * (in_play // 2)

    def closed_because(self, t: Tournament) -> str | None:
        last = t.round >= self.rounds(t.terms, t.size)
        return "its last round has been paired" if last else None

    def merit(self, t: Tournament, records: Mapping[Entrant, Totals]) -> Mapping[Entrant, Merit]:
        buchholz = dict.fromkeys(records, 0.0)
        for pairing in t.pairings:
            buchholz[pairing.first] += records[pairing.second].points
            buchholz[pairing.second] += records[pairing.first].points
        return {
            entrant: (points, -tally.given_up, buchholz[entrant], tally.goal_difference)
            for entrant, (tally, _, points) in records.items()
        }

    def is_slow_to_pair(self, t: Tournament) -> bool:
        return bool(t.draws) and len(t.active) > QUICK_FIELD and self.pairings_to_come(t) > 0

    def next_round(self, t: Tournament) -> RoundPaired | None:
        if not self.pairings_to_come(t):
            return None
        table = {who: at for who, at in self.ranking(t).items() if t.entries[who] == "entered"}
        ranked = list(table)
        if not t.draws and len(ranked) > LOOK_AHEAD:  # all are level, and this costs nothing
            half = len(ranked) // 2
            top_and_bottom = zip(ranked[:half], ranked[half : 2 * half], strict=True)
            return RoundPaired(1, tuple(top_and_bottom), tuple(ranked[2 * half :]))
        met = Counter(frozenset((pairing.first, pairing.second)) for pairing in t.pairings)
        costs = _costs(table, met, Counter(who for draw in t.draws for who in draw.byes))
        if len(ranked) > LOOK_AHEAD:
            chosen = sorted(matchings.cheapest(costs))
        else:
            fresh = frozenset(pair for pair, cost in costs.items() if cost < _REPEAT)
            size, rounds = len(ranked) + len(ranked) % 2, self.rounds(t.terms, t.size) - t.round
            chosen = sorted(matchings.cheapest_that_lasts(costs, fresh, size, rounds))
        return RoundPaired(
            t.round + 1,
            tuple((ranked[one], ranked[other]) for one, other in chosen if other < len(ranked)),
            tuple(ranked[one] for one, other in chosen if other == len(ranked)),
        )


def _costs(
    table: Mapping[Entrant, Totals], met: Counter[frozenset[Entrant]], byes: Counter[Entrant]
) -> dict[tuple[int, int], int]:
    """The cost of each possible pairing, by rank from 0. The rank after the last is the bye."""
    ranked, records = list(table), list(table.values())
    halves = [round(2 * record.points) for record in records]
    level = Counter(halves)
    costs = {}
    for one, other in combinations(range(len(ranked)), 2):
        gap = halves[one] - halves[other]
        ideal = 1 if gap else level[halves[one]] // 2
        repeats = met[frozenset((ranked[one], ranked[other]))]
        costs[one, other] = repeats * _REPEAT + gap**2 * _GAP + (other - one - ideal) ** 2 * _PLACE
    if len(ranked) % 2:
        fewest = min(byes[who] for who in ranked)
        for rank, who in enumerate(ranked):
            if byes[who] == fewest:
                costs[rank, len(ranked)] = (len(ranked) - rank) * _BYE
    return costs
