"""The `route` decorator: one declaration serves the request and describes it in openapi.yaml."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from hashlib import blake2b
from typing import (
    Any,
    Generic,
    Literal,
    NamedTuple,
    TypeAlias,
    TypeVar,
    get_args,
    get_origin,
    get_type_hints,
)

import orjson
from flask import Flask, Response, after_this_request, request
from marshmallow import Schema

from cardhockey.accounts.rules.tokens import Scope
from cardhockey.engine.refusals import Refusal
from cardhockey.http import bodies, health
from cardhockey.http.calls import Call, Site
from cardhockey.http.encoding import encode
from cardhockey.http.links import path_of
from cardhockey.http.middleware import ROUTE
from cardhockey.http.schemas import OneOf
from cardhockey.http.streaming import compressed
from cardhockey.store.database import even_when_full

Shape: TypeAlias = type[Schema] | OneOf  # of a request
Handler: TypeAlias = Callable[..., Any]
H = TypeVar("H", bound=Handler)
T = TypeVar("T")


class Rendered(NamedTuple, Generic[T]):
    """A JSON reply that many requests can be given. A 304 then costs no more than a look-up."""

    body: bytes
    etag: str

    @classmethod
    def of(cls, reply: T) -> "Rendered[T]":
        body = encode(reply)
        return cls(body, blake2b(body, digest_size=12).hexdigest())


class Upload(NamedTuple):
    """A body that reaches the handler as bytes, up to `limit` or else `max_replay_bytes`."""

    media_type: str
    shape: type | None = None
    limit: int | None = None
    # Given the call and the path's parameters, it raises any refusal that does not need the body.
    admit: Callable[..., object] | None = None


class Reply(NamedTuple):
    """A reply that is not just JSON of one type."""

    description: str
    content: Mapping[str, Any] = {}  # a type for each media type; None for text


@dataclass(frozen=True, slots=True)
class Route:
    method: str
    path: str
    handler: Handler  # its docstring is the summary, then the description
    tag: str
    replies: Mapping[int, Any]  # a type or a `Reply` for each status. The first is the usual one
    auth: Literal["required", "optional", "none"] = "optional"
    scopes: Sequence[Scope] = ()  # a token needs one of them to act or be seen as its player
    query: type[Schema] = Schema
    body: Shape | Upload | None = None
    example: Any = None
    refuses: Sequence[type[Refusal]] = ()
    resendable: bool = False  # takes an Idempotency-Key
    etag: bool = False
    large: bool = False  # with `etag`: it is gzipped, as streamed downloads are
    # Play depends on it: it counts against the request rate only when it is refused, and it
    # saves a round trip by trusting a token that was checked a moment ago.
    in_play: bool = False
    gated_by: str | None = None  # a path parameter: requests with one value of it take turns
    headers: Mapping[str, str] = field(default_factory=dict)  # other request headers, described
    creates: str | None = None  # the path of what it makes, whose parameter is the reply's `id`


ROUTES: list[Route] = []
# By path parameter: what may refuse a request to any route that has it, however that is declared.
GUARDS: dict[str, Callable[[Call, str], None]] = {}

_JSON = "application/json"
_ROUTE_BYTES = 128 << 20  # of files that one route has in memory
_PRIVATE = [("Cache-Control", "private, no-cache")]


def route(method: str, path: str, **details: Any) -> Callable[[H], H]:
    """Register `handler(call, **path_parameters)`. The details are the fields of `Route`.

    Without `replies`, the reply is of the type that the handler returns.
    """

    def register(handler: H) -> H:
        if "replies" not in details:
            kind = get_type_hints(handler)["return"]
            kind = get_args(kind)[0] if get_origin(kind) is Rendered else kind
            details["replies"] = {201 if "creates" in details else 200: kind}
        ROUTES.append(Route(method, path, handler, **details))
        return handler

    return register


# A change that a player asks for, and may ask for again if the reply is lost.
action = partial(route, "POST", auth="required", scopes=["play"], resendable=True)


def json_response(reply: object, status: int = 200) -> Response:
    return Response(encode(reply), status, _PRIVATE, content_type=_JSON)


def mount(app: Flask, site: Site, routes: Sequence[Route]) -> None:
    for each in routes:
        view = _view(each, site)
        app.add_url_rule(each.path, each.handler.__name__, view, methods=[each.method])
        if 101 in each.replies:  # Werkzeug routes a WebSocket's handshake by a rule of its own
            app.add_url_rule(each.path, each.handler.__name__, websocket=True)


def _view(route: Route, site: Site) -> Callable[..., Response]:
    # Building a schema costs more than using it.
    query = route.query()
    body = route.body() if isinstance(route.body, type) else route.body
    status = next(iter(route.replies))
    guards = [(name, guard) for name, guard in GUARDS.items() if f"<{name}>" in route.path]

    def serve(call: Call, parameters: dict[str, str]) -> Any:
        if route.auth == "required":
            _ = call.player
        for name, guard in guards:
            guard(call, parameters[name])
        call.read_query(query)
        if isinstance(body, Upload):
            with _uploaded(call, route, body, parameters):
                return handle(call, parameters)
        if body is not None:
            call.read_body(body)
        return handle(call, parameters)

    def handle(call: Call, parameters: dict[str, str]) -> Any:
        if route.resendable:
            call.read_key()
        if route.gated_by:  # only now, or a body that is slow to come would hold a place
            with site.throttle.gate(f"{route.method} {parameters[route.gated_by]}"):
                return route.handler(call, **parameters)
        return route.handler(call, **parameters)

    def view(**parameters: str) -> Response:
        call = Call(site, request._get_current_object(), route.scopes)  # type: ignore[attr-defined]
        call.request.environ[ROUTE] = route.path
        if route.auth == "none":
            return _respond(route, call, status, route.handler(call, **parameters))
        paid = False
        try:
            health.check_format(site.service)
            call.authenticate(in_play=route.in_play)
            if not route.in_play:
                paid = True
                _spend(call)
            return _respond(route, call, status, serve(call, parameters))
        except Refusal:
            if not paid:
                _spend(call)
            raise

    # Deleting is the way out when the store is full.
    return even_when_full()(view) if route.method == "DELETE" else view


@contextmanager
def _uploaded(call: Call, route: Route, body: Upload, parameters: dict[str, str]) -> Iterator[None]:
    """The call has its file within this block, which few requests are in at once."""
    if body.admit:
        body.admit(call, *parameters.values())
    throttle, limit = call.site.throttle, body.limit or call.service.config.max_replay_bytes
    with (
        bodies.received(call.request, limit, throttle, call.spender) as read,
        throttle.gate(f"uploads of {call.spender}", 1),  # so accounts take turns
        throttle.gate(route.path, min(4, max(1, _ROUTE_BYTES // limit))),
    ):
        call.body, call.filename = read()
        try:
            yield
        finally:
            call.body = None


def _spend(call: Call) -> None:
    throttle, spender = call.site.throttle, call.spender

    @after_this_request
    def tell(response: Response) -> Response:
        response.headers.extend(throttle.headers(spender))
        return response

    throttle.spend(spender)


def _respond(route: Route, call: Call, status: int, result: Any) -> Response:
    if isinstance(result, Response):
        return result
    if result is None:
        return no_content()
    if isinstance(result, Rendered) or route.etag:
        tagged = _tagged(call, result if isinstance(result, Rendered) else Rendered.of(result))
        return compressed(call.request, tagged) if route.large else tagged
    response = json_response(result, status)
    if route.creates:
        made = orjson.loads(response.data)["id"]
        response.headers["Location"] = path_of(route.creates.partition("<")[0] + made)
    return response


def _tagged(call: Call, reply: Rendered[Any]) -> Response:
    if call.request.if_none_match.contains_weak(reply.etag):
        response = no_content(304)
    else:
        response = Response(reply.body, 200, _PRIVATE, content_type=_JSON)
    response.headers["ETag"] = f'"{reply.etag}"'
    response.headers["Vary"] = "Authorization"
    return response


def no_content(status: int = 204) -> Response:
    response = Response(status=status, headers=_PRIVATE)
    del response.headers["Content-Type"]
    return response
