"""Reading requests' bodies, so that no crowd of them fills the memory or holds up a move.

A file goes to disk as it arrives. It is read back once it is whole and its turn has come.
"""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from typing import IO, NamedTuple

from flask import Request
from werkzeug.exceptions import ClientDisconnected
from werkzeug.formparser import FormDataParser
from werkzeug.http import parse_options_header

from cardhockey.engine.documents import Unreadable
from cardhockey.http.throttle import Throttle
from cardhockey.offloading import offload
from cardhockey.refusals import TooLarge, Unavailable

_PIECE_BYTES = 64 << 10  # a body of one piece is only ever in memory, and counts for nothing
_FORM_BYTES = 16_384  # for what a form puts around its file
_SPARE_DISK_BYTES = 256 << 20  # the store may be on the same disk
_NO_DISK = "The server has no room on its disk for an upload."


class File(NamedTuple):
    content: bytes
    name: str | None


def read_bytes(request: Request, limit: int) -> bytes:
    return b"".join(_pieces(request, limit))


@contextmanager
def received(
    request: Request, limit: int, throttle: Throttle, spender: str
) -> Iterator[Callable[[], File]]:
    """Take in the whole body. Yields what reads it, or the one file in it if it is a form."""
    is_form = request.mimetype == "multipart/form-data" and "boundary" in request.mimetype_params
    pieces, spool = _pieces(request, limit + _FORM_BYTES * is_form), _Spool()
    with throttle.upload(spender) as count, closing(spool):
        for piece in pieces:
            if spool.size + len(piece) > _PIECE_BYTES:
                count(spool.size + len(piece), request.content_length or 0)
            spool.write(piece)
        yield lambda: offload(lambda: (_only_file if is_form else _whole)(request, spool.file))


class _Spool:
    """It has no name on the disk, so nothing is left of it after a crash."""

    def __init__(self) -> None:
        self.file: IO[bytes] = BytesIO()
        self.size = 0

    def write(self, piece: bytes) -> None:
        self.size += len(piece)
        if self.size <= _PIECE_BYTES:
            self.file.write(piece)
            return
        try:
            # This also lets others run, which reading from a fast sender never would.
            offload(lambda: self._write_to_disk(piece))
        except OSError:
            raise Unavailable(_NO_DISK, 60) from None

    def close(self) -> None:
        if self.size > _PIECE_BYTES:
            offload(self.file.close)

    def _write_to_disk(self, piece: bytes) -> None:
        total, _, free = shutil.disk_usage(folder := _folder())
        if free < min(_SPARE_DISK_BYTES, total // 10):
            raise OSError
        if isinstance(self.file, BytesIO):
            piece = self.file.getvalue() + piece
            self.file = tempfile.TemporaryFile(buffering=0, dir=folder)  # noqa: SIM115
        if self.file.write(piece) < len(piece):
            raise OSError


def _folder() -> str:
    """Many systems keep /tmp in memory."""
    is_free_to_choose = not os.environ.get("TMPDIR") and os.access("/var/tmp", os.W_OK)
    return "/var/tmp" if is_free_to_choose else tempfile.gettempdir()


def _pieces(request: Request, limit: int) -> Iterator[bytes]:
    promised, size = request.content_length or 0, 0
    while max(promised, size) <= limit:
        try:
            piece = request.stream.read(min(_PIECE_BYTES, limit + 1 - size))
        except Exception:  # each server has errors of its own, and they may quote the body
            raise ClientDisconnected from None
        if not piece:
            if size < promised:  # gunicorn takes a body that ends early for whole
                raise ClientDisconnected
            return
        size += len(piece)
        yield piece
    raise TooLarge(f"The limit for this body is {limit:,} bytes. Send less.")


def _whole(request: Request, body: IO[bytes]) -> File:
    disposition = parse_options_header(request.headers.get("Content-Disposition"))[1]
    body.seek(0)
    return File(body.read(), disposition.get("filename"))


def _only_file(request: Request, form: IO[bytes]) -> File:
    size = form.tell()
    form.seek(0)
    parser = FormDataParser(lambda *_, **__: BytesIO(), max_form_parts=8)
    parts = parser.parse(form, request.mimetype, size, request.mimetype_params)[2]
    files = [file for _, file in parts.items(multi=True)]
    if len(files) != 1:
        raise Unreadable("Send the file as the body itself, or as the only file of a form.")
    return File(files[0].read(), files[0].filename)
