"""Reading a request's body, up to a limit."""

from flask import Request
from werkzeug.exceptions import ClientDisconnected

from cardhockey.refusals import TooLarge


def read_bytes(request: Request, limit: int) -> bytes:
    promised = request.content_length or 0
    data = b""
    try:
        while promised <= limit and (more := request.stream.read(limit + 1 - len(data))):
            data += more
    except Exception:  # each server has errors of its own, and they may quote the body
        raise ClientDisconnected from None
    if max(promised, len(data)) > limit:
        raise TooLarge(f"The limit for this body is {limit:,} bytes. Send less.")
    if len(data) < promised:  # gunicorn takes a body that ends early for whole
        raise ClientDisconnected
    return data
