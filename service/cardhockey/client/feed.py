"""`client.feed`: the notices of what concerns the account."""

from collections.abc import Iterator

from cardhockey.accounts.replies import Notice, NoticePage
from cardhockey.client.connection import LONG_POLL_SECONDS, Connection, path_to
from cardhockey.client.reading import read


class Feed:
    """`after` is a cursor, "now", or "" for all that is kept."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def cursor(self) -> str:
        """The cursor after which only new notices come."""
        return self._page("now").cursor

    def read(self, after: str = "", *, wait: float = 0) -> Iterator[Notice]:
        """The notices so far, oldest first. If there is none, waits up to `wait` seconds."""
        page = self._page(after, wait)
        yield from page.items
        while page.next is not None:
            page = self._page(page.next, wait)
            yield from page.items

    def follow(self, after: str = "") -> Iterator[Notice]:
        """Each notice as it comes, with no gap or repeat, for ever."""
        # "now" is the time of this call, and not of the first `next`.
        return self._follow(self.cursor() if after == "now" else after)

    def _follow(self, after: str) -> Iterator[Notice]:
        while True:
            page = self._page(after, LONG_POLL_SECONDS)
            yield from page.items
            after = page.cursor

    def _page(self, after: str, wait: float = 0) -> NoticePage:
        query = {"after": after, "wait": wait}
        return read(NoticePage, self._connection.call("GET", path_to("me", "events"), params=query))
