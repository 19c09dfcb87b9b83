"""Players on WebSockets, one each, light enough to leave the cores to the server.

Each reads every message that the socket sends by default, and answers a turn with a random move.
"""

import asyncio
import random
import time
from typing import Any

import httpx
import orjson

from benchmarks.speed.driver import Table

_TEXT, _PING, _PONG, _FINAL, _MASKED = 0x1, 0x9, 0xA, 0x80, 0x80
_NO_MASK = bytes(4)  # the server does the same work for any key
_buffer = memoryview(bytearray(1 << 16))  # asyncio would allocate 256 KB for each read


def handshake(token: str) -> bytes:
    return (
        f"GET /v1/me/socket HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\n"
        "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAECAwQFBgcICQoLDA0ODw==\r\n\r\n"
    ).encode()


def frame(opcode: int, payload: bytes) -> bytes:
    size = len(payload)
    length = bytes([_MASKED | size]) if size < 126 else bytes([_MASKED | 126]) + size.to_bytes(2)
    return bytes([_FINAL | opcode]) + length + _NO_MASK + payload


class Socket(asyncio.BufferedProtocol):
    """It answers pings, and gives each message to `hear`."""

    def __init__(self, token: str) -> None:
        self._token, self._unread = token, b""
        self._opened: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.pings = 0

    async def connect(self, url: httpx.URL) -> None:
        loop = asyncio.get_running_loop()
        self.transport, _ = await loop.create_connection(lambda: self, url.host, url.port)
        self.transport.write(handshake(self._token))
        await self._opened

    def close(self) -> None:
        self.transport.close()

    def hear(self, message: dict[str, Any]) -> None:
        pass

    def play(self, view: dict[str, Any]) -> None:
        move = random.choice(view["legal_moves"]) | {"version": view["version"]}
        message = {"type": "move", "id": view["version"], "match_id": view["id"], "move": move}
        self.transport.write(frame(_TEXT, orjson.dumps(message)))

    def get_buffer(self, sizehint: int) -> memoryview:
        return _buffer

    def buffer_updated(self, nbytes: int) -> None:
        data, at = self._unread + _buffer[:nbytes], 0
        if not self._opened.done():
            head, _, data = data.partition(b"\r\n\r\n")
            if not head.startswith(b"HTTP/1.1 101"):
                return self._opened.set_exception(RuntimeError(head + data))
            self._opened.set_result(None)
        while len(data) >= at + 2:
            start, size = at + 2, data[at + 1]
            if size == 126:  # no message here is longer than two bytes can say
                start, size = at + 4, int.from_bytes(data[at + 2 : at + 4])
            if len(data) < start + size:
                break
            opcode, payload, at = data[at] & 0xF, data[start : start + size], start + size
            if opcode == _TEXT:
                self.hear(orjson.loads(payload))
            elif opcode == _PING:
                self.pings += 1
                self.transport.write(frame(_PONG, payload))
        self._unread = data[at:]
        return None


class SocketPlayer(Socket):
    def __init__(self, table: Table, seat: int, token: str) -> None:
        super().__init__(token)
        self.table = table
        self._view: dict[str, Any] | None = None
        self._playing = False

    def start(self) -> None:
        self._playing = True
        self._play()

    def hear(self, message: dict[str, Any]) -> None:
        match message["type"]:
            case "turn":
                self._view = message["match"]
                self._play()
            case "events" if message["events"][-1]["type"] == "match_finished":
                self.table.leave()
            case "refused" if message["problem"]["status"] == 409:  # in `pub`, seats can race
                self.table.moves -= 1
            case "refused":
                self.table.ended.set_exception(RuntimeError(message))

    def _play(self) -> None:
        if self._playing and (view := self._view):
            self.table.pass_turn(time.perf_counter())
            self.play(view)
