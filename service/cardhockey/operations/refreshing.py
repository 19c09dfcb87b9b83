"""Putting players' lists and statistics right when they no longer agree with what is stored.

That happens when a tournament has a match played again, and when a release judges old matches in a
new way. Unlike a rebuild, this works in place, so nothing is missing while it runs.
"""

from itertools import chain, islice

from cardhockey.ladders.store import directing
from cardhockey.matches.jobs.recounting import due_again, recount, refresh_task
from cardhockey.matches.rules.summaries import list_name
from cardhockey.service import Service
from cardhockey.tournaments.jobs.directing import annul_replayed

REVISION = 1  # raise it when a stored match is to be summed up or counted in another way
_EVERYTHING = "all"
_AT_ONCE = 500


def begin(service: Service) -> None:
    """For a worker that has just started."""
    if service.results.revision() < REVISION:
        service.due.schedule(refresh_task(_EVERYTHING), service.now())


def refresh(service: Service, subject: str) -> None:
    """The subject is `player:ID`, `tournament:ID` or everything. Safe to run twice."""
    kind, _, id_ = subject.partition(":")
    if kind == "player":
        recount(service, id_)
    elif kind == "tournament":
        if stored := service.tournaments.load_intact(id_):
            annul_replayed(service, stored.tournament, stored.tournament.attempts)
    else:
        _refresh_everything(service)


def _refresh_everything(service: Service) -> None:
    past = f"{list_name('past')}:"
    lists = (name for name in service.matches.lists.names() if name.startswith(past))
    subjects = chain(
        (f"player:{name.removeprefix(past)}" for name in lists),
        (f"tournament:{id_}" for id_ in service.tournaments.streams.ids()),
    )
    while some := list(islice(subjects, _AT_ONCE)):
        service.db.write(due_again(service, some))
    for _, ladder in service.ladders.lists.walk("open"):  # members may be owed their versions
        service.due.schedule(directing(ladder.id, ladder.organiser), service.now())
    service.results.note_revision(REVISION)
