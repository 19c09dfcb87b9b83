"""Making the projections again, packing an earlier release's matches, and retiring old ones."""

from contextlib import suppress
from itertools import chain

from cardhockey.app.ladders import directing
from cardhockey.app.service import Service
from cardhockey.app.tournaments import changes
from cardhockey.config import DAY_MS
from cardhockey.matches.results import outcome_of
from cardhockey.refusals import NotFound
from cardhockey.store import migration
from cardhockey.store.database import making_room
from cardhockey.store.due import Task
from cardhockey.store.repository import Progress
from cardhockey.store.streams import Conflict
from cardhockey.tournaments import decisions
from cardhockey.tournaments.events import Events
from cardhockey.tournaments.refusals import FinalIsFixed
from cardhockey.tournaments.state import Tournament

RETENTION = Task("retention", "all", "background")
PACKING = Task("packing", "all", "background")
_PACKING_PAUSE_MS = 100
_RETIRE_AT_ONCE = 200
_RETENTION_PAUSE_MS = 600_000


def rebuild(service: Service, progress: Progress = iter) -> int:
    """Make every list, statistic and standing again. Returns the number of matches.

    The service may be live, though its lists are incomplete until this ends.
    """
    count = 0
    for history in service.matches.rebuild(progress):
        service.results.count(outcome_of(history))
        count += 1
    for outcome in service.results.retired():
        summary = outcome.summary
        service.db.write(
            service.matches.lists.relist(summary.id, summary, set(), summary.listings())
        )
        service.results.count(outcome)
        count += 1
    for _ in chain(
        service.ladders.rebuild(), service.tournaments.rebuild(), service.submissions.rebuild()
    ):
        pass
    return count


def begin_packing(service: Service) -> None:
    migration.begin(service.db)
    service.due.schedule(PACKING, service.now())


def pack_old_matches(service: Service) -> int | None:
    """Pack a few matches that an earlier release finished. Returns when to go on, if need be."""
    more = migration.step(service.db, service.matches)
    return service.now() + _PACKING_PAUSE_MS if more else None


@making_room()
def retire_old_matches(service: Service) -> int | None:
    """Replace old matches by their results, and delete old events. Returns when to go on."""
    if not service.config.retention_days:
        return None
    now = service.now()
    cutoff = now - round(service.config.retention_days * DAY_MS)
    old = service.matches.ended_before(cutoff, _RETIRE_AT_ONCE)
    for match_id in old:
        history = service.matches.load_intact(match_id)
        if history is None:
            service.matches.forget_ended(match_id)
            continue
        outcome = outcome_of(history)
        service.results.count(outcome)
        # A tournament's own stream keeps the results of matches that no player sat in.
        keep = outcome.summary.started and bool(outcome.summary.listings())
        with suppress(Conflict):
            service.matches.discard(history, leaving=outcome if keep else None)
    if len(old) == _RETIRE_AT_ONCE:
        return now
    cutoff = min(cutoff, now - round(service.config.tournament_retention_days * DAY_MS))
    directing.retire(service, cutoff)
    for tournament_id in service.tournaments.ended_before(cutoff):
        with suppress(NotFound, FinalIsFixed):
            changes.change(service, changes.SERVICE, tournament_id, _delete_if_over)
    return now + _RETENTION_PAUSE_MS


def _delete_if_over(t: Tournament) -> Events:
    return decisions.delete(t) if t.over else ()  # its forfeits may have just been reopened
