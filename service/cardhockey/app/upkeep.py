"""Making the projections again, and retiring old matches."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress

from cardhockey.app import statistics
from cardhockey.app.matches import due_after
from cardhockey.app.service import Service
from cardhockey.app.tournaments import upkeep as tournaments
from cardhockey.config import DAY_MS
from cardhockey.matches.summaries import awaited_players
from cardhockey.store.due import Task
from cardhockey.store.results import clear_projections
from cardhockey.store.streams import Conflict

RETENTION = Task("retention", "all", "background")
_RETIRE_AT_ONCE = 200
_RETENTION_PAUSE_MS = 600_000

Progress = Callable[[Collection[str]], Iterable[str]]


def rebuild(service: Service, progress: Progress = iter) -> int:
    """Make every list, statistic and standing again. Returns the number of matches.

    The service may be live, though its lists are incomplete until this ends.
    """
    clear_projections(service.db)
    ids = service.matches.streams.ids()
    for match_id in progress(ids):
        while not _reproject(service, match_id):
            pass
    _drop_false_turns(service)
    retired = 0
    for outcome in service.results.retired():
        service.db.write(service.lists.relist(None, outcome.summary))
        service.results.count(outcome)
        retired += 1
    tournaments.rebuild(service)
    return len(ids) + retired


def retire_old_matches(service: Service) -> int | None:
    """Replace the streams past the retention period by their results. Returns when to go on."""
    if not service.config.retention_days:
        return None
    now = service.now()
    cutoff = now - round(service.config.retention_days * DAY_MS)
    old = service.matches.ended_before(cutoff, _RETIRE_AT_ONCE)
    for match_id in old:
        history = service.matches.load(match_id, keep=False)
        if history is None:
            service.matches.forget(match_id)
            continue
        outcome = statistics.outcome_of(history)
        service.results.count(outcome)
        # A tournament's own stream keeps the results of matches that no player sat in.
        keep = outcome.summary.started and bool(outcome.summary.listings())
        with suppress(Conflict):
            kept = [service.results.retire(outcome)] if keep else []
            service.matches.remove(history, keep_listed=keep, writes=kept)
    return now if len(old) == _RETIRE_AT_ONCE else now + _RETENTION_PAUSE_MS


def _drop_false_turns(service: Service) -> None:
    for player, match_id, removal in service.lists.listed_turns():
        history = service.matches.load(match_id, keep=False)
        if history is None or player not in awaited_players(history.match):
            with suppress(Conflict):  # it may have become their turn after all
                head = history.head if history else ""
                service.matches.streams.append(match_id, head, (), writes=[removal])


def _reproject(service: Service, match_id: str) -> bool:
    history = service.matches.load(match_id, keep=False)
    if history is None:
        return True
    settled = history.match.over and history.match.started
    try:
        service.matches.streams.append(
            match_id,
            history.head,
            (),
            writes=service.matches.projection_writes(None, history),
            due=None if settled else due_after(history, service.config, service.now()),
        )
    except Conflict:
        return False
    if settled:
        service.results.count(statistics.outcome_of(history))
    return True
