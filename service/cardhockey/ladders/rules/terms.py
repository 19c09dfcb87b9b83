"""The terms of a ladder. They are stored for good, in its first event."""

from dataclasses import dataclass

from cardhockey.contests.rules.state import ContestTerms
from cardhockey.ids import Entrant

MOST_VERSIONS = 200  # of one member
SETTLED_PAIRS = 100  # with fewer, a version is provisional


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms(ContestTerms):
    name: str = "Ladder"
    closes_at: int | None = None  # milliseconds since 1970
    # New bots get results against it that are neither all wins nor all losses, unlike Counter.
    anchor: Entrant = "bot:greedy"
    house_bots: tuple[Entrant, ...] = ("bot:greedy", "bot:counter", "bot:random")
    # The rest are the server's settings on the day that the ladder was created.
    max_members: int = 512
    pairs_to_settle: int = SETTLED_PAIRS
