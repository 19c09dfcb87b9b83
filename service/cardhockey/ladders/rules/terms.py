"""The terms of a ladder. They are stored for good, in its first event."""

from dataclasses import dataclass

from cardhockey.contests.rules.state import ContestTerms
from cardhockey.ids import Entrant

MOST_VERSIONS = 200  # of one member
MOST_BASELINES = 8
SETTLED_PAIRS = 100  # with fewer, a version is provisional


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms(ContestTerms):
    name: str = "Ladder"
    closes_at: int | None = None  # milliseconds since 1970
    # New bots get results against it that are neither all wins nor all losses, unlike Counter.
    anchor: Entrant = "bot:greedy"
    house_bots: tuple[Entrant, ...] = ("bot:greedy", "bot:counter", "bot:random")
    baselines: tuple[Entrant, ...] = ()  # what grades are measured against. With none, the above
    baseline_pairs: int = 100  # that each version plays against each of them at the close
    final_matches: int | None = None  # for each version. Before format 4, the server's setting
    # The rest are the server's settings on the day that the ladder was created.
    max_members: int = 512
    pairs_to_settle: int = SETTLED_PAIRS

    @property
    def references(self) -> tuple[Entrant, ...]:
        """The bots that play on the ladder, and are no member's."""
        return tuple(dict.fromkeys((*self.house_bots, *self.baselines)))

    @property
    def practice_pairs(self) -> int:
        """That a version plays against each baseline before the close."""
        return self.pairs_to_settle // 5
