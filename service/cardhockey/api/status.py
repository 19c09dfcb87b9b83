"""How the server is set up, and whether it is healthy."""

from typing import Annotated, Literal

from cardhockey.http import health
from cardhockey.http.calls import Call
from cardhockey.http.routing import route
from cardhockey.refusals import Unavailable
from cardhockey.replies import Model

TAG = "Service"


class Health(Model):
    status: Literal["ok"]


class Server(Model):
    public_url: Annotated[str | None, "Where other devices reach it, if known."]
    open_registration: bool
    skippy_seconds: Annotated[float, "How long a bot that deals waits for Skippy."]


@route("GET", "/v1/server", tag=TAG)
def get_server(call: Call) -> Server:
    """Get what a client needs to know of how this server is set up."""
    config = call.service.config
    return Server(config.public_url or None, config.open_registration, config.skippy_seconds)


@route("GET", "/healthz", tag=TAG, auth="none")
def check_health(call: Call) -> Health:
    """Check that this process lives."""
    return Health("ok")


@route("GET", "/readyz", tag=TAG, auth="none", refuses=[Unavailable])
def check_readiness(call: Call) -> Health:
    """Check that Redis answers and a worker is alive."""
    health.check_ready(call.service)
    return Health("ok")
