"""A WebSocket on a connection that the HTTP server hands over. `websockets` does the protocol."""

import os
import socket
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from functools import lru_cache

from flask import Request
from websockets import http11
from websockets.datastructures import Headers
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import Protocol, Side, State
from websockets.server import ServerProtocol

from cardhockey import thread_pool
from cardhockey.api.socket.watching import watch
from cardhockey.config import Config
from cardhockey.refusals import UpgradeRequired

_HANDSHAKE = ("Connection", "Upgrade", "Sec-WebSocket-Key", "Sec-WebSocket-Version")

_READ_BYTES = 4096
_MOST_UNTAKEN = 2  # reads. With so many in hand, a socket is not read until they are taken
_CLOSING_SECONDS = 1.0  # for the client to answer a close frame


class Closing(IntEnum):
    """Why the server closes a socket, apart from a broken frame."""

    STOPPING = 1001
    FAILED = 1011
    REVOKED = 4401
    SILENT = 4408
    CURSOR_EXPIRED = 4410


def accept(request: Request) -> list[tuple[str, str]]:
    """The headers of the reply that completes a handshake."""
    given = {name: request.headers[name] for name in _HANDSHAKE if name in request.headers}
    handshake = ServerProtocol()
    reply = handshake.accept(http11.Request("/", Headers(given), method=request.method))
    if handshake.handshake_exc:
        raise UpgradeRequired(
            f"This path is a WebSocket, and the request is no handshake"
            f" ({str(handshake.handshake_exc)[:100]}). Use a WebSocket client, and see that any"
            " proxy passes on the Upgrade and Connection headers."
        )
    return [
        (name, reply.headers[name]) for name in ("Connection", "Upgrade", "Sec-WebSocket-Accept")
    ]


def frame_of(text: bytes) -> bytes:
    return _header(len(text)) + text


@lru_cache(maxsize=4096)
def _header(size: int) -> bytes:
    return Frame(Opcode.TEXT, bytes(size)).serialize(mask=False)[:-size]


def _is_utf8(data: bytes) -> bool:
    """The sans-I/O layer of `websockets` leaves this check to its user."""
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


class Wire:
    """Its own thread only keeps time. Any may send, and waits while the client is not reading."""

    _on_message: Callable[[bytes, bool], object]

    def __init__(self, connection: socket.socket, config: Config) -> None:
        self._socket, self._descriptor = connection, connection.fileno()
        self._protocol = Protocol(Side.SERVER, max_size=config.max_body_bytes)
        self._pause = config.heartbeat_seconds or 8
        self._patience = config.slow_reader_seconds or float("inf")
        self._fragments: list[Frame] = []
        self._lock = threading.Lock()
        self._untaken: deque[bytes] = deque()
        self._taking = threading.Lock()
        self._ping_at = time.monotonic() + self._pause
        self._pings = 0  # unanswered. Counting them holds no pause of ours against the client
        self._hung_up = threading.Event()
        self.is_open = True

    @property
    def close_code(self) -> int:
        """Ours, or else 1000 if the client closed it and 1006 if the connection broke."""
        protocol = self._protocol
        if protocol.close_rcvd_then_sent:
            return int(CloseCode.NORMAL_CLOSURE)
        return int(protocol.close_sent.code if protocol.close_sent else CloseCode.ABNORMAL_CLOSURE)

    def serve(
        self, on_message: Callable[[bytes, bool], object], now_and_then: Callable[[], object]
    ) -> None:
        """Until the client hangs up, pass on each message in turn, and whether it is text."""
        self._on_message = on_message
        self._socket.settimeout(self._pause)  # which also keeps `os.read` from waiting
        while not self._hung_up.is_set():
            now_and_then()
            unwatched = watch(self._descriptor, self._read)
            while not unwatched.wait(max(self._ping_at - time.monotonic(), 0)):
                self._ping_if_quiet()
                now_and_then()
            self._take()
        self._cut_off()

    def send(self, frames: bytes) -> None:
        """In one write if they fit. A closed socket drops them."""
        with self._lock:
            if self.is_open:
                self._write(frames)

    def close(self, code: Closing, reason: str) -> None:
        """Say why, and see that `serve` ends soon, even if the client never answers."""
        if not self.is_open:
            return
        self._fail(code, reason)
        if not self._hung_up.wait(_CLOSING_SECONDS):
            self._cut_off()

    def _read(self) -> bool:
        """It reads on after a close: to leave data unread could destroy the close frame."""
        try:
            data = os.read(self._descriptor, _READ_BYTES)
        except BlockingIOError:
            return True
        except OSError:
            data = b""
        if not data:
            self._hung_up.set()
        elif self.is_open:
            self._ping_at, self._pings = time.monotonic() + self._pause, 0
            self._untaken.append(data)
            thread_pool.submit(self._take)
        return bool(data) and len(self._untaken) < _MOST_UNTAKEN

    def _take(self) -> None:
        with self._taking:
            while self._untaken:
                for message, is_text in self._receive(self._untaken.popleft()):
                    if is_text and not _is_utf8(message):
                        self._fail(CloseCode.INVALID_DATA, "The text is not UTF-8.")
                        break
                    self._on_message(message, is_text)

    def _receive(self, data: bytes) -> list[tuple[bytes, bool]]:
        with self._lock:
            if not self.is_open:
                return []
            self._protocol.receive_data(data)
            frames = self._protocol.events_received()
            self._flush()
        whole = []
        for frame in frames:
            if isinstance(frame, Frame) and frame.opcode <= Opcode.BINARY:  # or a continuation
                if frame.data or not self._fragments:  # empty ones escape the limit on size
                    self._fragments.append(frame)
                if frame.fin:
                    parts, self._fragments = self._fragments, []
                    data = b"".join([part.data for part in parts])
                    whole.append((data, parts[0].opcode is Opcode.TEXT))
        return whole

    def _ping_if_quiet(self) -> None:
        if (now := time.monotonic()) < self._ping_at:
            return
        unanswered, self._ping_at = self._pings, now + self._pause
        self._pings += 1
        if not self.is_open:  # and the client has not hung up
            self._cut_off()
        elif unanswered * self._pause >= self._patience:
            self._fail(Closing.SILENT, "No ping was answered.")
        with self._lock:
            if self.is_open:
                self._protocol.send_ping(b"")
                self._flush()

    def _fail(self, code: int, reason: str) -> None:
        with self._lock:
            if self.is_open:
                self._protocol.fail(code, reason)
                self._flush()

    def _flush(self) -> None:
        if writes := self._protocol.data_to_send():
            self._write(b"".join(writes))
            if self._protocol.state is not State.OPEN:
                self.is_open = False
                with suppress(OSError):
                    self._socket.shutdown(socket.SHUT_WR)

    def _write(self, data: bytes) -> None:
        """As `sendall`, but the socket's timeout is short, so that progress is seen."""
        waited = 0.0
        while data:
            try:
                data, waited = data[self._socket.send(data) :], 0
            except OSError as error:
                waited += self._pause
                if not isinstance(error, TimeoutError) or waited >= self._patience:
                    return self._cut_off()
        return None

    def _cut_off(self) -> None:
        self.is_open = False
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
