"""Reading a request's body, up to a limit."""

from contextlib import closing
from io import BytesIO

from flask import Request
from werkzeug.exceptions import ClientDisconnected
from werkzeug.formparser import FormDataParser

from cardhockey.engine.documents import Unreadable
from cardhockey.refusals import TooLarge

_FORM_BYTES = 16_384  # for what a form puts around its file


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


def read_upload(request: Request, limit: int) -> bytes:
    """The body, or the one file in it if it was sent as a form."""
    if request.mimetype != "multipart/form-data" or "boundary" not in request.mimetype_params:
        return read_bytes(request, limit)
    form = read_bytes(request, limit + _FORM_BYTES)
    parser = FormDataParser(max_form_parts=8)
    parts = parser.parse(BytesIO(form), request.mimetype, len(form), request.mimetype_params)[2]
    files = [file for _, file in parts.items(multi=True)]
    if len(files) != 1:
        raise Unreadable("Send the file as the body itself, or as the only file of a form.")
    with closing(files[0]):
        return bytes(files[0].read())
