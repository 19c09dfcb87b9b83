"""Making what follows from the streams again: all of it anew, or players' records in place."""

from itertools import chain
from typing import Any

from cardhockey.accounts.rules.feed import Entry, Subject
from cardhockey.ladders.store import directing
from cardhockey.matches.jobs.past_matches import due_again, recount, refresh_task
from cardhockey.matches.rules.summaries import list_name, outcome_of
from cardhockey.paging import batches
from cardhockey.service import Service
from cardhockey.store.repository import Progress, Repository
from cardhockey.tournaments.jobs.directing import annul_replayed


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


_CLOCKS_DIFFER_MS = 5_000


def mend_after_restore(service: Service, backup_began: int) -> None:
    """A backup reads the feeds after the streams, so they may tell of commits that it lacks."""
    repositories: dict[Subject, Repository[Any, Any, Any]] = {
        "match": service.matches,
        "tournament": service.tournaments,
        "ladder": service.ladders,
        "submission": service.submissions,
    }

    def happened(entry: Entry) -> bool:
        if entry.at < backup_began - _CLOCKS_DIFFER_MS:
            return True
        state = repositories[entry.kind.subject].load(entry.ids[0])
        return state is not None and state.last.version >= entry.version

    for player in set(service.feeds.readers()):
        service.feeds.keep_only(
            player, happened if service.players.get(player) else lambda _: False
        )


REVISION = 1  # raise it when a stored match is to be summed up or counted in another way
_EVERYTHING = "all"
_AT_ONCE = 500


def begin_refresh(service: Service) -> None:
    """For a worker that has just started."""
    if service.results.revision() < REVISION:
        service.due.schedule(refresh_task(_EVERYTHING), service.now())


def refresh(service: Service, subject: str) -> None:
    """Put lists and statistics right in place, so that nothing is missing while it runs.

    That is needed when a tournament has a match played again, and when a release judges old matches
    in a new way. The subject is `player:ID`, `tournament:ID` or everything. Safe to run twice.
    """
    kind, _, id_ = subject.partition(":")
    if kind == "player":
        recount(service, id_)
    elif kind == "tournament":
        if t := service.tournaments.load_intact(id_):
            annul_replayed(service, t, t.attempts)
    else:
        _refresh_everything(service)


def _refresh_everything(service: Service) -> None:
    past = f"{list_name('past')}:"
    lists = (name for name in service.matches.lists.names() if name.startswith(past))
    subjects = chain(
        (f"player:{name.removeprefix(past)}" for name in lists),
        (f"tournament:{id_}" for id_ in service.tournaments.streams.ids()),
    )
    for some in batches(subjects, _AT_ONCE):
        service.db.write(due_again(service, some))
    for _, ladder in service.ladders.lists.walk("open"):  # members may be owed their versions
        service.due.schedule(directing(ladder.id, ladder.organiser), service.now())
    service.results.note_revision(REVISION)
