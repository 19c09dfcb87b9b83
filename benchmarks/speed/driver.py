"""Players on bare sockets, light enough to leave the cores to the server.

Each has an event stream, and a second connection on which it posts a random card as soon as the
stream shows that it is its turn.
"""

import asyncio
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import httpx
import orjson

PLAYS_PER_PERIOD = 52


@dataclass
class Table:
    path: str
    ended: "asyncio.Future[None]"
    seated: int
    latencies: list[float] = field(default_factory=list)
    sent_at: float = 0.0
    moves: int = 0

    def pass_turn(self, now: float) -> None:
        """A seat has heard of the last move, and sends its own."""
        if self.sent_at:
            self.latencies.append(now - self.sent_at)
        self.sent_at = now
        self.moves += 1

    def leave(self) -> None:
        self.seated -= 1
        if not self.seated:
            self.ended.set_result(None)


class Player(Protocol):
    table: Table

    def __init__(self, table: Table, seat: int, token: str) -> None: ...
    async def connect(self, url: httpx.URL) -> None: ...
    def start(self) -> None: ...
    def close(self) -> None: ...


class _Replies(asyncio.Protocol):
    def __init__(self, table: Table) -> None:
        self._table = table

    def data_received(self, data: bytes) -> None:
        if data.startswith(b"HTTP/1.1 ") and data[9:12] != b"200":
            self._table.ended.set_exception(RuntimeError(data.decode()))


class HttpPlayer(asyncio.Protocol):
    def __init__(self, table: Table, seat: int, token: str) -> None:
        self.table, self.seat, self.dealt = table, seat, asyncio.Event()
        self._headers = f"HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\n"
        self._unread, self._hand = b"", []
        self._turn: int | None = None
        self._version = self._played = 0
        self._playing = False

    async def connect(self, url: httpx.URL) -> None:
        loop = asyncio.get_running_loop()
        self._posts, _ = await loop.create_connection(
            lambda: _Replies(self.table), url.host, url.port
        )
        self._stream, _ = await loop.create_connection(lambda: self, url.host, url.port)
        request = f"GET {self.table.path}/events {self._headers}Accept: text/event-stream\r\n\r\n"
        self._stream.write(request.encode())
        await self.dealt.wait()

    def start(self) -> None:
        self._playing = True
        self._play_if_next()

    def close(self) -> None:
        self._posts.close()
        self._stream.close()

    def data_received(self, data: bytes) -> None:
        # The server puts whole events in a chunk, so chunk sizes are just lines to skip.
        *lines, self._unread = (self._unread + data).split(b"\n")
        for line in lines:
            if line.startswith(b"data: "):
                self._see(orjson.loads(line[6:]))
        self._play_if_next()

    def _see(self, event: dict[str, Any]) -> None:
        self._version = event["version"]
        match event["type"]:
            case "card_played":
                self._played += 1
                self._turn = (event["seat"] + 1) % 4 if self._played % PLAYS_PER_PERIOD else None
            case "period_started":
                self._leader = event["leader"]
            case "cards_dealt":
                self._hand, self._turn = event["hands"][self.seat], self._leader
                random.shuffle(self._hand)
                self.dealt.set()
            case "match_finished":
                self.table.leave()

    def _play_if_next(self) -> None:
        if not self._playing or self._turn != self.seat:
            return
        self._turn = None
        self.table.pass_turn(time.perf_counter())
        body = f'{{"type":"play","card":"{self._hand.pop()}","version":{self._version}}}'
        head = f"POST {self.table.path}/moves {self._headers}Content-Length: {len(body)}\r\n\r\n"
        self._posts.write((head + body).encode())


def register(http: httpx.Client) -> str:
    return str(http.post("/v1/players", json={"name": "Load"}).raise_for_status().json()["token"])


def bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


async def seat_players(
    http: httpx.Client, tokens: Sequence[str], kind: type[Player] = HttpPlayer, **terms: Any
) -> list[Player]:
    """A new match of these one to four players and `counter` bots, connected and dealt."""
    seats = ["me", *["open"] * (len(tokens) - 1), *["bot:counter"] * (4 - len(tokens))]
    made = http.post("/v1/matches", json={"seats": seats, **terms}, headers=bearer(tokens[0]))
    path = made.raise_for_status().headers["Location"]
    for token in tokens[1:]:
        http.post(f"{path}/join", headers=bearer(token)).raise_for_status()
    table = Table(path, asyncio.get_running_loop().create_future(), len(tokens))
    players = [kind(table, seat, token) for seat, token in enumerate(tokens)]
    await asyncio.gather(*(player.connect(http.base_url) for player in players))
    return players


async def play(players: Sequence[Player]) -> list[float]:
    """Play every match to its end. Returns the seconds from each move to the next one."""
    tables = {player.table.path: player.table for player in players}.values()
    for player in players:
        player.start()
    await asyncio.wait_for(asyncio.gather(*(table.ended for table in tables)), 600)
    for player in players:
        player.close()
    return [latency for table in tables for latency in table.latencies]
