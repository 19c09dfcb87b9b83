"""HTTP that survives a bad network: resends, paging, and streams that pick up where they broke."""

import json
import math
import re
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from datetime import date
from typing import Any, TypeAlias
from urllib.parse import quote
from uuid import uuid4

import httpx

from cardhockey import __version__
from cardhockey.client.errors import (
    ApiError,
    ClientError,
    Retries,
    Unreachable,
    read_retry_after,
    refusal_of,
)
from cardhockey.client.reading import M, read, read_items, understanding
from cardhockey.engine.plain import Json

PAGE_SIZE = 200
LONG_POLL_SECONDS = 20
HEARTBEAT_SECONDS = 10  # the longest that the service leaves a stream silent
# An address that has never answered is more likely mistyped than down.
FIRST_CONTACT_SECONDS = 3.0
_STEADY_SECONDS = 1.0

Statuses: TypeAlias = str | Collection[str] | None  # one, any of several, or any at all


def path_to(*parts: str) -> str:
    """A path under /v1, in which no id can be read as more than one segment."""
    segments = [quote(part.strip(), safe=":", errors="replace") for part in parts]
    if any(not segment.strip(".") for segment in segments):
        raise ClientError("An id is missing.")
    return "/v1/" + "/".join(segments)


def given(**fields: object) -> dict[str, object]:
    """A body for a route that takes no null."""
    return {name: value for name, value in fields.items() if value is not None}


class Connection:
    def __init__(
        self,
        url: str,
        patience: float | None,
        timeout: float,
        transport: httpx.BaseTransport | None,
    ) -> None:
        self.url = read_url(url)
        self.token: str | None = None
        self.patience = patience
        self.timeout = timeout
        self._has_answered = False
        agent = {"User-Agent": f"cardhockey/{__version__}"}
        self._http = httpx.Client(base_url=self.url, headers=agent, transport=transport)

    def close(self) -> None:
        self._http.close()

    def send(self, method: str, path: str, *, keyed: bool = True, **parts: Any) -> httpx.Response:
        """A whole reply. Every try of one POST carries the same Idempotency-Key."""
        key = {"Idempotency-Key": str(uuid4())} if keyed and method.upper() == "POST" else {}
        headers = httpx.Headers(key)
        headers.update(parts.pop("headers", None))
        retries = Retries(self.patience)
        while True:
            try:
                with self.open(method, path, headers=headers, **parts) as response:
                    response.read()
                    return response
            except ClientError as error:
                self._wait_after(error, retries)

    def call(self, method: str, path: str, **parts: Any) -> Any:
        response = self.send(method, path, **parts)
        with understanding():
            return response.json() if response.content else None

    def pages(self, kind: type[M], path: str, **params: Any) -> Iterator[M]:
        query = {"limit": PAGE_SIZE, **params}
        while True:
            page = self.call("GET", path, params=query)
            with understanding():
                items, cursor = page["items"], page["next"]
            yield from (read(kind, item) for item in items)
            if cursor is None:
                return
            query |= {"cursor": cursor, "wait": None}

    def follow(self, path: str, after: int) -> Iterator[Json]:
        """Each event after a version, once and in order, until the stream has had its last."""
        retries, headers = Retries(self.patience), {"Accept": "text/event-stream"}
        while True:
            began, had = time.monotonic(), after
            try:
                with self.open(
                    "GET", path, params={"after": after}, headers=headers, silence=HEARTBEAT_SECONDS
                ) as response:
                    if response.status_code == httpx.codes.NO_CONTENT:
                        return
                    try:
                        for version, event in _server_sent(_lines(response)):
                            if version > after + 1:
                                break
                            if version > after:
                                yield event
                                after = version
                    finally:
                        # A quiet match behind a proxy that cuts idle connections is no outage.
                        if after > had or time.monotonic() - began > _STEADY_SECONDS:
                            retries.reset()
                if after == had:
                    raise Unreachable(f"The stream from {self.url} ended early.")
            except ClientError as error:
                if after == had or not isinstance(error, Unreachable):
                    self._wait_after(error, retries)

    def export(
        self, path: str, params: Mapping[str, Any], *, field: str, parameter: str
    ) -> Iterator[Json]:
        """The lines of a download. After a cut, the last line's `field` is sent as `parameter`."""
        retries, query = Retries(self.patience), dict(params)
        while True:
            try:
                with self.open("GET", path, params=query) as response:
                    for line in filter(None, _lines(response)):
                        with understanding():
                            if "end" in (row := json.loads(line)):
                                return
                            query[parameter] = row[field]
                        yield row
                        retries.reset()
                raise Unreachable(f"The download from {self.url} was cut off.")
            except ClientError as error:
                self._wait_after(error, retries)

    @contextmanager
    def open(
        self,
        method: str,
        path: str,
        *,
        params: Mapping[str, Any] | None = None,
        headers: Mapping[str, str] | None = None,
        silence: float = 0,
        **body: Any,
    ) -> Iterator[httpx.Response]:
        """One try. `silence` is how long the service may rightly say nothing."""
        if not path.startswith("/") or path.startswith("//"):
            raise ClientError("Give a path, such as /v1/me. The token goes to no other address.")
        query = {
            name: _as_text(value) for name, value in (params or {}).items() if value is not None
        }
        url = httpx.URL(path).copy_merge_params(query)
        with suppress(ValueError):  # the service says what is wrong with it
            silence += max(0.0, float(url.params.get("wait", 0)))
        timeout = httpx.Timeout(self.timeout, read=self.timeout + min(silence, 3600))
        request = self._http.build_request(method, url, headers=headers, timeout=timeout, **body)
        if self.token is not None:
            request.headers["Authorization"] = f"Bearer {_read_token(self.token)}"
        try:
            with closing(self._http.send(request, stream=True)) as response:
                self._has_answered = True
                if not (response.is_success or response.is_informational):
                    response.read()
                    raise _refusal(response)
                yield response
        except httpx.RequestError as error:
            why = str(error).rstrip(".") or type(error).__name__
            raise Unreachable(f"No answer from {self.url}: {why}.") from error

    def _wait_after(self, error: ClientError, retries: Retries) -> None:
        unheard = not self._has_answered and isinstance(error.__cause__, httpx.ConnectError)
        hasty = unheard and self.patience is not None
        retries.wait_after(error, at_most=FIRST_CONTACT_SECONDS if hasty else math.inf)


class Routes:
    """The client's methods for one collection of the API, such as /v1/matches."""

    _collection: str

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def _path(self, *parts: str) -> str:
        return path_to(self._collection, *parts)

    def _get(self, *parts: str, **query: Any) -> Any:
        return self._connection.call("GET", self._path(*parts), params=query)

    def _post(self, *parts: str, **request: Any) -> Any:
        return self._connection.call("POST", self._path(*parts), **request)

    def _download(self, *parts: str, **query: Any) -> bytes:
        return self._connection.send("GET", self._path(*parts), params=query).content

    def _items(self, kind: type[M], *parts: str, **query: Any) -> list[M]:
        return read_items(kind, self._get(*parts, **query))


def read_url(text: str) -> str:
    text = text.strip()
    with suppress(httpx.InvalidURL, UnicodeError):
        url = httpx.URL(text if "://" in text else f"http://{text}")
        if url.scheme in ("http", "https") and url.host and not url.userinfo:
            path = url.path.rstrip("/").removesuffix("/v1")
            return str(url.copy_with(path=path, query=None, fragment=None)).rstrip("/")
    raise ClientError("That is not a server's address, such as http://127.0.0.1:8000.")


def _read_token(text: str) -> str:
    """A token as it gets pasted. The error leaves it out, since errors get logged."""
    token = re.sub(r"(?i)^bearer\s+", "", text.strip("\ufeff \t\r\n\"'"))
    if not re.fullmatch(r"[!-~]+", token):
        raise ClientError("The token is empty, or has spaces or odd characters. Copy it again.")
    return token


def _as_text(value: Any) -> Any:
    if isinstance(value, Collection) and not isinstance(value, str | bytes):
        return list(value)  # httpx repeats the parameter for a list, but not for a set
    return value.isoformat() if isinstance(value, date) else value


def _refusal(response: httpx.Response) -> ApiError:
    status, wait = response.status_code, read_retry_after(response.headers.get("Retry-After"))
    with suppress(ValueError, LookupError, TypeError):
        return refusal_of(status, response.json(), wait)
    detail = f"{response.url.copy_with(query=None)} answered {status} {response.reason_phrase}."
    if moved_to := response.headers.get("Location"):
        detail += f" It has moved to {moved_to}."
    return ApiError(status, f"http_{status}", detail, None, wait)


def _lines(response: httpx.Response) -> Iterator[bytes]:
    """Whole lines only. httpx would give a cut one too, and split at U+2028 in a name."""
    rest = b""
    for chunk in response.iter_bytes():
        *lines, rest = (rest + chunk).split(b"\n")
        yield from (line.removesuffix(b"\r") for line in lines)


def _server_sent(lines: Iterable[bytes]) -> Iterator[tuple[int, Json]]:
    data: list[bytes] = []
    for line in lines:
        if line.startswith(b"data:"):
            data.append(line.removeprefix(b"data:"))
        elif data and not line:
            with understanding():
                event = json.loads(b"\n".join(data))
                version = int(event["version"])
            yield version, event
            data = []
