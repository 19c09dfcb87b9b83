"""`client.feed`: the notices of what concerns the account."""

from collections.abc import Iterator

from cardhockey.accounts.replies import Notice
from cardhockey.client.connection import LONG_POLL_SECONDS, Connection, path_to
from cardhockey.client.reading import read, understanding


class Feed:
    """`after` is a cursor, "now", or "" for all that is kept."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def cursor(self) -> str:
        """The cursor after which only new notices come."""
        return self._page("now")[1]

    def read(self, after: str = "", *, wait: float = 0) -> Iterator[Notice]:
        """The notices so far, oldest first. If there is none, waits up to `wait` seconds."""
        more = True
        while more:
            notices, after, more = self._page(after, wait)
            yield from notices

    def follow(self, after: str = "") -> Iterator[Notice]:
        """Each notice as it comes, with no gap or repeat, for ever."""
        # "now" is the time of this call, and not of the first `next`.
        return self._follow(self.cursor() if after == "now" else after)

    def _follow(self, after: str) -> Iterator[Notice]:
        while True:
            notices, after, _ = self._page(after, LONG_POLL_SECONDS)
            yield from notices

    def _page(self, after: str, wait: float = 0) -> tuple[list[Notice], str, bool]:
        query = {"after": after, "wait": wait}
        page = self._connection.call("GET", path_to("me", "events"), params=query)
        with understanding():
            notices = [read(Notice, item) for item in page["items"]]
            return notices, page["cursor"], page["next"] is not None
