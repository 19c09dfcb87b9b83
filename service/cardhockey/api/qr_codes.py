"""QR codes for links."""

import io

import segno
from flask import Response
from marshmallow import validate

from cardhockey.accounts.use_cases import limits
from cardhockey.api.status import TAG
from cardhockey.engine.refusals import Invalid
from cardhockey.http.calls import Call
from cardhockey.http.fields import Text
from cardhockey.http.routing import Reply, route
from cardhockey.http.schemas import Input, about

SVG = "image/svg+xml"
QR_CHARACTERS, QR_CODES_PER_HOUR = 300, 600


class QrRequest(Input):
    text = Text(
        required=True,
        validate=validate.Length(1, QR_CHARACTERS),
        metadata=about("A link.", "https://example.org") | {"pattern": "^[ -~]*$"},
    )


@route(
    "POST",
    "/v1/qr",
    tag=TAG,
    body=QrRequest,
    example={"text": "https://example.org"},
    replies={200: Reply("The code.", {SVG: None})},
)
def draw_qr_code(call: Call) -> Response:
    """Draw a QR code, such as for an invitation.

    The text is in the body, and so stays out of logs, because it may hold a token.
    """
    text, image = call.body["text"], io.BytesIO()
    if not (text.isascii() and text.isprintable()):
        raise Invalid("text", "give printable ASCII: percent-encode the rest of a link")
    limits.spend(call.service, "QR codes", call.spender, QR_CODES_PER_HOUR)
    # With a mask given, the code is drawn once and not eight times.
    segno.make_qr(text, error="m", mask=2).save(image, kind="svg", light="#fff", omitsize=True)
    return Response(image.getvalue(), mimetype=SVG, headers={"Cache-Control": "no-store"})
