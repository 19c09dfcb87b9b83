"""Every error as `application/problem+json` (RFC 9457)."""

import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Annotated

from flask import Flask, Response, has_request_context, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed
from werkzeug.routing import WebsocketMismatch

from cardhockey import logs, refusals
from cardhockey.engine import refusals as rules
from cardhockey.engine.documents import Unreadable
from cardhockey.engine.refusals import Refusal
from cardhockey.engine.replays import UnsoundReplay
from cardhockey.http import health
from cardhockey.http.encoding import encode
from cardhockey.http.links import path_of
from cardhockey.replies import Model

log = logging.getLogger("cardhockey.api")

MEDIA_TYPE = "application/problem+json"


class Problem(Model):
    """An error (RFC 9457)."""

    type: str
    title: str
    status: int
    code: Annotated[str, "Stable: this is what a program should look at."]
    detail: Annotated[str, "What went wrong and what to do, for a person."]
    errors: Annotated[Mapping[str, list[str]] | None, "By field."]
    request_id: Annotated[str, "Also in the X-Request-ID header and the server's log."]

    optional = ("errors",)


class Crashed(Refusal):
    """The server failed."""

    code = "internal_error"


# A refusal takes the status of its nearest base here.
_STATUSES: dict[type, int] = {
    Unreadable: 400,
    refusals.Unauthorized: 401,
    refusals.Forbidden: 403,
    refusals.NotFound: 404,
    Refusal: 409,
    refusals.CursorExpired: 410,
    refusals.TooLarge: 413,
    rules.Invalid: 422,
    rules.IllegalMove: 422,
    UnsoundReplay: 422,
    refusals.KeyReused: 422,
    refusals.UpgradeRequired: 426,
    refusals.RateLimited: 429,
    Crashed: 500,
    refusals.ProviderFailed: 502,
    refusals.Unavailable: 503,
}


def status_of(kind: type[Refusal]) -> int:
    return next(_STATUSES[base] for base in kind.__mro__ if base in _STATUSES)


def problem(
    status: int, code: str, detail: str, errors: Mapping[str, list[str]] | None = None
) -> Problem:
    # With no type of its own, a problem's title is the status's phrase.
    title = HTTPStatus(status).phrase
    return Problem("about:blank", title, status, code, detail, errors, logs.request_id.get() or "")


def refusal_for(error: Exception) -> Refusal:
    """What to tell the caller of any error. One that is a fault of ours is logged."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, health.StoreError) and (outage := health.outage(error)):
        return outage
    what = f"{request.method} {request.url_rule}" if has_request_context() else "A socket"
    log.error("%s failed", what, exc_info=error)
    return Crashed("The server failed. Give its operator this reply's request_id.")


def problem_for(refusal: Refusal) -> Problem:
    errors = refusal.errors if isinstance(refusal, rules.Invalid) else None
    return problem(status_of(type(refusal)), refusal.code, str(refusal), errors)


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _not_routed)
    app.register_error_handler(Exception, lambda error: _refused(refusal_for(error)))


def _refused(refusal: Refusal) -> Response:
    response = _respond(problem_for(refusal))
    if isinstance(refusal, refusals.UpgradeRequired):
        response.headers.update({"Upgrade": "websocket", "Sec-WebSocket-Version": "13"})
    if isinstance(refusal, refusals.TryLater):
        response.headers["Retry-After"] = str(refusal.seconds)
    if isinstance(refusal, refusals.Unauthorized):
        response.headers["WWW-Authenticate"] = "Bearer"
    if isinstance(refusal, refusals.InsufficientScope):
        response.headers["WWW-Authenticate"] = f'Bearer error="{refusal.code}"'
    return response


def _not_routed(error: HTTPException) -> Response:
    status = error.code or 500
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        response = _respond(problem(405, "method_not_allowed", f"This path takes {allowed}."))
        response.headers["Allow"] = allowed
        return response
    if status == 404:
        detail = f"There is no such path. The routes are listed at {path_of('/docs')}."
        return _refused(refusals.NotFound(detail))
    if isinstance(error, WebsocketMismatch):
        return _refused(refusals.NotFound(f"The only WebSocket is at {path_of('/v1/me/socket')}."))
    if status == 400:
        return _refused(Unreadable("The request was cut off or malformed. Send it again."))
    return _respond(problem(status, HTTPStatus(status).name.lower(), error.description or ""))


def _respond(body: Problem) -> Response:
    return Response(encode(body), body.status, content_type=MEDIA_TYPE)
