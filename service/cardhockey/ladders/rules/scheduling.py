"""Which mirrored pairs a ladder plays next.

Every pair is played for the sake of one version that still needs it. A settled version plays only
as the opponent of such a version, so a ladder on which nothing changes comes to rest.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from heapq import heapify, heappop, heappush

import numpy as np

from cardhockey.contests.rules.costs import Costs
from cardhockey.contests.rules.ratings import Pairs
from cardhockey.ladders.rules.ratings import Rating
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


class Planner:
    """How many pairs those now on the ladder have played, and against whom.

    At most `to_settle` are played for one version's sake, or a meeting with each house bot if more.
    After those, each version has `practice` pairs against each baseline, so that members know their
    scores before the close. Only the number of `pairs` is read here, not their scores.
    """

    def __init__(
        self,
        playing: Sequence[str],
        house: Sequence[str],
        pairs: Pairs,
        ratings: Mapping[str, Rating],
        to_settle: int = SETTLED_PAIRS,
        practice: Mapping[str, int] | None = None,
        costs: Costs | None = None,
    ) -> None:
        self._versions, self._house = sorted(playing), sorted(house)
        self._practice, self._costs = practice or {}, costs or Costs()
        self._field = sorted({*playing, *house})
        self._places = {version: at for at, version in enumerate(self._field)}
        self._played = np.zeros(len(self._field), dtype=int)
        self._met: dict[str, Counter[str]] = {version: Counter() for version in self._field}
        for (first, second), counts in pairs.items():
            self._add(first, second, sum(counts))
        self._stop_at = np.minimum(np.maximum(_GROWTH * self._played, PAIRS_A_MEETING), to_settle)
        self._elo = np.array([ratings[v].rating if v in ratings else 0.0 for v in self._field])
        self._slow = np.array([bot in self._costs.slow for bot in self._field], dtype=bool)
        if (~self._slow).sum() < 2:  # the one quick bot has only slow ones to play
            self._slow[:] = True

    def next_pairs(
        self, count: int, is_due: Callable[[str], bool] = bool, *, slow: bool = False
    ) -> list[tuple[str, str]]:
        """Up to `count` pairs, each as (the one that needs it, its opponent). Empty once settled.

        They are for the sake of bots that are due, and either all slow or all quick. The bot that
        has had the least of the workers' time goes first.
        """
        stages = (
            (self._versions, self._opponent_for),
            (self._house, self._opponent_for),  # these get most of their pairs as opponents
            (self._versions, self._baseline_for),
        )
        chosen: list[tuple[str, str]] = []
        for bots, opponent_for in stages if self._versions else ():
            queue = [(self._time_of(bot), bot) for bot in bots if is_due(bot)]
            heapify(queue)
            while queue and len(chosen) < count:
                time, bot = heappop(queue)
                if time == self._time_of(bot):  # or it has been an opponent since, and moves back
                    if (opponent := opponent_for(bot, slow)) is None:
                        continue
                    self._add(bot, opponent, 1)
                    chosen.append((bot, opponent))
                heappush(queue, (self._time_of(bot), bot))
            if chosen:
                break
        for two in chosen:
            self._add(*two, -1)
        return chosen

    def _time_of(self, bot: str) -> float:
        return int(self._played[self._places[bot]]) * self._costs.of_seat(bot)

    def _add(self, first: str, second: str, pairs: int) -> None:
        for version, opponent in ((first, second), (second, first)):
            if version in self._places:
                self._played[self._places[version]] += pairs
                if opponent in self._places:
                    self._met[version][opponent] += pairs

    def _is_slow(self, *bots: str) -> bool:
        return any(self._slow[self._places[bot]] for bot in bots)

    def _least_met(self, version: str, owed: Mapping[str, int], slow: bool) -> str | None:
        met = self._met[version]
        short = (bot for bot, pairs in owed.items() if bot != version and met[bot] < pairs)
        fitting = (bot for bot in short if self._is_slow(version, bot) == slow)
        return min(fitting, key=lambda bot: (met[bot], bot), default=None)

    def _baseline_for(self, version: str, slow: bool) -> str | None:
        return self._least_met(version, self._practice, slow)

    def _opponent_for(self, version: str, slow: bool) -> str | None:
        """Whom it should play next, or None if it needs nothing now."""
        if owed := self._least_met(version, dict.fromkeys(self._house, PAIRS_A_MEETING), slow):
            return owed
        at = self._places[version]
        if self._slow[at] != slow or self._played[at] >= self._stop_at[at] or not self._field[1:]:
            return None
        unfinished = (bot for bot, pairs in self._met[version].items() if pairs % PAIRS_A_MEETING)
        fitting = (bot for bot in unfinished if self._is_slow(version, bot) == slow)
        return min(fitting, default=None) or self._most_telling(version)

    def _most_telling(self, version: str) -> str:
        """An opponent of like strength, whose rating is known, and whom it has seldom met."""
        at = self._places[version]
        evenness = 1 - np.tanh((self._elo - self._elo[at]) * np.log(10) / 800) ** 2
        worth = np.minimum(evenness, _EVEN_ENOUGH) ** 2 * np.minimum(self._played + 1, _KNOWN)
        for opponent, pairs in self._met[version].items():
            worth[self._places[opponent]] /= 1 + pairs / PAIRS_A_MEETING
        worth[at] = worth[self._slow > self._slow[at]] = -1  # a quick bot waits for no slow one
        # Of equals, the one that has played least: it has most to gain, and the load is shared.
        best = np.flatnonzero(worth == worth.max())
        return self._field[int(best[self._played[best].argmin()])]
