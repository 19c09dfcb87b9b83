"""How the server is set up, and whether it is healthy."""

from flask import Flask
from marshmallow import fields

from cardhockey.engine.plain import Json
from cardhockey.http import health
from cardhockey.http.calls import Call, Site
from cardhockey.http.derived import one_word
from cardhockey.http.routing import route
from cardhockey.http.schemas import Output, about
from cardhockey.refusals import Unavailable

TAG = "Service"


class Health(Output):
    status = one_word(["ok"])


class Server(Output):
    public_url = fields.Str(
        allow_none=True, metadata=about("Where other devices reach it, if known.")
    )
    open_registration = fields.Bool()
    skippy_seconds = fields.Float(metadata=about("How long a bot that deals waits for Skippy."))


def install(app: Flask, site: Site) -> None:
    health.refuse_data_loss(site.service)


@route("GET", "/v1/server", tag=TAG, replies={200: Server})
def get_server(call: Call) -> Json:
    """Get what a client needs to know of how this server is set up."""
    config = call.service.config
    return {
        "public_url": config.public_url or None,
        "open_registration": config.open_registration,
        "skippy_seconds": config.skippy_seconds,
    }


@route("GET", "/healthz", tag=TAG, auth="none", replies={200: Health})
def check_health(call: Call) -> Json:
    """Check that this process lives."""
    return {"status": "ok"}


@route("GET", "/readyz", tag=TAG, auth="none", replies={200: Health}, refuses=[Unavailable])
def check_readiness(call: Call) -> Json:
    """Check that Redis answers and a worker is alive."""
    health.check_ready(call.service)
    return {"status": "ok"}
