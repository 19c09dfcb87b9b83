"""Replies that are written as they are made: event streams, NDJSON, CSV and zips."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack
from itertools import chain, islice
from typing import Any
from zipfile import ZipFile

import orjson
from flask import Response

from cardhockey.api.calls import Call
from cardhockey.engine.plain import Json

NDJSON = "application/x-ndjson"
CSV = "text/csv"
ZIP = "application/octet-stream"  # which generated clients can read, unlike application/zip

# A spreadsheet runs a cell that starts with one of these, or with its full-width form.
_FORMULA_STARTS = tuple("=+-@\t\r\n\uff1d\uff0b\uff0d\uff20")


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


def ndjson(call: Call, lines: Iterable[Json], filename: str) -> Response:
    """One object a line, then `{"end": true, "count": N}`, without which it was cut off."""

    def chunks() -> Iterator[bytes]:
        count = 0
        for line in lines:
            count += 1
            yield orjson.dumps(line) + b"\n"
        yield orjson.dumps({"end": True, "count": count}) + b"\n"

    return stream(call, chunks(), NDJSON, filename)


def spreadsheet(
    call: Call, header: Sequence[str], rows: Iterable[Sequence[Any]], filename: str
) -> Response:
    def chunks() -> Iterator[bytes]:
        buffer = io.StringIO()
        # Quoted, so that a spreadsheet which splits at semicolons finds no formula inside a name.
        writer = csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC)
        buffer.write(",".join(header) + "\r\n")
        for row in rows:
            writer.writerow([_as_text(cell) for cell in row])
            if buffer.tell() > 16_384:
                yield buffer.getvalue().encode()
                buffer.seek(0)
                buffer.truncate()
        yield buffer.getvalue().encode()

    return stream(call, chunks(), CSV, filename)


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


def _as_text(cell: Any) -> Any:
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return cell
