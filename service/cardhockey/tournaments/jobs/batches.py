"""Playing whole matches in a worker, a short batch at a time.

Each match is stored under an id that follows from its number, and counted afterwards. Whoever plays
it again after a crash finds it stored, and counts that one.

If a match takes more than a second while other work waits, the worker sets it aside, half played,
in its own memory. If another worker gets the task next, that worker plays the match from the start.
A match's id also depends on the tournament's secret.
"""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from operator import eq
from typing import NamedTuple

from cardhockey.bots.base import BotFault
from cardhockey.contests.rules.numbers import Numbers
from cardhockey.engine import Match, Seat
from cardhockey.engine.commands import Substitution
from cardhockey.engine.seats import SEATS
from cardhockey.matches.jobs import past_matches
from cardhockey.matches.jobs.bot_turns import must_wait, report_fault
from cardhockey.matches.jobs.whole_matches import WholeMatch, play_or_keep
from cardhockey.matches.rules.history import History
from cardhockey.matches.use_cases.creation import draw_seed
from cardhockey.refusals import NotFound
from cardhockey.service import Service
from cardhockey.store.streams import Append
from cardhockey.submissions.jobs import BUILD_RECHECK_MS
from cardhockey.tournaments.jobs.directing import Ending, counting, ending_of
from cardhockey.tournaments.rules import decisions, progress
from cardhockey.tournaments.rules.fixtures import Fixture, fixture_of, holds_seat, match_for
from cardhockey.tournaments.rules.state import Tournament


class MatchInMemory:
    """It can be left between two moves. Until it is over, nothing of it is stored."""

    def __init__(self, service: Service, t: Tournament, fixture: Fixture) -> None:
        create = match_for(t, fixture, draw_seed())
        unasked: dict[Seat, Substitution] = {
            seat: "timeout"
            for seat in SEATS
            if any(holds_seat(t, team, seat) for team in fixture.forfeiting)
        }
        self.fixture = fixture
        self._service = service
        self._match = WholeMatch(service, fixture.id, create, t.terms, self._on_fault, unasked)

    def play(self, until: float) -> History | None:
        """The whole match, or None if it is not over by this time of `time.monotonic`."""
        if (steps := self._match.play(until)) is None:
            return None
        history = History.played(self.fixture.id, steps, self._service.now)
        self._match.seating.save_logs(history)
        return history

    def release(self) -> None:
        self._match.release()

    def _on_fault(self, match: Match, seat: Seat, fault: BotFault) -> None:
        if not self.fixture.forfeiting:
            report_fault(self._service, self.fixture.id, match, seat, fault)


BATCH_SECONDS = 0.25  # then the share goes to the back of the queue, so tournaments take turns


class _Played(NamedTuple):
    """A match, packed at once: a batch of whole histories would keep the garbage collector busy."""

    fixture: Fixture
    ending: Ending | None
    addition: Append


def play_batch(service: Service, task_id: str) -> int | None:
    """Play some of the share `TOURNAMENT/SHARE/SHARES`. Returns when to go on, if there is more."""
    tournament_id, *numbers = task_id.split("/")
    share, shares = map(int, numbers)
    t = service.tournaments.load(tournament_id)
    if t is None:
        return None
    waiting = progress.share_of(t, share, shares)
    if waiting and must_wait(service, t.occupants):
        return service.now() + BUILD_RECHECK_MS
    played = list(_play_some(service, t, task_id, waiting))
    endings = list(filter(None, _store(service, t, played)))
    try:
        t = service.tournaments.change(t.id, lambda it: counting(service, it, endings)).state
    except NotFound:  # it was deleted meanwhile
        past_matches.discard(service, [each.fixture.id for each in played])
        return None
    return service.now() if progress.share_of(t, share, shares) else None


def _store(service: Service, t: Tournament, played: Sequence[_Played]) -> Iterator[Ending | None]:
    """A hosted bot need not play the same way twice, so a match stored earlier is what counts."""
    added = service.matches.add_each([each.addition for each in played])
    for (fixture, ending, _), is_new in zip(played, added, strict=True):
        yield ending if is_new else ending_of(t, fixture, service.matches.get(fixture.id))


def _play_some(
    service: Service, t: Tournament, task_id: str, numbers: Numbers
) -> Iterator[_Played]:
    ends = time.monotonic() + BATCH_SECONDS
    ahead = t
    for number in numbers:
        fixture = fixture_of(t, number)
        begin = partial(MatchInMemory, service, t, fixture)
        if (history := play_or_keep(service, task_id, partial(eq, fixture), begin)) is None:
            break
        ending = ending_of(t, fixture, history)
        yield _Played(fixture, ending, service.matches.addition(history, history.commits))
        if t.terms.sprt and ending:
            ahead = progress.advance(ahead, decisions.record(ahead, [ending.result])).tournament
        if ahead.over or time.monotonic() > ends:  # no match is to be played beyond a verdict
            break
