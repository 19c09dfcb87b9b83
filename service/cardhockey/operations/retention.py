"""Removing old matches and contests."""

from contextlib import suppress

from cardhockey.accounts.rules import players
from cardhockey.config import DAY_MS
from cardhockey.ladders.jobs import directing
from cardhockey.matches.rules.summaries import outcome_of
from cardhockey.refusals import NotFound
from cardhockey.service import Service
from cardhockey.store.database import even_when_full
from cardhockey.store.due import Task
from cardhockey.store.streams import Conflict
from cardhockey.tournaments.rules import decisions
from cardhockey.tournaments.rules.decisions import FinalIsFixed
from cardhockey.tournaments.rules.events import Events
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.use_cases.changes import TOURNAMENT

RETENTION = Task("retention", "all", "background")
_RETIRE_AT_ONCE = 200
_RETENTION_PAUSE_MS = 600_000


@even_when_full()
def retire_old_matches(service: Service) -> int | None:
    """Replace old matches by their results, and delete old contests. Returns when to go on."""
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
            TOURNAMENT.change(service, players.SERVICE, tournament_id, _delete_if_over)
    return now + _RETENTION_PAUSE_MS


def _delete_if_over(t: Tournament) -> Events:
    return decisions.delete(t) if t.over else ()  # its forfeits may have just been reopened
