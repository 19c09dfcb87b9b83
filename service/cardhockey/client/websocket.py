"""A WebSocket of JSON messages.

httpx makes the connection, so it has the same address, certificates and proxy as every request.
From the handshake on, the protocol is that of the `websockets` library.
"""

import json
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, Self

import httpcore
import httpx
from websockets import CloseCode, Frame, Headers, InvalidState, Opcode, Response
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from cardhockey.client.connection import HEARTBEAT_SECONDS, Connection
from cardhockey.client.errors import ClientError, Unreachable
from cardhockey.client.reading import understanding
from cardhockey.engine.plain import Json

_READ_BYTES = 65_536


class NotUpgraded(ClientError):
    """The handshake was answered, but not by a WebSocket server."""


class WebSocket:
    """One thread reads it, and any may send."""

    def __init__(
        self, connection: Connection, protocol: ClientProtocol, stream: httpcore.NetworkStream
    ) -> None:
        self._url = connection.url
        self._seconds = connection.timeout + HEARTBEAT_SECONDS
        self._protocol = protocol
        self._stream = stream
        self._lock = threading.Lock()

    @classmethod
    @contextmanager
    def open(cls, connection: Connection, path: str, params: Mapping[str, Any]) -> Iterator[Self]:
        protocol = ClientProtocol(parse_uri("ws" + connection.url[4:] + path), max_size=None)
        request = protocol.connect()
        protocol.send_request(request)
        protocol.data_to_send()  # httpx sends it instead
        headers = {name: value for name, value in request.headers.raw_items() if name != "Host"}
        with connection.open("GET", path, params=params, headers=headers) as reply:
            stream = reply.extensions.get("network_stream")
            if stream is None or not _completes(protocol, reply):
                raise NotUpgraded(f"{connection.url} did not open a WebSocket.")
            yield cls(connection, protocol, stream)

    def send(self, message: Json) -> None:
        with self._exchange():
            self._protocol.send_text(json.dumps(message).encode())

    def close(self) -> None:
        """Ask the server to close it, which ends `messages`."""
        with suppress(Unreachable), self._exchange():
            self._protocol.send_close(CloseCode.NORMAL_CLOSURE)

    def messages(self) -> Iterator[Json]:
        """Each message, until the connection ends or goes silent, which raises `Unreachable`."""
        parts: list[bytes] = []
        while True:
            for frame in self._receive():
                if frame.opcode in (Opcode.TEXT, Opcode.CONT):
                    parts.append(bytes(frame.data))
                    if frame.fin:
                        with understanding():
                            message = json.loads(b"".join(parts))
                        yield message
                        parts = []
            if self._protocol.close_rcvd or self._protocol.parser_exc:
                raise self._lost(self._protocol.close_rcvd or self._protocol.parser_exc)

    def _receive(self) -> list[Frame]:
        with self._minding_loss():
            data = self._stream.read(_READ_BYTES, self._seconds)
        if not data:
            raise self._lost("the connection was cut")
        with self._exchange():  # which answers any ping
            self._protocol.receive_data(data)
            return [each for each in self._protocol.events_received() if isinstance(each, Frame)]

    @contextmanager
    def _exchange(self) -> Iterator[None]:
        """Use the protocol alone, and then send what it has to say."""
        with self._lock, self._minding_loss():
            yield
            self._stream.write(b"".join(self._protocol.data_to_send()), self._seconds)

    @contextmanager
    def _minding_loss(self) -> Iterator[None]:
        try:
            yield
        except (httpcore.NetworkError, httpcore.TimeoutException, InvalidState) as error:
            raise self._lost(error) from error

    def _lost(self, why: object) -> Unreachable:
        return Unreachable(f"The socket to {self._url} closed: {str(why).rstrip('.')}.")


def _completes(protocol: ClientProtocol, reply: httpx.Response) -> bool:
    """Give the protocol the reply to its handshake, and say whether it was the right one."""
    if reply.status_code != httpx.codes.SWITCHING_PROTOCOLS:
        return False
    headers = Headers(reply.headers.multi_items())
    protocol.receive_data(Response(reply.status_code, reply.reason_phrase, headers).serialize())
    return protocol.handshake_exc is None
