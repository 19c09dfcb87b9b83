"""Reading an account's feed, and keeping it within its bounds. The repository writes it."""

from typing import Any

from cardhockey.app.service import Service
from cardhockey.config import DAY_MS
from cardhockey.feed.notices import Entry, FeedPage, Subject
from cardhockey.players import Bearer
from cardhockey.refusals import Unauthorized
from cardhockey.store import feeds
from cardhockey.store.due import Task
from cardhockey.store.players import TICKET_SECONDS
from cardhockey.store.repository import Repository

TRIMMING = Task("feeds", "all", "background")
_AT_ONCE = 200
_TICKET_SCOPE = "the feed"  # in place of a match's id, which has no space
_CLOCKS_DIFFER_MS = 5_000


def topic(player: str) -> str:
    """What to subscribe to, to be woken by a new notice."""
    return feeds.topic(player)


def latest(service: Service, player: str) -> int:
    """The cursor of now."""
    return service.feeds.latest(player)


def read(service: Service, player: str, after: int, limit: int = _AT_ONCE) -> FeedPage:
    """The notices after a cursor, oldest first. Raises `CursorExpired`."""
    return service.feeds.read(player, after, limit)


def issue_ticket(service: Service, bearer: Bearer) -> tuple[str, int]:
    """A ticket for reading the feed, and when it lapses if it is not used."""
    ticket = service.players.issue_ticket(bearer, _TICKET_SCOPE)
    return ticket, service.now() + TICKET_SECONDS * 1000


def redeem_ticket(service: Service, ticket: str) -> Bearer:
    """Each use renews the ticket."""
    bearer = service.players.redeem_ticket(ticket, _TICKET_SCOPE)
    if bearer is None:
        raise Unauthorized("The ticket has expired, or is not for the feed. Get a new one.")
    return bearer


def drop_old_notices(service: Service) -> int:
    """Returns when to do it again."""
    cutoff = service.now() - round(service.config.feed_days * DAY_MS)
    for player in service.feeds.readers():
        service.feeds.drop_before(player, cutoff)
    return service.now() + DAY_MS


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
