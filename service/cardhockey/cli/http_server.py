"""The API under gunicorn, on a listening socket that its parent has opened.

    python -m cardhockey.cli.http_server DESCRIPTOR PROCESSES FILE_TO_TOUCH_WHEN_READY

The API is imported in each worker, after gevent has made the standard library cooperative.
"""

import gc
import json
import logging
import os
import resource
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any

import gevent
from gevent.event import Event
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.http import errors
from gunicorn.workers.ggevent import GeventWorker

from cardhockey import logs
from cardhockey.config import Config

log = logging.getLogger("cardhockey.cli.http_server")

DRAIN_SECONDS = 8
_KEEP_ALIVE_SECONDS = 75  # longer than nginx's 60, so that the proxy is the one to hang up
_STALLED_SECONDS = 90
_LAST_CALL_SECONDS = 0.25  # for a request that is already on its way when the drain begins
_SPARE_CONNECTIONS = 10_000  # beyond the streams, for requests and idle keep-alives
_SPARE_FILES = 256  # for Redis and static files
_UNAVAILABLE = (503, "unavailable", "The store is not available just now. Send it again.")
_REFUSALS = {
    errors.LimitRequestLine: (414, "too_large", "The URL is too long. Shorten it."),
    errors.LimitRequestHeaders: (431, "too_large", "The headers are too large. Send fewer."),
    errors.ParseException: (400, "unreadable", "This is not a well-formed HTTP/1.1 request."),
    BaseException: (500, "internal_error", "The service failed. The fault has been logged."),
}


class _JoinedWrites:
    """A socket that sends a reply's head together with its body: a send costs more than a copy."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._head: bytes | None = None

    def sendall(self, data: bytes) -> None:
        if self._head is None and data.startswith((b"HTTP/1.1 2", b"HTTP/1.0 2")):
            self._head = data
            return
        if self._head:
            data, self._head = self._head + data, b""
        sent = self._client.send(data)  # nearly always all of it, with less ado than sendall
        if sent < len(data):
            self._client.sendall(data[sent:])

    def flush(self) -> None:
        if self._head:
            self.sendall(b"")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._client, name)


class _Worker(GeventWorker):  # type: ignore[misc]
    """gunicorn's gevent worker, with a prompt drain and with errors in the API's format."""

    def run(self) -> None:
        from cardhockey.api import drain

        [listener] = self.sockets
        listener.setblocking(True)
        connections = Pool(self.worker_connections)
        server = StreamServer(listener, partial(self.handle, listener), spawn=connections)
        server.max_accept = 1  # or one process takes a whole burst of connections
        server.start()
        while self.alive:
            self.notify()
            self._stopping.wait(1)

        server.close()
        drain(self.wsgi)
        connections.join(_LAST_CALL_SECONDS)
        gevent.get_hub().loop.run_callback(self._close_idle_connections)
        connections.join(DRAIN_SECONDS - 1)

    def init_signals(self) -> None:
        self._stopping = Event()
        self._idle: dict[Any, gevent.Timeout] = {}
        super().init_signals()

    def handle_exit(self, number: int, frame: object) -> None:
        super().handle_exit(number, frame)
        gevent.get_hub().loop.run_callback_threadsafe(self._stopping.set)

    @contextmanager
    def timeout_ctx(self) -> Iterator[None]:
        """gunicorn waits for a connection's next request within this."""
        seconds = _KEEP_ALIVE_SECONDS if self.alive else _LAST_CALL_SECONDS
        waiter = gevent.getcurrent()
        with gevent.Timeout(seconds, False) as self._idle[waiter]:
            try:
                yield
            finally:
                del self._idle[waiter]

    def handle_request(self, listener: object, request: object, client: Any, peer: object) -> None:
        client.settimeout(_STALLED_SECONDS)  # or a body that never comes keeps its place for ever
        joined = _JoinedWrites(client)
        try:
            super().handle_request(listener, request, joined, peer)
        finally:
            joined.flush()

    def _close_idle_connections(self) -> None:
        for waiter, timeout in list(self._idle.items()):
            waiter.throw(timeout)

    def handle_error(self, request: object, client: Any, address: object, error: Exception) -> None:
        """gunicorn would answer in HTML, and log a URL or header that may hold a secret."""
        from redis import RedisError

        from cardhockey.api.problems import problem

        refusals = {RedisError: _UNAVAILABLE, **_REFUSALS}
        status, code, detail = next(refusals[kind] for kind in refusals if isinstance(error, kind))
        request_id = secrets.token_hex(8)
        logs.request_id.set(request_id)
        if status == 500:
            log.error("A request failed outside the API.", exc_info=error)
        body = json.dumps(problem(status, code, detail) | {"request_id": request_id})
        head = [
            f"HTTP/1.1 {status} {HTTPStatus(status).phrase}",
            "Connection: close",
            "Access-Control-Allow-Origin: *",
            f"X-Request-ID: {request_id}",
            "Content-Type: application/problem+json",
            f"Content-Length: {len(body)}",
            *(["Retry-After: 1"] if status == 503 else []),
        ]
        with suppress(OSError):
            client.sendall("\r\n".join([*head, "", body]).encode())


class _Logger(Logger):  # type: ignore[misc]
    """gunicorn's warnings join the service's log. There is no access log: URLs hold tickets."""

    def setup(self, settings: object) -> None:
        self.error_log.setLevel(logging.WARNING)
        self.error_log.propagate = True

    def exception(self, message: str, *arguments: object, **details: object) -> None:
        from redis import RedisError

        # A reader that is too slow or has gone, or Redis going away in the middle of a stream.
        if isinstance(error := sys.exception(), OSError | RedisError):
            log.info("An answer was cut short: %s", type(error).__name__)
        else:
            super().exception(message, *arguments, **details)

    def access(self, *request: object) -> None:
        pass


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, config: Config, descriptor: int, processes: int, ready: Path) -> None:
        self._config = config
        self._settings = {
            "bind": f"fd://{descriptor}",
            "workers": processes,
            "worker_class": _Worker,
            "worker_connections": _room_for(config.max_streams + _SPARE_CONNECTIONS),
            "keepalive": _KEEP_ALIVE_SECONDS,
            "graceful_timeout": DRAIN_SECONDS,
            "post_worker_init": lambda worker: ready.touch(),
            "sendfile": False,  # it would overtake a head that _JoinedWrites holds
            "logger_class": _Logger,
            "control_socket_disable": True,
        }
        if os.access("/dev/shm", os.W_OK):  # a heartbeat on a busy disk can look like a hang
            self._settings["worker_tmp_dir"] = "/dev/shm"
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> object:
        from cardhockey.api import create_app

        app = create_app(self._config)
        # Cached matches and open streams live long, so scanning them often finds nothing.
        gc.freeze()
        gc.set_threshold(20_000)
        return app


def _room_for(connections: int) -> int:
    """Raise the limit on open files as far as is needed and allowed. Returns how many fit."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = connections + _SPARE_FILES
    if hard != resource.RLIM_INFINITY:
        wanted = min(wanted, hard)
    while wanted > soft:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        except (ValueError, OSError):  # macOS has a lower ceiling than it reports
            wanted //= 2
        else:
            break
    return max(wanted - _SPARE_FILES, wanted // 2)


if __name__ == "__main__":
    settings = Config.from_env()
    logs.configure(settings)
    _Server(settings, int(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3])).run()
