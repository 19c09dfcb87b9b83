"""A WebSocket on a connection that the HTTP server hands over. `websockets` does the protocol."""

import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import IntEnum
from functools import lru_cache

from flask import Request
from websockets import http11
from websockets.datastructures import Headers
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import Protocol, Side, State
from websockets.server import ServerProtocol

from cardhockey.config import Config
from cardhockey.refusals import UpgradeRequired

_HANDSHAKE = ("Connection", "Upgrade", "Sec-WebSocket-Key", "Sec-WebSocket-Version")

_READ_BYTES = 4096
_BUSY_BYTES = 512  # a read of more may be part of a flood, so others get a turn after it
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
    """One thread reads `messages`. Any may send, and waits while the client is not reading."""

    def __init__(self, connection: socket.socket, config: Config) -> None:
        self._socket = connection
        self._protocol = Protocol(Side.SERVER, max_size=config.max_body_bytes)
        self._pause = config.heartbeat_seconds or 8
        self._patience = config.slow_reader_seconds or float("inf")
        self._fragments: list[Frame] = []
        self._lock = threading.Lock()
        self._reading = threading.Lock()  # held until `messages` has ended
        self._reading.acquire()
        self.is_open = True

    @property
    def close_code(self) -> int:
        """Ours, or else 1000 if the client closed it and 1006 if the connection broke."""
        protocol = self._protocol
        if protocol.close_rcvd_then_sent:
            return int(CloseCode.NORMAL_CLOSURE)
        return int(protocol.close_sent.code if protocol.close_sent else CloseCode.ABNORMAL_CLOSURE)

    def messages(self, on_quiet: Callable[[], object]) -> Iterator[tuple[bytes, bool]]:
        """Each message and whether it is text, until the close. Each ping calls `on_quiet`."""
        pings = 0  # unanswered. They are counted, so that a pause of ours is not held against it.
        try:
            self._socket.settimeout(self._pause)
            while self.is_open:
                try:
                    data = self._socket.recv(_READ_BYTES)
                except TimeoutError:
                    self._ping(pings)
                    pings += 1
                    on_quiet()
                    continue
                if not data:
                    break
                pings = 0
                for message, is_text in self._receive(data):
                    if is_text and not _is_utf8(message):
                        self._fail(CloseCode.INVALID_DATA, "The text is not UTF-8.")
                        break
                    yield message, is_text
                if len(data) > _BUSY_BYTES:
                    time.sleep(0)
        except OSError:
            pass
        finally:
            self._hang_up()

    def send(self, frames: bytes) -> None:
        """In one write if they fit. A closed socket drops them."""
        with self._lock:
            if self.is_open:
                self._write(frames)

    def close(self, code: Closing, reason: str) -> None:
        """Say why, and see that `messages` ends soon, even if the client never answers."""
        if not self.is_open:
            return
        self._fail(code, reason)
        if not self._reading.acquire(timeout=_CLOSING_SECONDS):
            self._cut_off()

    def _receive(self, data: bytes) -> list[tuple[bytes, bool]]:
        with self._lock:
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

    def _ping(self, unanswered: int) -> None:
        if unanswered * self._pause >= self._patience:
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
        """As `sendall`, but the socket's timeout is the short one that makes pings."""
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

    def _hang_up(self) -> None:
        # Closing on unread data could destroy the close frame before the client has read it.
        self.is_open, ends = False, time.monotonic() + _CLOSING_SECONDS
        with suppress(OSError):
            self._socket.settimeout(_CLOSING_SECONDS)
            while self._socket.recv(_READ_BYTES) and time.monotonic() < ends:
                time.sleep(0)
        self._cut_off()
        with suppress(OSError):  # the HTTP server would take what is left for another request
            while self._socket.recv(_READ_BYTES):
                pass
        self._reading.release()
