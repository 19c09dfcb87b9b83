"""Reading an account's feed, and keeping it within its bounds. The repository writes it."""

from cardhockey.accounts.rules.feed import FeedPage
from cardhockey.config import DAY_MS
from cardhockey.service import Service
from cardhockey.store.due import Task

TRIMMING = Task("feeds", "all", "background")
_AT_ONCE = 200


def latest(service: Service, player: str) -> int:
    """The cursor of now."""
    return service.feeds.latest(player)


def read(service: Service, player: str, after: int, limit: int = _AT_ONCE) -> FeedPage:
    """The notices after a cursor, oldest first. Raises `CursorExpired`."""
    return service.feeds.read(player, after, limit)


def drop_old_notices(service: Service) -> int:
    """Returns when to do it again."""
    cutoff = service.now() - round(service.config.feed_days * DAY_MS)
    for player in service.feeds.readers():
        service.feeds.drop_before(player, cutoff)
    return service.now() + DAY_MS
