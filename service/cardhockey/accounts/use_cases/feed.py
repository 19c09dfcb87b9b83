"""Reading an account's feed, and keeping it within its bounds. The repository writes it."""

from cardhockey.accounts.rules.feed import FeedPage
from cardhockey.accounts.rules.players import Bearer
from cardhockey.accounts.store import feeds
from cardhockey.accounts.store.players import TICKET_SECONDS
from cardhockey.config import DAY_MS
from cardhockey.refusals import Unauthorized
from cardhockey.service import Service
from cardhockey.store.due import Task

TRIMMING = Task("feeds", "all", "background")
_AT_ONCE = 200
_TICKET_SCOPE = "the feed"  # in place of a match's id, which has no space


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
