"""Which mirrored pairs a ladder plays next.

Every pair is played for the sake of one version that still needs it. A settled version plays only
as the opponent of such a version, so a ladder on which nothing changes comes to rest.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from heapq import heapify, heappop, heappush

import numpy as np

from cardhockey.contests.rules.ratings import Pairs
from cardhockey.ladders.rules.ratings import Rating
from cardhockey.ladders.rules.state import Ladder
from cardhockey.ladders.rules.terms import SETTLED_PAIRS

# A version meets an opponent for this many pairs at a time, and every house bot at least once.
PAIRS_A_MEETING = 4
# Past the house bots, one call at most triples a version's pairs. Then it needs a fresh rating.
_GROWTH = 3
# An opponent with this many pairs is known well enough to measure others by.
_KNOWN = 20
# A match that holds this share of an even match's information, as at a gap of 300 Elo, is as good
# as any. Choosing more finely sets the lucky against the lucky, which stretches the scale.
_EVEN_ENOUGH = 0.5


def next_pairs(
    playing: Sequence[str],
    house: Sequence[str],
    pairs: Pairs,
    ratings: Mapping[str, Rating],
    count: int,
    to_settle: int = SETTLED_PAIRS,
) -> list[tuple[str, str]]:
    """Up to `count` pairs, each as (the version that needs it, its opponent). Empty once settled.

    At most `to_settle` are played for one version's sake, or a meeting with each house bot if more.
    Only the number of `pairs` is read here, not their scores. Include those that are under way and
    those that the ratings leave out, or they will be asked for again.
    """
    if not playing:
        return []
    plan = _Plan(playing, house, pairs, ratings, to_settle)
    chosen: list[tuple[str, str]] = []
    # House bots come last: they get most of their pairs as opponents.
    for versions in (playing, house):
        queue = [(plan.played(version), version) for version in set(versions)]
        heapify(queue)
        while queue and len(chosen) < count:
            played, version = heappop(queue)
            if played == plan.played(version):  # or it has been an opponent since, and moves back
                if (opponent := plan.opponent_for(version)) is None:
                    continue
                plan.add(version, opponent)
                chosen.append((version, opponent))
            heappush(queue, (plan.played(version), version))
        if chosen:
            break
    return chosen


def practice(ladder: Ladder) -> Iterator[tuple[str, str]]:
    """What is played once all are settled, so that members know their scores before the close."""
    for version in () if ladder.drawn else ladder.current.values():
        for baseline in ladder.baselines:
            played = sum(ladder.pairs_between(version.bot, baseline))
            yield from [(version.bot, baseline)] * (ladder.terms.practice_pairs - played)


class _Plan:
    """How many pairs those now on the ladder will have played, and against whom."""

    def __init__(
        self,
        playing: Sequence[str],
        house: Sequence[str],
        pairs: Pairs,
        ratings: Mapping[str, Rating],
        to_settle: int,
    ) -> None:
        self._house, self._field = sorted(house), sorted({*playing, *house})
        self._places = {version: at for at, version in enumerate(self._field)}
        self._played = np.zeros(len(self._field), dtype=int)
        self._met: dict[str, Counter[str]] = {version: Counter() for version in self._field}
        for (first, second), counts in pairs.items():
            self.add(first, second, sum(counts))
        self._stop_at = np.minimum(np.maximum(_GROWTH * self._played, PAIRS_A_MEETING), to_settle)
        self._elo = np.array([ratings[v].rating if v in ratings else 0.0 for v in self._field])

    def played(self, version: str) -> int:
        return int(self._played[self._places[version]])

    def add(self, first: str, second: str, pairs: int = 1) -> None:
        for version, opponent in ((first, second), (second, first)):
            if version in self._places:
                self._played[self._places[version]] += pairs
                if opponent in self._places:
                    self._met[version][opponent] += pairs

    def opponent_for(self, version: str) -> str | None:
        """Whom it should play next, or None if it needs nothing now."""
        met, played = self._met[version], self.played(version)
        if owed := [bot for bot in self._house if bot != version and met[bot] < PAIRS_A_MEETING]:
            return min(owed, key=lambda bot: met[bot])
        if played >= self._stop_at[self._places[version]] or len(self._field) == 1:
            return None
        unfinished = [opponent for opponent, pairs in met.items() if pairs % PAIRS_A_MEETING]
        return min(unfinished) if unfinished else self._most_telling(version)

    def _most_telling(self, version: str) -> str:
        """An opponent of like strength, whose rating is known, and whom it has seldom met."""
        at = self._places[version]
        evenness = 1 - np.tanh((self._elo - self._elo[at]) * np.log(10) / 800) ** 2
        worth = np.minimum(evenness, _EVEN_ENOUGH) ** 2 * np.minimum(self._played + 1, _KNOWN)
        for opponent, pairs in self._met[version].items():
            worth[self._places[opponent]] /= 1 + pairs / PAIRS_A_MEETING
        worth[at] = -1
        # Of equals, the one that has played least: it has most to gain, and the load is shared.
        best = np.flatnonzero(worth == worth.max())
        return self._field[int(best[self._played[best].argmin()])]
