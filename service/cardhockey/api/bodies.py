"""Reading a request's body, up to a limit."""

from flask import Request

from cardhockey.refusals import TooLarge


def read_bytes(request: Request, limit: int) -> bytes:
    too_large = (request.content_length or 0) > limit
    data = b""
    while not too_large and (more := request.stream.read(limit + 1 - len(data))):
        data += more
        too_large = len(data) > limit
    if too_large:
        raise TooLarge(f"The limit for this body is {limit:,} bytes. Send less.")
    return data
