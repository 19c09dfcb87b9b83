"""Playing whole matches in a worker, a short batch at a time.

Each match is stored under an id that follows from its number, and counted afterwards. Whoever plays
it again after a crash finds it stored, and counts that one.
"""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from operator import eq
from typing import NamedTuple

from cardhockey.app.service import Service
from cardhockey.app.submissions.seating import must_wait
from cardhockey.app.submissions.uploading import BUILD_RECHECK_MS
from cardhockey.app.tournaments import changes, upkeep
from cardhockey.app.tournaments.directing import result_in
from cardhockey.app.tournaments.playing import MatchInMemory
from cardhockey.app.whole_matches import play_or_keep
from cardhockey.refusals import NotFound
from cardhockey.store.streams import Append
from cardhockey.tournaments import decisions, dispatch
from cardhockey.tournaments.events import Result
from cardhockey.tournaments.fixtures import Fixture, fixture_of
from cardhockey.tournaments.numbers import Numbers
from cardhockey.tournaments.progress import advance
from cardhockey.tournaments.state import Tournament
from cardhockey.tournaments.stored import Stored

BATCH_SECONDS = 0.25  # then the share goes to the back of the queue, so tournaments take turns


class _Played(NamedTuple):
    """A match, packed at once: a batch of whole histories would keep the garbage collector busy."""

    fixture: Fixture
    result: Result | None
    addition: Append


def play_batch(service: Service, task_id: str) -> int | None:
    """Play some of the share `TOURNAMENT/SHARE/SHARES`. Returns when to go on, if there is more."""
    tournament_id, *numbers = task_id.split("/")
    share, shares = map(int, numbers)
    stored = service.tournaments.load(tournament_id)
    if stored is None:
        return None
    waiting = dispatch.share_of(stored.tournament, share, shares)
    if waiting and must_wait(service, stored.tournament.occupants):
        return service.now() + BUILD_RECHECK_MS
    played = list(_play_some(service, stored, task_id, waiting))
    results = list(filter(None, _store(service, stored.tournament, played)))
    try:
        record = partial(decisions.record, results=results)
        t = changes.change(service, changes.SERVICE, tournament_id, record).tournament
    except NotFound:  # it was deleted meanwhile
        upkeep.discard(service, [each.fixture.id for each in played])
        return None
    return service.now() if dispatch.share_of(t, share, shares) else None


def _store(service: Service, t: Tournament, played: Sequence[_Played]) -> Iterator[Result | None]:
    """A hosted bot need not play the same way twice, so a match stored earlier is what counts."""
    added = service.matches.add_each([each.addition for each in played])
    for (fixture, result, _), is_new in zip(played, added, strict=True):
        yield result if is_new else result_in(t, fixture, service.matches.get(fixture.id))


def _play_some(
    service: Service, stored: Stored, task_id: str, numbers: Numbers
) -> Iterator[_Played]:
    t, ends = stored.tournament, time.monotonic() + BATCH_SECONDS
    ahead = t
    for number in numbers:
        fixture = fixture_of(t, number)
        begin = partial(MatchInMemory, service, stored, fixture)
        if (history := play_or_keep(service, task_id, partial(eq, fixture), begin)) is None:
            break
        result = result_in(t, fixture, history)
        yield _Played(fixture, result, service.matches.addition(history, history.commits))
        if t.terms.sprt and result:
            ahead = advance(ahead, decisions.record(ahead, [result])).tournament
        if ahead.over or time.monotonic() > ends:  # no match is to be played beyond a verdict
            break
