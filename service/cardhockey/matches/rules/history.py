"""A match with the commands that led to it, and their times."""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from cardhockey.commits import Commit
from cardhockey.engine import Seat, Step
from cardhockey.engine.events import (
    ClockRestarted,
    Event,
    MatchBranched,
    SeatHandedOver,
    SeatReclaimed,
)
from cardhockey.engine.evolution import fold
from cardhockey.engine.forms import Entry
from cardhockey.engine.state import Match
from cardhockey.ids import new_command_id

_moves_on, _version = attrgetter("moves_on"), attrgetter("version")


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

    @classmethod
    def played(cls, match_id: str, steps: Iterable[Step], now: Callable[[], int]) -> "History":
        """A whole match that bots play in memory."""
        base, commits = new_command_id() >> 1, []
        for events, match in steps:
            actor, version = str(getattr(events[0], "seat", "")), match.version
            commits.append(Commit(version, now(), base + version, actor, events))
        return cls(match_id, tuple(commits), match)

    @property
    def version(self) -> int:
        return self.match.version

    @property
    def last(self) -> Commit[Event]:
        return self.commits[-1]

    @property
    def events(self) -> Iterator[Event]:
        return chain.from_iterable(commit.events for commit in self.commits)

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
        """When the clock last started for the seat whose turn it is."""
        return self._clock_start().at

    @property
    def idle_since(self) -> int:
        """When anyone last did something. An import's events are older than the import."""
        acted = (c for c in reversed(self.commits) if not isinstance(c.events[0], ClockRestarted))
        return max(next(acted).at, self.created_at)

    @property
    def deadline(self) -> int | None:
        seconds = self.match.setup.turn_seconds
        if seconds is None:
            return None
        turn = self.match.turn
        if turn is None or self.match.places[turn].playing_bot:
            return None
        start = self._clock_start()
        if isinstance(restart := start.events[0], ClockRestarted):
            seconds = restart.seconds or seconds
        return start.at + round(seconds * 1000)

    def was_taken_over(self, seat: Seat) -> bool:
        """Whether the seat has a stand-in that its player did not ask for."""
        place = self.match.places[seat]
        handovers = (
            commit
            for commit in reversed(self.commits)
            if any(isinstance(each, SeatHandedOver) and each.seat == seat for each in commit.events)
        )
        # A deleted account's seats are handed over with no actor.
        return bool(place.stand_in) and next(handovers).actor not in (place.player, "")

    def has_moved_on(self, version: int) -> bool:
        """Whether a move that was chosen at this version is out of date."""
        for last, _, _, _, events in reversed(self.commits):
            if last <= version:
                break
            if any(map(_moves_on, events[version - last :])):
                return True
        return version > self.version

    def entries(self, after: int = 0) -> Iterator[Entry]:
        return entries_of(self.commits_after(after), after)

    def commits_after(self, version: int) -> tuple[Commit[Event], ...]:
        return self.commits[bisect(self.commits, version, key=_version) :]

    def as_of(self, version: int) -> "History":
        """The history as it stood at a version from 1 on, even one in the middle of a command."""
        if version >= self.version:
            return self
        *whole, last = (commit for commit in self.commits if commit.since < version)
        part = last._replace(version=version, events=last.events[: version - last.since])
        return History.of(self.id, [*whole, part])

    def _clock_start(self) -> Commit[Event]:
        for commit in reversed(self.commits):
            for event in commit.events:
                back = isinstance(event, SeatReclaimed) and event.seat == self.match.turn
                if event.moves_on or back or isinstance(event, ClockRestarted):
                    return commit
        return self.commits[0]


def entries_of(commits: Iterable[Commit[Event]], after: int = 0) -> Iterator[Entry]:
    for last, at, _, _, events in commits:
        for version, event in enumerate(events, last - len(events) + 1):
            if version > after:
                yield Entry(version, at, event)
