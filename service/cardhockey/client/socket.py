"""`client.socket()`: the turns, notices and moves of a whole account, over one connection.

WebSockets are taken to be blocked when the handshake fails both before and after an ordinary
request that works, so a server that is only restarting is not taken for a block.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from typing import TypeVar

from cardhockey.client.connection import Connection, path_to
from cardhockey.client.errors import ApiError, ClientError, Retries, Unreachable, may_pass
from cardhockey.client.feed import Feed
from cardhockey.client.inbox import Inbox, Message, Subject
from cardhockey.client.transports import Link, PollingLink, WebSocket, WebSocketLink
from cardhockey.engine import Move, move_to_json
from cardhockey.matches.replies import MatchView

T = TypeVar("T")

_CLOSING_SECONDS = 1.0
_log = logging.getLogger("cardhockey.client")


class Socket(AbstractContextManager["Socket"]):
    """It connects again when the connection breaks, and uses HTTP where WebSockets are blocked.

    Iterate over it to get its messages. Threads may share it.
    """

    def __init__(self, connection: Connection, after: str) -> None:
        self._connection = connection
        now = Feed(connection).cursor()  # a wrong address or token is for the caller to hear of
        self._inbox = Inbox(now if after == "now" else after)
        self._link: Link | None = None
        self._thread = threading.Thread(target=self._run, name="cardhockey-socket", daemon=True)
        self._thread.start()

    def receive(self, timeout: float | None = None) -> Message | None:
        """The next message, or None if there is none in time or the socket was closed."""
        return self._inbox.take(timeout)

    def __iter__(self) -> Iterator[Message]:
        return iter(self.receive, None)

    def move(self, match: MatchView, move: Move) -> int:
        """Make a move chosen in this view. Once it is stored, returns the version after it."""
        sent = {**move_to_json(move), "version": match.version}  # which makes a resend safe
        version = self._insist(lambda link: link.move(match.id, sent))
        self._inbox.drop_turn(match.id, before=version)
        return version

    def follow_match(self, match_id: str, *, after: int = 0) -> None:
        """Get its events after a version as `MatchEvents`, with no gap or repeat."""
        self._follow(Subject("match", match_id.strip()), after)

    def follow_tournament(self, tournament_id: str, *, after: int = 0) -> None:
        """Get its events after a version as `TournamentEvents`, with no gap or repeat."""
        self._follow(Subject("tournament", tournament_id.strip()), after)

    def follow_ladder(self, ladder_id: str, *, after: int = 0) -> None:
        """Get its events after a version as `LadderEvents`, with no gap or repeat."""
        self._follow(Subject("ladder", ladder_id.strip()), after)

    def unfollow(self, followed_id: str) -> None:
        """Stop following a match or a contest."""
        for subject in self._inbox.followed.copy():
            if subject.id == followed_id.strip():
                self._inbox.unfollow(subject)
                if link := self._link:
                    with suppress(Unreachable):  # the next connection will not follow it
                        link.unfollow(subject)

    def close(self) -> None:
        """Close the connection."""
        self._inbox.close()
        if isinstance(link := self._link, WebSocketLink):
            link.websocket.close()
            self._thread.join(_CLOSING_SECONDS)

    def __exit__(self, *error: object) -> None:
        self.close()

    def _follow(self, subject: Subject, after: int) -> None:
        self._inbox.follow(subject, after)
        try:
            self._insist(lambda link: link.follow(subject, after))
        except ClientError:
            self._inbox.unfollow(subject)
            raise

    def _insist(self, request: Callable[[Link], T]) -> T:
        """Make a request that is safe to repeat, on whichever link is up, until it is answered."""
        retries = Retries(self._connection.patience)
        while True:
            self._inbox.check_open()
            try:
                if (link := self._link) is None:
                    raise Unreachable(f"The socket to {self._connection.url} is not connected.")
                return request(link)
            except ClientError as error:
                retries.wait_after(error)

    def _run(self) -> None:
        try:
            self._use_websockets()
            if not self._inbox.closed.is_set():
                _log.info("No WebSocket gets through to %s. Polling.", self._connection.url)
                self._link = link = PollingLink(self._connection, self._inbox)
                link.run()
        except Exception as error:
            self._inbox.close(error)

    def _use_websockets(self) -> None:
        """Keep one open. Returns if the socket is closed, or if they turn out to be blocked."""
        retries, http_worked = Retries(self._connection.patience), False
        while not self._inbox.closed.is_set():
            self._link = None
            try:
                self._use_websocket()
            except ClientError as error:
                if self._inbox.closed.is_set():
                    return
                has_worked = isinstance(self._link, WebSocketLink) and self._link.has_worked
                if has_worked and isinstance(error, Unreachable):
                    retries.reset()
                if has_worked or _is_the_services(error):
                    http_worked = False
                    retries.wait_after(error)
                elif http_worked:
                    return  # it has failed both before and after a request that got through
                elif not (http_worked := self._http_works()):
                    retries.wait_after(error if may_pass(error) else Unreachable(str(error)))

    def _use_websocket(self) -> None:
        query = {"after": self._inbox.cursor, "events": "false"}
        with WebSocket.open(self._connection, path_to("me", "socket"), query) as websocket:
            self._link = link = WebSocketLink(websocket, self._inbox, self._connection.timeout)
            self._inbox.check_open()
            link.run()

    def _http_works(self) -> bool:
        try:
            with self._connection.open("GET", path_to("me")):
                return True
        except ClientError as error:
            if not may_pass(error):
                raise
        return False


def _is_the_services(error: ClientError) -> bool:
    """Whether the service itself said "later", and not a proxy that may never pass a WebSocket."""
    return isinstance(error, ApiError) and may_pass(error) and not error.code.startswith("http_")
