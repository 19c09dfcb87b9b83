"""A tournament, and the place in its stream that it was folded up to."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardhockey.commits import Commit
from cardhockey.tournaments.events import Event
from cardhockey.tournaments.evolution import fold
from cardhockey.tournaments.state import Tournament


@dataclass(frozen=True, eq=False)
class Stored:
    id: str
    created_at: int
    last: Commit[Event]
    tournament: Tournament

    @classmethod
    def of(cls, id_: str, commits: Sequence[Commit[Event]], past: "Stored | None") -> "Stored":
        events = (event for commit in commits for event in commit.events)
        tournament = fold(events, past.tournament if past else None)
        return cls(id_, past.created_at if past else commits[0].at, commits[-1], tournament)
