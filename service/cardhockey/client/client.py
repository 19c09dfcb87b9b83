"""The client itself: an account, its turns and its moves."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from datetime import datetime
from typing import Any, Literal

import httpx

from cardhockey.accounts.replies import Me, NewToken, Player, Token
from cardhockey.accounts.rules.tokens import Scope
from cardhockey.client.connection import Connection, given, path_to
from cardhockey.client.contests import time_text
from cardhockey.client.feed import Feed
from cardhockey.client.ladders import Ladders
from cardhockey.client.matches import Matches
from cardhockey.client.reading import read, read_items, understanding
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
        return self._become("players", name=name, bot=bot)

    def sign_in(self, handle: str, password: str, *, device: str = "Python client") -> Player:
        """Get a new `token`, and act as that account from now on."""
        return self._become("sessions", handle=handle, password=password, device=device)

    def sign_in_with_link(self, link: str, *, device: str = "Python client") -> Player:
        """The same with a one-time link, or its code."""
        return self._become("sessions", code=link, device=device)

    def me(self) -> Me:
        """The caller's account."""
        return read(Me, self.request("GET", path_to("me")))

    def find_player(self, handle: str) -> Player | None:
        """Whoever has this handle."""
        found = self.request("GET", path_to("players"), params={"handle": handle})
        return next(iter(read_items(Player, found)), None)

    def set_credentials(
        self, handle: str, password: str, *, current_password: str | None = None
    ) -> Me:
        """Take a handle and a password, or change them."""
        body = given(handle=handle, password=password, current_password=current_password)
        return read(Me, self.request("PUT", path_to("me", "credentials"), json=body))

    def tokens(self) -> list[Token]:
        """The account's tokens, with those of apps."""
        return list(self._connection.pages(Token, path_to("me", "tokens")))

    def create_token(
        self, name: str, *, scopes: Sequence[Scope] = (), expires_at: datetime | str | None = None
    ) -> NewToken:
        """A token for another program. With no `scopes`, it has the caller's."""
        ends = time_text("expires_at", expires_at)
        body = given(name=name, scopes=list(scopes) or None, expires_at=ends)
        return read(NewToken, self.request("POST", path_to("me", "tokens"), json=body))

    def revoke_token(self, token_id: str) -> None:
        """End one of the account's tokens."""
        self.request("DELETE", path_to("me", "tokens", token_id))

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

    def _become(self, route: str, **body: object) -> Player:
        reply = self.request("POST", path_to(route), json=body)
        with understanding():
            self.token = reply.pop("token")
        return read(Player, reply)

    def _take_turn(self, match: MatchView, route: str, body: Mapping[str, Any]) -> MatchView:
        # The version alone makes a resend safe, and costs the server nothing to remember.
        path, sent = path_to("matches", match.id, route), {**body, "version": match.version}
        reply = self._connection.call("POST", path, json=sent, keyed=False)
        with understanding():
            return read(MatchView, reply["match"])
