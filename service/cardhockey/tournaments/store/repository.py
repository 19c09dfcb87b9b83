"""What the repository needs to know of tournaments, and what their changes cost."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from cardhockey.contests.store import Contests
from cardhockey.offloading import offload
from cardhockey.store import quotas
from cardhockey.store.due import Due, Task
from cardhockey.store.quotas import Charge
from cardhockey.store.repository import Parts
from cardhockey.store.streams import Append
from cardhockey.tournaments.rules import events as e
from cardhockey.tournaments.rules import progress, summaries
from cardhockey.tournaments.rules.events import EVENT_TYPES, Event, Events
from cardhockey.tournaments.rules.evolution import fold_commits
from cardhockey.tournaments.rules.formats import total_of
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.store.digests import Digests

MATCH_BYTES = 3_000  # with its indexes and its result, in either game
_IN_BATCHES = 200  # matches that workers may have stored, and not yet counted
_TOURNAMENT_BYTES = 8_000
_ENTRANT_BYTES = 2_000  # a roster's account, its token, and a row of the standings
_MEMBER_CHANGES = 100


def matches_added(before: Tournament | None, after: Tournament, events: e.Events) -> int:
    """All of its matches at the start, and later those of late entrants and replayed forfeits.

    One that ends early, by a verdict or by being cancelled, gives back what it did not need.
    """
    if before is None or not before.started:
        return total_of(after) if after.started else 0
    if after.over and not before.over:
        return -max(total_of(before) - after.played - len(before.live) - _IN_BATCHES, 0)
    if isinstance(events[0], e.MatchesReopened):
        return sum(number in before.finished for number in events[0].numbers)
    late = any(isinstance(event, e.EntrantsEntered) for event in events)
    return max(total_of(after) - total_of(before), 0) if late else 0


def bytes_beside(events: e.Events) -> int:
    """What these events store outside the tournament's stream, apart from matches."""
    created = _TOURNAMENT_BYTES * isinstance(events[0], e.TournamentCreated)
    named = (event for event in events if isinstance(event, e.EntrantsEntered | e.EntrantsInvited))
    return created + _ENTRANT_BYTES * sum(len(event.entrants) for event in named)


def only_shrinks(events: e.Events) -> bool:
    """Whether this can be done only once for each thing that was paid for."""
    return isinstance(events[0], e.EntrantWithdrawn | e.TournamentCancelled | e.TournamentDeleted)


class Tournaments(Contests[Tournament, Event]):
    kind = "tournament"
    event_types = EVENT_TYPES
    cache_size = 1_000_000  # matches
    commits_at_once = 50
    summary = summaries.Summary
    evolve = staticmethod(fold_commits)
    summary_of = staticmethod(summaries.summary_of)
    listings_of = staticmethod(summaries.listings_of)
    notices = staticmethod(summaries.notices_of)

    def __init__(self, parts: Parts, final_stopped: Callable[[str, str], Task]) -> None:
        super().__init__(parts)
        self._final_stopped = final_stopped
        self.digests = Digests(parts.db)

    def records_id(self, state: Tournament) -> str:
        """A final has no records of its own, so erasing a member of its ladder is enough."""
        return state.ladder or state.id

    def latest(self, id_: str, *, keep: bool) -> Tournament | None:
        known = self._cached(id_)
        current = known and known.is_large and known.last.head == self.streams.head(id_)
        return known if current else super().latest(id_, keep=keep)

    def move_labels(self, state: Tournament) -> Tournament:
        if state.is_large:
            self.digests.clear()  # an earlier release's checkpoint holds them too
        return super().move_labels(state)

    def checkpoint(self, id_: str) -> Tournament | None:
        return self.digests.checkpoint(id_)

    def encode(self, events: Events) -> str:
        return offload(partial(super().encode, events))

    def decide(self, before: Tournament | None, commands: Sequence[Event]) -> Events:
        """The rules add all that follows from the events that were decided.

        A pairing that is slow to find is left to a job, which commits no commands.
        """
        return progress.advance(before, tuple(commands), hurried=bool(commands)).events

    def due_work(self, t: Tournament, events: Sequence[Event], now: int) -> Due:
        direct = directing(t.id)
        purge = Task("purge", t.id, "background", t.organiser)
        if t.deleted:
            return {direct: now, purge: now}
        if not t.started:
            return {direct: None if t.over else t.terms.starts_at}
        due: dict[Task, int | None] = {} if t.mirrored else {direct: now}
        if t.over and t.submissions:
            due[purge] = now
        if progress.awaits_pairing(t):
            due[Task("pairing", t.id, "background", t.organiser)] = now
        # While play goes on, the digest keeps itself due.
        if t.is_large and (not events or t.milestone == t.last.head):
            due[digesting(t)] = now
        # Until there is new work, play keeps itself due.
        if t.under_way and (not events or progress.adds_work(t, events)):
            due[keeping_played(t)] = now
        if t.ladder and not t.under_way:
            due[self._final_stopped(t.ladder, t.organiser)] = now
        return due

    def charges(self, before: Tournament | None, t: Tournament, append: Append) -> Iterator[Charge]:
        """Matches are paid for as they are decided on. Leaving or ending is never refused."""
        storage = quotas.storage(self._config)
        actor, events = t.last.actor, t.last.events
        if matches := matches_added(before, t, events):
            yield Charge(storage, t.organiser, matches * MATCH_BYTES, refusable=matches > 0)
        if actor and not only_shrinks(events):
            beside = bytes_beside(events)
            yield Charge(storage, actor, append.size + beside, refusable=beside > 0)
            yield self.charge_for_change(t, _MEMBER_CHANGES)

    def ended_before(self, at: int) -> Iterator[str]:
        """The tournaments that were over by this time, and have not changed since."""
        for summary in self.lists.summaries():
            if summary.status in ("finished", "cancelled") and summary.created_at < at:
                head = self.streams.head(summary.id)
                if head and int(head.split()[0].partition("-")[2]) <= at:
                    yield summary.id

    def weight(self, state: Tournament) -> int:
        return 1_000 + state.scheduled

    def discard(self, t: Tournament, *, with_records: bool) -> None:
        writes = [("HDEL", self._purges, t.id), self.digests.removal(t.id)]
        self.remove(t, writes + [self._records.removal(self.records_id(t))] * with_records)


def keeping_played(t: Tournament) -> Task:
    return Task("batch", t.id, "background", t.organiser)


def digesting(t: Tournament) -> Task:
    return Task("digest", t.id, "background", t.organiser)


def directing(tournament_id: str) -> Task:
    return Task("tournament", tournament_id, "tournament", "directors")
