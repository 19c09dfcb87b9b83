"""Just enough of an HTTP client to load the server, and leave the cores to it."""

import asyncio
import re
from typing import Any, Self

import httpx
import orjson

_LENGTH, _TAG = (re.compile(rb"\r\n%b: ([^\r]+)" % name) for name in (b"Content-Length", b"ETag"))


class Connection:
    """One request at a time. Like a browser, it keeps each reply and sends its ETag."""

    def __init__(self, url: httpx.URL, token: str = "") -> None:
        self._url = url
        self._headers = "Host: x\r\n" + (f"Authorization: Bearer {token}\r\n" if token else "")
        self._writer: asyncio.StreamWriter | None = None
        self._kept: dict[str, tuple[str, bytes]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._writer:
            self._writer.close()

    async def get(self, path: str) -> Any:
        return orjson.loads(await self.fetch(path))

    async def fetch(self, path: str, *, tagged: bool = True) -> bytes:
        kept = self._kept.get(path) if tagged else None
        status, head, body = await self._ask("GET", path, kept[0] if kept else "")
        if status == 304 and kept:
            return kept[1]
        if status != 200:
            raise RuntimeError(f"GET {path}: {status} {body!r}")
        if tag := _TAG.search(head):
            self._kept[path] = f"If-None-Match: {tag[1].decode()}\r\n", body
        return body

    async def post(self, path: str, document: Any) -> bool:
        """Whether it was accepted. It is not if the match has moved on."""
        sent = orjson.dumps(document)
        status, _, body = await self._ask("POST", path, f"Content-Length: {len(sent)}\r\n", sent)
        if status not in (200, 409):
            raise RuntimeError(f"POST {path}: {status} {body!r}")
        return status == 200

    async def listen(self, path: str) -> asyncio.Event:
        """Open an event stream. What comes is dropped, and sets the flag that this returns."""
        status, _, body = await self._ask("GET", path, "Accept: text/event-stream\r\n")
        if status not in (200, 204):
            raise RuntimeError(f"GET {path}: {status} {body!r}")
        news = asyncio.Event()

        async def drop() -> None:
            while await self._reader.read(1 << 20):
                news.set()

        self._dropping = asyncio.create_task(drop())
        return news

    async def _ask(
        self, method: str, path: str, headers: str, body: bytes = b""
    ) -> tuple[int, bytes, bytes]:
        if self._writer is None:
            where = self._url.host, self._url.port
            self._reader, self._writer = await asyncio.open_connection(*where, limit=1 << 20)
        request = f"{method} {path} HTTP/1.1\r\n{self._headers}{headers}\r\n"
        self._writer.write(request.encode() + body)
        head = await self._reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        return (
            int(head[9:12]),
            head,
            await self._reader.readexactly(int(length[1]) if length else 0),
        )
