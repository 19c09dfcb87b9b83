import io
from collections.abc import Mapping

import segno
from flask import Flask, Response
from marshmallow import fields, validate

from cardhockey.api.calls import Call, Site
from cardhockey.api.links import path_of
from cardhockey.api.routing import Reply, route
from cardhockey.api.schemas.base import Input, Output, about
from cardhockey.api.schemas.derived import one_word
from cardhockey.api.schemas.forgiving import Text
from cardhockey.api.schemas.players import Catalog
from cardhockey.app import catalog, health, limits
from cardhockey.engine.plain import Json
from cardhockey.engine.refusals import Invalid
from cardhockey.engine.rulesets import RULESETS
from cardhockey.refusals import Unavailable

TAG = "Service"
SVG = "image/svg+xml"
QR_CHARACTERS, QR_CODES_PER_HOUR = 300, 600


class Health(Output):
    status = one_word(["ok"])


class Server(Output):
    public_url = fields.Str(
        allow_none=True, metadata=about("Where other devices reach it, if known.")
    )
    open_registration = fields.Bool()
    skippy_seconds = fields.Float(metadata=about("How long a bot that deals waits for Skippy."))


class QrRequest(Input):
    text = Text(
        required=True,
        validate=validate.Length(1, QR_CHARACTERS),
        metadata=about("A link.", "https://example.org") | {"pattern": "^[ -~]*$"},
    )


def install(app: Flask, site: Site) -> None:
    health.refuse_data_loss(site.service)


@route("GET", "/v1/catalog", tag=TAG, etag=True, replies={200: Catalog})
def get_catalog(call: Call) -> Json:
    """List what there is to choose from."""
    bots = catalog.ready_bots(call.service).values()
    return {
        "countries": _pictured(catalog.COUNTRIES, "flags"),
        "avatars": _pictured(catalog.AVATARS, "avatars"),
        "table_backgrounds": _pictured(catalog.TABLE_BACKGROUNDS, "tables"),
        "card_backs": _pictured(catalog.CARD_BACKS, "backs"),
        "card_faces": _pictured(catalog.CARD_FACES, "faces"),
        "rulesets": [{"id": rules.id, "name": rules.name} for rules in RULESETS.values()],
        "bots": [{"id": b.id, "name": b.name, "image": _image("avatars", b.avatar)} for b in bots],
    }


@route("GET", "/v1/server", tag=TAG, replies={200: Server})
def get_server(call: Call) -> Json:
    """Get what a client needs to know of how this server is set up."""
    config = call.service.config
    return {
        "public_url": config.public_url or None,
        "open_registration": config.open_registration,
        "skippy_seconds": config.skippy_seconds,
    }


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


@route("GET", "/healthz", tag=TAG, auth="none", replies={200: Health})
def check_health(call: Call) -> Json:
    """Check that this process lives."""
    return {"status": "ok"}


@route("GET", "/readyz", tag=TAG, auth="none", replies={200: Health}, refuses=[Unavailable])
def check_readiness(call: Call) -> Json:
    """Check that Redis answers and a worker is alive."""
    health.check_ready(call.service)
    return {"status": "ok"}


def _pictured(names: Mapping[str, str], folder: str) -> list[Json]:
    return [
        {"id": each, "name": name, "image": _image(folder, each)} for each, name in names.items()
    ]


def _image(folder: str, name: str) -> str:
    return path_of(f"/static/art/{folder}/{name}.svg")
