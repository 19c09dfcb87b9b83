"""A tournament, and the place in its stream that it was folded up to."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardhockey.commits import Commit
from cardhockey.tournaments import events as e
from cardhockey.tournaments.evolution import fold
from cardhockey.tournaments.state import Tournament

SMALL_FIELD, FEW_MATCHES = 16, 1_000


@dataclass(frozen=True, eq=False)
class Stored:
    id: str
    created_at: int
    last: Commit[e.Event]
    tournament: Tournament
    milestone: str  # the head of the last commit that was more than play going on
    ladder: str | None  # the one whose final it is

    @classmethod
    def of(cls, id_: str, commits: Sequence[Commit[e.Event]], past: "Stored | None") -> "Stored":
        events = (event for commit in commits for event in commit.events)
        tournament = fold(events, past.tournament if past else None)
        created_at, milestone = (past.created_at, past.milestone) if past else (commits[0].at, "")
        milestones = (each.head for each in reversed(commits) if not _is_routine(each.events))
        ladder = past.ladder if past else _ladder_behind(commits[0])
        return cls(id_, created_at, commits[-1], tournament, next(milestones, milestone), ladder)

    @property
    def records_id(self) -> str:
        """A final has no records of its own, so erasing a member of its ladder is enough."""
        return self.ladder or self.id

    @property
    def is_large(self) -> bool:
        """Whether it can take more than a few milliseconds to fold or to rank."""
        t = self.tournament
        return bool(t.started) and (len(t.entries) > SMALL_FIELD or t.scheduled > FEW_MATCHES)

    @property
    def length(self) -> int:
        """A measure of the work that it takes to fold."""
        t = self.tournament
        return t.version + t.scheduled + len(t.finished)


def _ladder_behind(first: Commit[e.Event]) -> str | None:
    """A final is created by the service and not by a player, with its ladder's accounts."""
    sources = (each.accounts_from for each in first.events if isinstance(each, e.EntrantsEntered))
    return None if first.actor else next(filter(None, sources), None)


def _is_routine(events: e.Events) -> bool:
    """A commit's first event is what was decided, and the others follow from it."""
    playing = isinstance(events[0], e.MatchesStarted | e.MatchesFinished | e.RoundPaired)
    return playing and not isinstance(events[-1], e.TournamentFinished)
