"""The client itself: an account, its turns and its moves."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Any, Literal

import httpx

from cardhockey.accounts.replies import Player
from cardhockey.client.connection import Connection, path_to
from cardhockey.client.feed import Feed
from cardhockey.client.ladders import Ladders
from cardhockey.client.matches import Matches
from cardhockey.client.reading import read, understanding
from cardhockey.client.socket import Socket
from cardhockey.client.submissions import Submissions
from cardhockey.client.tournaments import Tournaments
from cardhockey.engine import Move, Seat, move_to_json
from cardhockey.matches.replies import MatchView


class Client(AbstractContextManager["Client"]):
    """One player's connection to one service. Threads may share it.

    A request that gets no answer within `timeout` seconds, or is told to try later, is sent
    again for up to `patience` seconds, or for ever with None.
    """

    def __init__(
        self,
        url: str = "http://127.0.0.1:8000",
        token: str | None = None,
        *,
        patience: float | None = 30.0,
        timeout: float = 10.0,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        self._connection = Connection(url, patience, timeout, transport)
        self.token = token
        self.feed = Feed(self._connection)
        self.ladders = Ladders(self._connection)
        self.matches = Matches(self._connection)
        self.submissions = Submissions(self._connection)
        self.tournaments = Tournaments(self._connection)

    @property
    def url(self) -> str:
        return self._connection.url

    @property
    def token(self) -> str | None:
        return self._connection.token

    @token.setter
    def token(self, token: str | None) -> None:
        self._connection.token = token

    def register(self, name: str, *, bot: bool = False) -> Player:
        """Open an account, and act as it from now on. Save `token`: it is not shown again."""
        reply = self.request("POST", path_to("players"), json={"name": name, "bot": bot})
        with understanding():
            self.token = reply.pop("token")
        return read(Player, reply)

    def me(self) -> Player:
        """The caller's account."""
        return read(Player, self.request("GET", path_to("me")))

    def socket(self, *, after: str = "now") -> Socket:
        """One connection for all turns and moves, and for the feed's notices after a cursor."""
        return Socket(self._connection, after)

    def turns(self, wait: float = 0) -> list[MatchView]:
        """The matches in which the caller can move. Waits up to `wait` seconds for one."""
        return list(self._connection.pages(MatchView, path_to("me", "turns"), wait=wait))

    def move(self, match: MatchView, move: Move) -> MatchView:
        """Make a move chosen in this view. If the match has moved on, that is a 409 `ApiError`."""
        return self._take_turn(match, "moves", move_to_json(move))

    def report_fault(
        self,
        match: MatchView,
        reason: Literal["crash", "timeout", "illegal_move"],
        seat: Seat | None = None,
    ) -> MatchView:
        """Say that a bot gave no move in this view. The server counts it, and moves at random."""
        return self._take_turn(match, "faults", {"reason": reason, "seat": seat})

    def request(
        self,
        method: str,
        path: str,
        *,
        json: Any = None,
        content: bytes | None = None,
        params: Mapping[str, Any] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Any:
        """Call any route, with the same retries. Returns its JSON, or None for an empty reply."""
        return self._connection.call(
            method, path, json=json, content=content, params=params, headers=headers
        )

    def download(self, path: str, *, params: Mapping[str, Any] | None = None) -> bytes:
        """The body of a route that does not answer in JSON, such as a CSV export."""
        return self._connection.send("GET", path, params=params).content

    def close(self) -> None:
        """Close its connections."""
        self._connection.close()

    def __exit__(self, *error: object) -> None:
        self.close()

    def _take_turn(self, match: MatchView, route: str, body: Mapping[str, Any]) -> MatchView:
        # The version alone makes a resend safe, and costs the server nothing to remember.
        path, sent = path_to("matches", match.id, route), {**body, "version": match.version}
        reply = self._connection.call("POST", path, json=sent, keyed=False)
        with understanding():
            return read(MatchView, reply["match"])
