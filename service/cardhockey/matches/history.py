"""A match with the commands that led to it, and their times."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cardhockey.commits import Commit
from cardhockey.engine.events import ClockRestarted, Event, MatchBranched, SeatReclaimed
from cardhockey.engine.evolution import fold
from cardhockey.engine.forms import Entry
from cardhockey.engine.state import Match


class History(NamedTuple):
    id: str
    commits: tuple[Commit[Event], ...]
    match: Match

    @classmethod
    def of(
        cls, match_id: str, commits: Iterable[Commit[Event]], past: "History | None" = None
    ) -> "History":
        """Fold commits, on top of `past` if there is one."""
        new = tuple(commits)
        match = fold([event for commit in new for event in commit.events], past and past.match)
        return cls(match_id, past.commits + new if past else new, match)

    @property
    def version(self) -> int:
        return self.match.version

    @property
    def head(self) -> str:
        return self.commits[-1].head

    @property
    def updated_at(self) -> int:
        return self.commits[-1].at

    @property
    def created_at(self) -> int:
        if self.match.branched_from is None:
            return self.commits[0].at
        return next(c.at for c in reversed(self.commits) if isinstance(c.events[0], MatchBranched))

    @property
    def waiting_since(self) -> int:
        """When the clock started for the seat whose turn it is."""
        for commit in reversed(self.commits):
            for event in commit.events:
                back = isinstance(event, SeatReclaimed) and event.seat == self.match.turn
                if event.moves_on or back or isinstance(event, ClockRestarted):
                    return commit.at
        return self.commits[0].at

    @property
    def deadline(self) -> int | None:
        seconds = self.match.setup.turn_seconds
        if seconds is None:
            return None
        turn = self.match.turn
        if turn is None or self.match.places[turn].playing_bot:
            return None
        return self.waiting_since + round(seconds * 1000)

    def commits_after(self, version: int) -> tuple[Commit[Event], ...]:
        """The commits with an event later than this version."""
        start = len(self.commits)
        while start and self.commits[start - 1].version > version:
            start -= 1
        return self.commits[start:]

    def entries(self, after: int = 0) -> Iterator[Entry]:
        for commit in self.commits_after(after):
            for version, event in enumerate(commit.events, commit.since + 1):
                if version > after:
                    yield Entry(version, commit.at, event)

    def as_of(self, version: int) -> "History":
        """The history as it stood at a version from 1 on, even one in the middle of a command."""
        if version >= self.version:
            return self
        *whole, last = (commit for commit in self.commits if commit.since < version)
        part = last._replace(version=version, events=last.events[: version - last.since])
        return History.of(self.id, [*whole, part])
