"""Whether the address that the operator gives out leads to this service, sockets included."""

import base64
import os
import ssl
from functools import partial

import httpx

from cardhockey.config import Config
from cardhockey.findings import Finding

_PATIENCE_SECONDS = 5.0
_SETTING = "CARDHOCKEY_PUBLIC_URL"

_finding = partial(Finding, "public_url")


def check(config: Config) -> Finding:
    """It asks that address alone: it follows no redirect, and uses no proxy."""
    if not (url := config.public_url.rstrip("/")):
        return _finding("ok", f"{_SETTING} is not set, so links use the address of each request.")
    trusted = ssl.create_default_context()
    try:
        with httpx.Client(
            base_url=url, timeout=_PATIENCE_SECONDS, verify=trusted, trust_env=False
        ) as http:
            return _check_pages(http, url) or _check_socket(http, url)
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        found = f"{url} cannot be reached from here: {str(error).rstrip('.') or 'no answer'}."
        return _finding("problem", found, f"Check {_SETTING}, the proxy and its certificate.")


def _check_pages(http: httpx.Client, url: str) -> Finding | None:
    answer = http.get("/v1/server")
    if answer.has_redirect_location:
        found = f"{url} redirects to {answer.headers['Location'].removesuffix('/v1/server')}."
        return _finding("problem", found, f"Set {_SETTING} to the final address.")
    if "X-Request-ID" not in answer.headers:
        found = f"{url} answers {answer.status_code}, and not from Card Hockey."
        advice = f"Check {_SETTING}, and that the proxy passes that path on to a running server."
        return _finding("problem", found, advice)
    if answer.status_code == httpx.codes.NOT_FOUND:
        found = f"{url} reaches Card Hockey, but at a path that it does not know."
        return _finding("problem", found, f"Check the path in {_SETTING} and in the proxy.")
    return None


def _check_socket(http: httpx.Client, url: str) -> Finding:
    """The server looks at the upgrade first and the token second, so no account is needed."""
    upgrade = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": base64.b64encode(os.urandom(16)).decode(),
    }
    with http.stream("GET", "/v1/me/socket", headers=upgrade) as answer:
        status = answer.status_code
    if status == httpx.codes.UNAUTHORIZED:
        return _finding("ok", f"{url} leads to Card Hockey, and passes on socket upgrades.")
    if status in (httpx.codes.SERVICE_UNAVAILABLE, httpx.codes.TOO_MANY_REQUESTS):
        found = f"{url} leads to Card Hockey, which answers {status} to a socket just now."
        return _finding("warning", found, "Mend any other problem, and check again.")
    found = f"{url} leads to Card Hockey, but a socket's upgrade does not get through ({status})."
    advice = "Have the proxy use HTTP/1.1, and pass on the Upgrade and Connection headers."
    return _finding("problem", found, advice)
