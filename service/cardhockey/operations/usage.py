"""Who uses how much of the server."""

from collections import Counter
from typing import NamedTuple

from cardhockey.ladders.store import size_of
from cardhockey.matches.rules.summaries import list_name
from cardhockey.paging import batches
from cardhockey.service import Service
from cardhockey.store import quotas
from cardhockey.store.database import even_when_full
from cardhockey.tournaments.store.repository import MATCH_BYTES


class Usage(NamedTuple):
    id: str
    name: str
    storage_mb: float
    sandbox_seconds: float  # in the 24 hours from the first of them


@even_when_full()
def count_sandbox_time(service: Service, player: str) -> None:
    """Put what a worker's sandbox has done since the last call down to whoever asked for it."""
    sandbox = service.uploads.sandbox
    milliseconds, sandbox.seconds = round(sandbox.seconds * 1000), 0.0
    if milliseconds:
        charge = quotas.Charge(quotas.SANDBOX, player, milliseconds, refusable=False)
        service.db.write(quotas.spend_later(service.db, charge))


def of_everyone(service: Service) -> list[Usage]:
    held, found = _bytes_held(service), []
    for some in batches(set(service.db.scan("player")), 500):
        profiles = service.players.profiles(some)
        for player, spent in zip(some, quotas.spent(service.db, quotas.SANDBOX, some), strict=True):
            if player in profiles:
                megabytes = round(held[player] / 1e6, 3)
                found.append(Usage(player, profiles[player].name, megabytes, spent / 1000))
    return found


def _bytes_held(service: Service) -> Counter[str]:
    """An estimate, at the rates that the quota on storage charges."""
    held, own = Counter[str](), f"{list_name('all')}:"
    for name in service.matches.lists.names():
        if name.startswith(own):
            held[name.removeprefix(own)] += MATCH_BYTES * service.matches.lists.size(name)
    for submission in service.submissions.lists.summaries():
        held[submission.owner] += 0 if submission.deleted else submission.size
    for tournament in service.tournaments.lists.summaries():
        held[tournament.organiser] += MATCH_BYTES * tournament.played
    for summary in service.ladders.lists.summaries():
        if ladder := service.ladders.find(summary.id, keep=False):
            held[ladder.organiser] += size_of(ladder)
    return held
