"""How the server is set up, and whether it is healthy."""

from typing import Annotated, Literal

from cardhockey import __version__
from cardhockey.accounts.use_cases import provider
from cardhockey.http import health
from cardhockey.http.calls import Call
from cardhockey.http.routing import route
from cardhockey.refusals import Unavailable
from cardhockey.replies import Model

TAG = "Service"


class Health(Model):
    status: Literal["ok"]


class Server(Model):
    version: Annotated[str, "The release of Card Hockey."]
    public_url: Annotated[str | None, "Where other devices reach it, if known."]
    open_registration: bool
    skippy_seconds: Annotated[float, "How long a bot that deals waits for Skippy."]
    provider: Annotated[str | None, "The name of its OpenID provider, if it has one."]


@route("GET", "/v1/server", tag=TAG)
def get_server(call: Call) -> Server:
    """Get what a client needs to know of how this server is set up."""
    config = call.service.config
    return Server(
        __version__,
        config.public_url or None,
        config.open_registration,
        config.skippy_seconds,
        provider.name_of(config),
    )


@route("GET", "/healthz", tag=TAG, auth="none")
def check_health(call: Call) -> Health:
    """Check that this process lives."""
    return Health("ok")


@route("GET", "/readyz", tag=TAG, auth="none", refuses=[Unavailable])
def check_readiness(call: Call) -> Health:
    """Check that Redis answers and a worker is alive."""
    health.check_ready(call.service)
    return Health("ok")
