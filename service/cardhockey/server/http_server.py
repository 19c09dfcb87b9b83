"""The API on gunicorn's gevent worker, at a listening socket that the parent has opened.

    python -m cardhockey.server.http_server DESCRIPTOR PROCESSES FILE_TO_TOUCH_WHEN_READY

The API is imported in each worker, after gevent has made the standard library cooperative.
"""

import gc
import logging
import os
import resource
import signal
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NoReturn
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import gevent
from gevent.server import StreamServer
from gevent.threadpool import ThreadPoolExecutor
from gunicorn.app.base import BaseApplication

from cardhockey import logs
from cardhockey.config import Config
from cardhockey.offloading import offload_to

log = logging.getLogger("cardhockey.server.http_server")

_DRAIN_SECONDS = 8
KEEP_ALIVE_SECONDS = 75  # longer than nginx's 60, so that the proxy is the one to hang up
STALLED_SECONDS = 90  # or a body that never comes would keep its place for ever
DISCARD_SECONDS = 10
_PIECE_BYTES = 65_536
_LARGEST_BODY = 80 << 20  # above the API's own limits
_LAST_CALL_SECONDS = 0.1  # for a request that is already on its way when the drain begins
_SPARE_CONNECTIONS = 10_000  # beyond the streams, for requests and idle keep-alives
_SPARE_FILES = 256  # for Redis and static files
_ACCEPTED_AT_ONCE = 16  # in one turn of the event loop, which a move waits for
_COMPUTING_THREADS = 2  # each that is busy takes a share of the interpreter from the event loop
_SWITCH_SECONDS = 0.0005  # the loop waits this long for such a thread, after every system call


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, config: Config, descriptor: int, processes: int, ready: Path) -> None:
        self._config = config
        self._ready = ready
        self._requests_in_hand = 0
        self._settings = {
            "bind": f"fd://{descriptor}",
            "workers": processes,
            "worker_class": "gevent",
            "worker_connections": _room_for(config.max_streams + _SPARE_CONNECTIONS),
            "keepalive": KEEP_ALIVE_SECONDS,
            "graceful_timeout": _DRAIN_SECONDS,
            # Above the API's own limits, because gunicorn's refusals are in HTML.
            "limit_request_line": 8190,
            "limit_request_fields": 128,
            "limit_request_field_size": 16_384,
            "secure_scheme_headers": {},  # the API has its own setting for proxies
            "forwarder_headers": "",
            "control_socket_disable": True,
            "loglevel": "warning",
            "on_starting": _adopt_log,
            "post_worker_init": self._on_ready,
            "pre_request": self._before_request,
            "post_request": self._after_request,
        }
        if os.access("/dev/shm", os.W_OK):  # a heartbeat on a busy disk can look like a hang
            self._settings["worker_tmp_dir"] = "/dev/shm"
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        from cardhockey.api import create_app

        offload_to(ThreadPoolExecutor(_COMPUTING_THREADS), ThreadPoolExecutor(1))
        sys.setswitchinterval(_SWITCH_SECONDS)
        StreamServer.max_accept = _ACCEPTED_AT_ONCE
        self._app = create_app(self._config)
        # Cached matches and open streams live long, so scanning them often finds nothing.
        gc.freeze()
        gc.set_threshold(20_000)
        return self._answer

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["gunicorn.socket"].settimeout(STALLED_SECONDS)
        if (
            int(environ.get("CONTENT_LENGTH", 0)) > _PIECE_BYTES
            or "HTTP_TRANSFER_ENCODING" in environ
        ):
            environ["wsgi.input"] = _Steady(environ["wsgi.input"])
        return self._app(environ, start_response)

    def _on_ready(self, worker: object) -> None:
        gevent.signal_handler(signal.SIGTERM, self._drain, signal.getsignal(signal.SIGTERM))
        self._ready.touch()

    def _before_request(self, worker: object, request: object) -> None:
        self._requests_in_hand += 1

    def _after_request(self, worker: object, request: object, environ: WSGIEnvironment) -> None:
        # Closing on a body that nobody read can destroy the reply. After a failed read,
        # gunicorn hangs up.
        with suppress(Exception):
            _discard(environ["wsgi.input"])
        self._requests_in_hand -= 1

    def _drain(self, gunicorns_handler: Any) -> NoReturn:
        """Left alone, gunicorn would wait for every stream and idle connection to end."""
        from cardhockey.api import drain

        gunicorns_handler(signal.SIGTERM, None)
        drain(self._app)
        while True:
            gevent.sleep(_LAST_CALL_SECONDS)
            if not self._requests_in_hand:
                sys.exit()


class _Steady:
    """A large body. One that only trickled would keep its room for ever."""

    def __init__(self, body: IO[bytes]) -> None:
        self._body = body

    def read(self, size: int = -1) -> bytes:
        with gevent.Timeout(STALLED_SECONDS, TimeoutError):
            return self._body.read(size)


def _discard(body: IO[bytes]) -> None:
    """A sender is waited for while it keeps coming, since many listen only once they have sent."""
    ends, size = time.monotonic() + DISCARD_SECONDS, 0
    while size < _LARGEST_BODY or time.monotonic() < ends:
        with gevent.Timeout(DISCARD_SECONDS, TimeoutError):
            if not body.read(_PIECE_BYTES):
                return
        size += _PIECE_BYTES
        gevent.sleep(0.0001)  # a fast sender never makes a read wait, so nobody else would run


def _adopt_log(arbiter: object) -> None:
    """Send gunicorn's warnings to the service's log."""
    theirs = logging.getLogger("gunicorn.error")
    for handler in list(theirs.handlers):
        theirs.removeHandler(handler)
    theirs.propagate = True
    theirs.addFilter(_report_requests_ourselves)


def _report_requests_ourselves(record: logging.LogRecord) -> bool:
    """gunicorn's lines about a request quote its URL or a header, which may hold a secret."""
    if "request" not in str(record.msg):
        return True
    from redis import RedisError

    error = record.exc_info and record.exc_info[1]
    if isinstance(error, OSError | RedisError):  # a slow reader, or Redis gone in mid-stream
        log.info("An answer was cut short: %s", type(error).__name__)
    elif error:
        log.error("A request failed outside the API.", exc_info=error)
    return False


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


def main(descriptor: str, processes: str, ready: str) -> None:
    config = Config.from_env()
    logs.configure(config)
    Server(config, int(descriptor), int(processes), Path(ready)).run()


if __name__ == "__main__":
    main(*sys.argv[1:])
