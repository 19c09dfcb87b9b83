"""Gzip for downloads. It is never for an event stream, whose frames a proxy must pass on whole."""

import zlib
from collections.abc import Iterable, Iterator
from functools import partial

from flask import Request, Response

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
