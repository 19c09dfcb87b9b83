"""Replies that are written as they are made: event streams, NDJSON, CSV and zips."""

import io
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from itertools import chain, islice
from typing import Any
from zipfile import ZipFile

from flask import Request, Response

from cardhockey import spreadsheets
from cardhockey.http.calls import Call
from cardhockey.http.encoding import encode
from cardhockey.offloading import offload_bulk

_LEVEL = 3  # the usual 6 takes over twice as long, to save a fifth
_GZIP = 16 + zlib.MAX_WBITS


def compressed(request: Request, response: Response) -> Response:
    """The response, gzipped as it is sent if the client accepts that."""
    response.vary.add("Accept-Encoding")
    if not request.accept_encodings["gzip"]:
        return response
    etag, _ = response.get_etag()
    if etag:  # a strong one would promise the same bytes in both encodings
        response.set_etag(etag, weak=True)
    if response.status_code == 200:
        response.content_encoding = "gzip"
        response.headers.remove("Content-Length")
        response.response = _gzipped(response.iter_encoded())
    return response


def _gzipped(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """If the chunks stop with an error there is no trailer, so gunzip knows of the cut too."""
    packer = zlib.compressobj(_LEVEL, wbits=_GZIP)

    def pack(chunk: bytes) -> bytes:
        return packer.compress(chunk) + packer.flush(zlib.Z_SYNC_FLUSH)

    for chunk in chunks:
        yield offload_bulk(partial(pack, chunk))
    yield packer.flush()


NDJSON = "application/x-ndjson"
CSV = "text/csv"
ZIP = "application/octet-stream"  # which generated clients can read, unlike application/zip

_CHUNK_BYTES = 65_536


def hold_place(call: Call) -> AbstractContextManager[None]:
    return call.site.throttle.stream(call.spender, anonymous=call.bearer is None)


def stream(call: Call, chunks: Iterable[bytes], media_type: str, filename: str = "") -> Response:
    """A reply that holds a stream's place, and is cut off if its reader stops reading."""
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}  # the second is for nginx
    if filename:
        headers["Content-Disposition"] = f'attachment; filename="{filename}"'
    with ExitStack() as stack:
        stack.enter_context(hold_place(call))
        if connection := call.request.environ.get("gunicorn.socket"):
            stack.callback(connection.settimeout, connection.gettimeout())
            connection.settimeout(call.service.config.slow_reader_seconds or None)
        # The first chunk is made now, while a failure can still be answered as a problem.
        rest = iter(chunks)
        response = Response(chain(list(islice(rest, 1)), rest), 200, headers, media_type)
        response.call_on_close(stack.pop_all().close)
        return response


def download(call: Call, pieces: Iterable[bytes], media_type: str, filename: str) -> Response:
    """A text file, of which each piece is some whole lines."""
    return compressed(call.request, stream(call, _overhanging(pieces), media_type, filename))


def ndjson(call: Call, lines: Iterable[object], filename: str, *, end: bool = True) -> Response:
    """One object a line. The `end` is `{"end": true, "count": N}`, without which it was cut off."""

    def pieces() -> Iterator[bytes]:
        count = 0
        for line in lines:
            count += 1
            yield encode(line) + b"\n"
        if end:
            yield encode({"end": True, "count": count}) + b"\n"

    return download(call, pieces(), NDJSON, filename)


def spreadsheet(
    call: Call, header: Sequence[str], rows: Iterable[Sequence[Any]], filename: str
) -> Response:
    lines = (spreadsheets.lines_of([row]) for row in rows)
    return download(call, chain([spreadsheets.header_of(header)], lines), CSV, filename)


def archive(call: Call, files: Iterable[tuple[str, bytes]], filename: str) -> Response:
    """A zip, of which one file at a time is in memory."""

    def chunks() -> Iterator[bytes]:
        pipe = _Pipe()
        with ZipFile(pipe, "w") as zipped:
            for name, content in files:
                zipped.writestr(name, content)
                yield pipe.take()
        yield pipe.take()

    return stream(call, chunks(), ZIP, filename)


class _Pipe(io.RawIOBase):
    """It cannot seek, so `ZipFile` never goes back to what was written."""

    def __init__(self) -> None:
        self._written: list[bytes] = []

    def write(self, data: Any) -> int:
        self._written.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        taken, self._written = b"".join(self._written), []
        return taken


def _overhanging(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Chunks that end one byte into the next line, usually its opening quote or brace.

    So a file that is cut off between two chunks does not parse, however it was fetched.
    """
    held = bytearray()
    for piece in filter(None, pieces):
        if len(held) >= _CHUNK_BYTES:
            yield bytes(held) + piece[:1]
            held[:] = piece[1:]
        else:
            held += piece
    yield bytes(held)


POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
    " font-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none';"
    " form-action 'self'; frame-ancestors 'none'"
)


def guarded(response: Response, policy: str = POLICY) -> Response:
    response.headers["Content-Security-Policy"] = policy
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
