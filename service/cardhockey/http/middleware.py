"""What every reply gets, errors and streams included: CORS, a request id and a log line.

The limits on a URL and on headers are here too, so that their refusals get the same.
"""

import logging
import re
import secrets
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Response

from cardhockey import logs
from cardhockey.http.encoding import encode
from cardhockey.http.problems import MEDIA_TYPE, Problem, problem

log = logging.getLogger("cardhockey.api")

# Called with the method, the route's pattern ("" if none matched), the status and the seconds.
Observer: TypeAlias = Callable[[str, str, int, float], None]
ROUTE = "cardhockey.route"

_MAX_URL = 4094
_MAX_HEADER = 8190
_MAX_HEADERS = 100
_HANDSHAKES_AT_ONCE = 4  # so that no move waits behind a crowd of sockets that connect again
_USABLE_ID = re.compile(r"(?!.*ch_\w{48})[A-Za-z0-9_.-]{1,64}")  # it is logged, so never a token
_TOKEN = re.compile(r"ch_\w+")
# Any origin may call, because nothing here is authorised by a cookie.
_ALWAYS = [
    ("Access-Control-Allow-Origin", "*"),
    ("Access-Control-Expose-Headers", "*"),
    ("X-Content-Type-Options", "nosniff"),
]
_PREFLIGHT = [
    ("Access-Control-Allow-Methods", "GET, HEAD, POST, PUT, PATCH, DELETE"),
    (
        "Access-Control-Allow-Headers",
        "Authorization, Content-Type, Idempotency-Key, If-None-Match, Last-Event-ID,"
        " X-Request-ID, *",
    ),
    ("Access-Control-Max-Age", "86400"),
]


class Middleware:
    def __init__(self, app: WSGIApplication, observers: Sequence[Observer]) -> None:
        self._app = app
        self._observers = observers
        self._handshakes = threading.Semaphore(_HANDSHAKES_AT_ONCE)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()
        given = environ.get("HTTP_X_REQUEST_ID", "")
        request_id = given if _USABLE_ID.fullmatch(given) else secrets.token_hex(8)
        logs.request_id.set(request_id)

        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None, /) -> Any:
            self._report(environ, int(status[:3]), time.perf_counter() - started)
            return start_response(
                status, [*headers, *_ALWAYS, ("X-Request-ID", request_id)], exc_info
            )

        if (
            environ["REQUEST_METHOD"] == "OPTIONS"
            and "HTTP_ACCESS_CONTROL_REQUEST_METHOD" in environ
        ):
            start("204 No Content", _PREFLIGHT)
            return []
        if refusal := _too_large(environ):
            body = encode(refusal)
            return Response(body, refusal.status, content_type=MEDIA_TYPE)(environ, start)
        # Werkzeug fails on raw bytes that are not UTF-8, but reads them once they are escaped.
        if not (query := environ.get("QUERY_STRING", "")).isascii():
            environ["QUERY_STRING"] = quote(query, "&=%+", encoding="latin-1")
        if environ.get("HTTP_UPGRADE", "").lower() == "websocket":
            with self._handshakes:
                return self._app(environ, start)
        return self._app(environ, start)

    def _report(self, environ: WSGIEnvironment, status: int, seconds: float) -> None:
        method, route = environ["REQUEST_METHOD"], environ.get(ROUTE, "")
        for observe in self._observers:
            observe(method, route, status, seconds)
        if log.isEnabledFor(logging.INFO):
            # Never the query, which may hold a ticket, nor a token pasted into a path by mistake.
            path = _TOKEN.sub("ch_...", environ.get("PATH_INFO", "")[:200])
            fields = {
                "method": method,
                "path": path,
                "status": status,
                "ms": round(seconds * 1e3, 1),
            }
            log.info("%s %s %d %.1f ms", *fields.values(), extra={"fields": fields})


def _too_large(environ: WSGIEnvironment) -> Problem | None:
    if len(environ.get("RAW_URI", "")) > _MAX_URL:
        return problem(414, "too_large", "The URL is too long. Shorten it.")
    sizes = [len(value) for key, value in environ.items() if key.startswith(("HTTP_", "CONTENT_"))]
    if len(sizes) > _MAX_HEADERS or max(sizes, default=0) > _MAX_HEADER:
        return problem(431, "too_large", "The headers are too large. Send fewer.")
    return None
