"""Removing tournaments."""

from collections.abc import Sequence
from contextlib import suppress

from cardhockey.accounts.rules import players
from cardhockey.contests.use_cases.members import erase_left_behind
from cardhockey.service import Service
from cardhockey.store.database import even_when_full
from cardhockey.store.streams import Conflict
from cardhockey.tournaments.jobs.directing import abandon_called_off
from cardhockey.tournaments.rules import decisions
from cardhockey.tournaments.rules.fixtures import match_id
from cardhockey.tournaments.use_cases import changes

_PURGE_AT_ONCE = 100


@even_when_full()
def remove(service: Service, tournament_id: str) -> None:
    """Delete a tournament as the operator, with no need of a worker. Raises `NotFound`."""
    changes.change(service, players.SERVICE, tournament_id, decisions.delete)
    while purge(service, tournament_id) is not None:
        pass


@even_when_full()
def purge(service: Service, tournament_id: str) -> int | None:
    """Remove some of a deleted tournament's matches, and last its stream. Returns when to go on."""
    stored = service.tournaments.load(tournament_id)
    if stored is None or not stored.tournament.deleted:
        return None
    t, done = stored.tournament, service.tournaments.purged(tournament_id)
    if not done:
        abandon_called_off(service, t)
    numbers = range(done + 1, min(done + _PURGE_AT_ONCE, t.scheduled) + 1)
    if not numbers:
        erase_left_behind(service, t.entries)
        with suppress(Conflict):  # someone else has removed it
            service.tournaments.discard(stored, with_records=not changes.ladder_of(service, stored))
        return None
    attempts = ((n, attempt) for n in numbers for attempt in range(t.attempts.get(n, 0) + 1))
    discard(service, [match_id(t, *each) for each in attempts])
    service.tournaments.note_purged(tournament_id, numbers[-1])
    return service.now()


def discard(service: Service, match_ids: Sequence[str]) -> None:
    """Remove these matches, except any that a player sat in: it is part of their history."""
    for each, stage in zip(match_ids, service.matches.stages(match_ids), strict=True):
        history = service.matches.load(each, keep=False) if stage == "over" else None
        if history and not any(place.player for place in history.match.places):
            with suppress(Conflict):
                service.matches.discard(history)
