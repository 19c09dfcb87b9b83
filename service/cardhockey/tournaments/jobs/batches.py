"""Playing whole matches in a worker, a short batch at a time.

Each match is stored under an id that follows from its number, and counted afterwards. Whoever plays
it again after a crash finds it stored, and counts that one.
A match's id also depends on the tournament's secret.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from cardhockey.bots.base import BotFault
from cardhockey.contests.jobs import RECHECK_MS, Share, Sitting, count_workers, set_to_work
from cardhockey.contests.rules.costs import Costs
from cardhockey.contests.rules.numbers import NONE, Numbers
from cardhockey.engine import Match, Seat
from cardhockey.engine.commands import Substitution
from cardhockey.engine.seats import SEATS
from cardhockey.matches.jobs import past_matches
from cardhockey.matches.jobs.bot_turns import must_wait, report_fault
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
from cardhockey.tournaments.store.repository import keeping_played

BATCH_SECONDS = 0.25  # then the share goes to the back of the queue, so tournaments take turns


class _Played(NamedTuple):
    """A match, packed at once: a batch of whole histories would keep the garbage collector busy."""

    fixture: Fixture
    ending: Ending | None
    addition: Append


def keep_playing(service: Service, task_id: str) -> int | None:
    """Set the tournament's shares to work. Returns when to look again."""
    t = service.tournaments.load(task_id.partition("/")[0])  # format 3 named a share here
    if t is None or not t.under_way:
        return None
    first = Share(t.id, 0, progress.count_shares(t, count_workers(service)), slow=False)
    waiting = partial(_waiting, t, service.tournaments.costs(t))
    at_work = set_to_work(service, "tournament-share", t.organiser, first, waiting)
    return service.now() + RECHECK_MS if at_work else None


def play_batch(service: Service, task_id: str) -> int | None:
    """Play some of a share. Returns when to go on, if there is more."""
    if (t := service.tournaments.load(task_id.partition("/")[0])) is None:
        return None
    share = Share.named(task_id, progress.count_shares(t, count_workers(service)))
    if not (waiting := _waiting(t, service.tournaments.costs(t), share)):
        service.due.schedule(keeping_played(t), service.now())
        return None
    if must_wait(service, t.occupants):
        return service.now() + BUILD_RECHECK_MS
    sitting = Sitting(service, share, t.terms, BATCH_SECONDS)
    played = list(_play_some(service, t, sitting, waiting))
    sitting.note_costs(service.tournaments.records_id(t))
    endings = list(filter(None, _store(service, t, played)))
    try:
        service.tournaments.change(t.id, lambda it: counting(service, it, endings))
    except NotFound:  # it was deleted meanwhile
        past_matches.discard(service, [each.fixture.id for each in played])
        return None
    return service.now()


def _waiting(t: Tournament, costs: Costs, share: Share) -> Numbers:
    if share.number >= share.of or (share.slow and not costs.slow):
        return NONE
    dealt = progress.share_of(t, share.number, share.of)
    slow = t.matches_of(w for w in t.matches if {t.occupant_for(w), t.partner} & costs.slow)
    return dealt & slow if share.slow else dealt - slow


def _store(service: Service, t: Tournament, played: Sequence[_Played]) -> Iterator[Ending | None]:
    """A hosted bot need not play the same way twice, so a match stored earlier is what counts."""
    added = service.matches.add_each([each.addition for each in played])
    for (fixture, ending, _), is_new in zip(played, added, strict=True):
        yield ending if is_new else ending_of(t, fixture, service.matches.get(fixture.id))


def _play_some(
    service: Service, t: Tournament, sitting: Sitting, numbers: Numbers
) -> Iterator[_Played]:
    ahead = t
    for number in numbers:
        fixture = fixture_of(t, number)
        if (history := _play(service, t, sitting, fixture)) is None:
            break
        ending = ending_of(t, fixture, history)
        yield _Played(fixture, ending, service.matches.addition(history, history.commits))
        if t.terms.sprt and ending:
            ahead = progress.advance(ahead, decisions.record(ahead, [ending.result])).tournament
        if ahead.over or sitting.is_over:  # no match is to be played beyond a verdict
            break


def _play(service: Service, t: Tournament, sitting: Sitting, fixture: Fixture) -> History | None:
    def on_fault(match: Match, seat: Seat, fault: BotFault) -> None:
        if not fixture.forfeiting:
            report_fault(service, fixture.id, match, seat, fault)

    unasked: dict[Seat, Substitution] = {
        seat: "timeout"
        for seat in SEATS
        if any(holds_seat(t, team, seat) for team in fixture.forfeiting)
    }
    played = sitting.play(fixture.id, match_for(t, fixture, draw_seed()), on_fault, unasked)
    if played is None:
        return None
    history = History.played(fixture.id, played.steps, service.now)
    played.seating.save_logs(history)
    return history
