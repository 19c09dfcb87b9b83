"""One client's connection: gunicorn reads each request, and the API's reply is written here.

gunicorn's own writer sends a head apart from its body and answers faults in HTML, and it costs a
tenth of a move.
"""

import json
import logging
import secrets
import socket
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from email.utils import formatdate
from functools import lru_cache
from http import HTTPStatus
from typing import Any, NoReturn
from urllib.parse import unquote
from wsgiref.types import WSGIApplication, WSGIEnvironment

from gunicorn.http import RequestParser, errors

from cardhockey import logs

log = logging.getLogger(__name__)

_STALLED_SECONDS = 90  # or a body that never comes would keep its place for ever
_LINGER_SECONDS = 10
_UNAVAILABLE = (503, "unavailable", "The store is not available just now. Send it again.")
_REFUSALS = {
    errors.LimitRequestLine: (414, "too_large", "The URL is too long. Shorten it."),
    errors.LimitRequestHeaders: (431, "too_large", "The headers are too large. Send fewer."),
    errors.InvalidRequestLine: (
        400,
        "unreadable",
        "The request line is malformed. In a URL, percent-encode spaces and all that is not ASCII.",
    ),
    errors.ParseException: (400, "unreadable", "This is not a well-formed HTTP/1.1 request."),
    Exception: (500, "internal_error", "The service failed. The fault has been logged."),
}


class Connections:
    """Those of one process."""

    def __init__(self, app: WSGIApplication, settings: object, address: tuple[str, int]) -> None:
        self._app = app
        self._settings = _Remembered(settings)
        self._environ = {
            "SERVER_NAME": address[0],
            "SERVER_PORT": str(address[1]),
            "SCRIPT_NAME": "",
            "wsgi.version": (1, 0),
            "wsgi.url_scheme": "http",
            "wsgi.errors": sys.stderr,
            "wsgi.input_terminated": True,
            "wsgi.multithread": True,
            "wsgi.multiprocess": True,
            "wsgi.run_once": False,
        }
        self._idle_since: dict[socket.socket, float] = {}  # oldest first
        self.keep_alive = True

    def serve(self, client: socket.socket, peer: tuple[str, int]) -> None:
        """Answer a client's requests until either side hangs up."""
        requests = RequestParser(self._settings, client, None)
        reply = _Reply(client)
        try:
            while reply.keep_alive:
                reply = _Reply(client)
                request = self._await_request(client, requests)
                reply.answer(request, self._app, self._environ_of(request, client, peer), self)
        except StopIteration:
            pass
        except Exception as error:
            _give_up(reply, error)
        finally:
            with client, suppress(OSError):
                self._linger(client)

    def hang_up_idle(self, seconds: float) -> None:
        """End the connections that have been this long without a whole request."""
        limit = time.monotonic() - seconds
        for client, since in list(self._idle_since.items()):
            if since > limit:
                break
            with suppress(OSError):
                client.shutdown(socket.SHUT_RD)  # a request that has just come is still answered

    def _await_request(self, client: socket.socket, requests: Iterator[Any]) -> Any:
        client.settimeout(None)  # `hang_up_idle` costs less than a timer for each wait
        self._idle_since[client] = time.monotonic()
        try:
            return next(requests)
        except OSError:  # either side hung up: gevent reports our own doing so as a bad descriptor
            raise StopIteration from None
        finally:
            del self._idle_since[client]
            client.settimeout(_STALLED_SECONDS)

    def _linger(self, client: socket.socket) -> None:
        """Let the client finish sending: closing on unread bytes can destroy the last reply."""
        client.shutdown(socket.SHUT_WR)
        self._idle_since[client] = since = time.monotonic()
        try:
            while (left := since + _LINGER_SECONDS - time.monotonic()) > 0:
                client.settimeout(left)
                if not client.recv(65_536):
                    break
        finally:
            del self._idle_since[client]

    def _environ_of(
        self, request: Any, client: socket.socket, peer: tuple[str, int]
    ) -> WSGIEnvironment:
        environ: WSGIEnvironment = self._environ | {
            "REQUEST_METHOD": request.method,
            "PATH_INFO": unquote(request.path, "latin-1"),
            "QUERY_STRING": request.query,
            "SERVER_PROTOCOL": "HTTP/1.1" if request.version >= (1, 1) else "HTTP/1.0",
            "REMOTE_ADDR": peer[0],
            "wsgi.input": request.body,
            "gunicorn.socket": client,
        }
        for name, value in request.headers:
            key = _environ_key(name)
            environ[key] = f"{environ[key]},{value}" if key in environ else value
        request.body.reader = _WholeBody(request.body.reader, int(environ.get("CONTENT_LENGTH", 0)))
        return environ


class _WholeBody:
    """gunicorn's reader takes a body that ends early for whole, and its errors quote the body."""

    def __init__(self, reader: Any, length: int) -> None:
        self._reader = reader
        self._missing = length

    def read(self, size: int) -> bytes:
        try:
            data: bytes = self._reader.read(size)
        except (OSError, errors.ParseException):
            raise _cut_off() from None
        if not data and self._missing > 0:
            raise _cut_off()
        self._missing -= len(data)
        return data


def _cut_off() -> Exception:
    from werkzeug.exceptions import ClientDisconnected

    return ClientDisconnected()


class _Reply:
    def __init__(self, client: socket.socket) -> None:
        self._client = client
        self._status = ""
        self._headers: list[tuple[str, str]] = []
        self.begun = False
        self.keep_alive = True

    def answer(
        self, request: Any, app: WSGIApplication, environ: WSGIEnvironment, owner: Connections
    ) -> None:
        modern = request.version >= (1, 1)
        if modern and "HTTP_EXPECT" in environ:  # the parser lets no other expectation through
            self._send(b"HTTP/1.1 100 Continue\r\n\r\n")
        body = app(environ, self._start)
        try:
            self.keep_alive = owner.keep_alive and not (
                request.body.failed or request.should_close()
            )
            if request.method == "HEAD" or self._status.startswith(("204", "304")):
                self._send(self._head())
            elif "Content-Length" in dict(self._headers):
                self._write(body)
            elif modern:
                self._headers.append(("Transfer-Encoding", "chunked"))
                self._write(_chunked(body))
            else:  # only hanging up can tell HTTP/1.0 where a stream ends
                self.keep_alive = False
                self._write(body)
        finally:
            if hasattr(body, "close"):
                body.close()

    def refuse(self, status: int, problem: dict[str, Any]) -> None:
        body = json.dumps(problem).encode()
        headers = [
            ("Access-Control-Allow-Origin", "*"),
            ("X-Request-ID", problem["request_id"]),
            ("Content-Type", "application/problem+json"),
            ("Content-Length", str(len(body))),
            *([("Retry-After", "1")] if status == 503 else []),
        ]
        self._start(f"{status} {HTTPStatus(status).phrase}", headers)
        self.keep_alive = False
        self._write([body])

    def _start(self, status: str, headers: list[tuple[str, str]], exc_info: Any = None, /) -> Any:
        self._status, self._headers = status, headers
        return _no_imperative_writes

    def _head(self) -> bytes:
        # Werkzeug has refused any header with a line break in it.
        fields = "\r\n".join(map(": ".join, self._headers))
        connection = "keep-alive" if self.keep_alive else "close"
        self.begun = True
        return (
            f"HTTP/1.1 {self._status}\r\nDate: {_date(int(time.time()))}\r\n"
            f"Connection: {connection}\r\n{fields}\r\n\r\n"
        ).encode("latin-1")

    def _write(self, body: Iterable[bytes]) -> None:
        for piece in body:
            self._send(piece if self.begun else self._head() + piece)
        if not self.begun:
            self._send(self._head())

    def _send(self, data: bytes) -> None:
        sent = self._client.send(data)  # nearly always all of it, with less ado than sendall
        if sent < len(data):
            self._client.sendall(data[sent:])


def _give_up(reply: _Reply, error: Exception) -> None:
    """Say why in the API's format, if no reply has begun. A URL or header may hold a secret."""
    from redis import RedisError
    from werkzeug.exceptions import ClientDisconnected

    from cardhockey.api.problems import problem

    if isinstance(error, ClientDisconnected):  # in the unread body of a request that has its reply
        return
    # A reader that is too slow or has gone, or Redis going away in the middle of a stream.
    if isinstance(error, ConnectionError | TimeoutError) or (
        reply.begun and isinstance(error, OSError | RedisError)
    ):
        if reply.begun and not isinstance(error, ConnectionError):
            log.info("An answer was cut short: %s", type(error).__name__)
        return
    refusals = {RedisError: _UNAVAILABLE, **_REFUSALS}
    status, code, detail = next(refusals[kind] for kind in refusals if isinstance(error, kind))
    request_id = secrets.token_hex(8)
    logs.request_id.set(request_id)
    if status == 500:
        log.error("A request failed outside the API.", exc_info=error)
    if not reply.begun:
        with suppress(OSError):
            reply.refuse(status, problem(status, code, detail) | {"request_id": request_id})


def _chunked(body: Iterable[bytes]) -> Iterator[bytes]:
    for piece in body:
        if piece:  # an empty chunk would end the reply
            yield b"%x\r\n%b\r\n" % (len(piece), piece)
    yield b"0\r\n\r\n"


def _no_imperative_writes(data: bytes) -> NoReturn:
    raise NotImplementedError("Return the body from the application, as Flask does.")


@lru_cache(maxsize=256)
def _environ_key(header: str) -> str:
    key = header.replace("-", "_")
    return key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"


@lru_cache(maxsize=1)
def _date(second: int) -> str:
    return formatdate(second, usegmt=True)


class _Remembered:
    """gunicorn's settings, which its parser asks for a dozen times a request."""

    def __init__(self, settings: object) -> None:
        self._settings = settings

    def __getattr__(self, name: str) -> Any:
        return vars(self).setdefault(name, getattr(self._settings, name))
