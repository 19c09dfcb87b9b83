"""Making everything that follows from the streams again."""

from itertools import chain
from typing import Any

from cardhockey.accounts.rules.feed import Entry, Subject
from cardhockey.matches.rules.summaries import outcome_of
from cardhockey.service import Service
from cardhockey.store.repository import Progress, Repository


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
