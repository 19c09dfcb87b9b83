"""The OpenAPI description, made from the routes and their schemas."""

import inspect
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from http import HTTPStatus
from importlib.resources import files
from typing import Any

import orjson
import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow import Schema, fields

from cardhockey import __version__, refusals
from cardhockey.accounts.routes import oauth
from cardhockey.accounts.rules.tokens import APP_SCOPES, MEANINGS
from cardhockey.api import variants
from cardhockey.api.examples import examples
from cardhockey.api.json_schema import Schemas, one_of, reference
from cardhockey.api.routes import MODULES, ROUTES
from cardhockey.api.socket.messages import ClientMessage
from cardhockey.engine.documents import Unreadable
from cardhockey.engine.plain import Json
from cardhockey.engine.refusals import Invalid, Refusal
from cardhockey.http import problems
from cardhockey.http.calls import MAY_BE_EMPTY
from cardhockey.http.encoding import as_json
from cardhockey.http.problems import Problem
from cardhockey.http.routing import Reply, Route, Upload
from cardhockey.http.schemas import OneOf

TAGS = (
    "Play",
    "Players",
    "Lobby",
    "Replays",
    "History",
    "Tournaments",
    "Ladders",
    "Submissions",
    "Service",
)

# Generated clients get these types too, whether or not a route's body is one.
_ALSO_DESCRIBED = (variants.BOARD, variants.LEGAL_MOVE, ClientMessage, variants.SERVER_MESSAGE)

_PARAMETER = re.compile(r"<(\w+)>")
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}
_KEY = (
    "Any text that is new for each request, such as a UUID. For 24 hours, the same request with"
    " the same key gets the first answer and changes nothing."
)
# The HTTP server gives these before any route is chosen.
_OVERSIZED = {
    "414": ("UrlTooLong", "`too_large`: the URL is past its limit."),
    "431": ("HeadersTooLarge", "`too_large`: the headers are past their limit."),
}
_OAUTH = {
    "type": "oauth2",
    "description": "For any app, with no registration. It must use PKCE with `S256`.",
    "flows": {
        "authorizationCode": {
            "authorizationUrl": oauth.AUTHORIZE[1:],
            "tokenUrl": oauth.TOKEN[1:],
            "scopes": {scope: MEANINGS[scope] for scope in APP_SCOPES},
        }
    },
}
_HEADER_FORMS: dict[str, Json] = {
    "Idempotency-Key": {"maxLength": 255, "pattern": '^[ "]*[!#-~][ -~]*$'},
}


@cache
def document() -> Json:
    # Through JSON, so that no two parts are one object and YAML writes no anchors.
    return dict(orjson.loads(orjson.dumps(describe())))


@cache
def as_yaml() -> str:
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    return yaml.dump(
        document(), Dumper=dumper, sort_keys=False, allow_unicode=True, width=1_000_000
    )


def _place_of(route: Route) -> int:
    """Those that a subject takes from `contests` come first."""
    names = [module.__name__ for module in MODULES]
    return names.index(route.handler.__module__) if route.handler.__module__ in names else -1


def describe() -> Json:
    writer = _Writer()
    for route in sorted(ROUTES, key=lambda each: (TAGS.index(each.tag), _place_of(each))):
        path = _PARAMETER.sub(r"{\1}", route.path)
        writer.spec.path(path, operations={route.method.lower(): writer.operation(route)})
    return writer.finish()


def refusals_of(route: Route) -> Iterator[type[Refusal]]:
    """Every way in which a route can say no."""
    yield from route.refuses
    if route.auth != "none":
        yield from (refusals.Unauthorized, Invalid, refusals.RateLimited, refusals.Unavailable)
        yield refusals.AccountSuspended
    if route.scopes:
        yield refusals.InsufficientScope
    if "<" in route.path:
        yield refusals.NotFound
    if "<match_id>" in route.path:
        yield refusals.MatchExpired
    if route.body:
        yield from (Unreadable, refusals.TooLarge)
    if isinstance(route.body, Upload):
        yield refusals.LimitReached
    if route.resendable:
        yield refusals.KeyReused


def _security(route: Route) -> list[Json]:
    """Any one of these will do."""
    if route.auth == "none":
        return []
    ways: list[Json] = [{"token": [scope]} for scope in route.scopes] or [{"token": []}]
    ways += [{"app": [scope]} for scope in route.scopes if scope in APP_SCOPES]
    return [{}, *ways] if route.auth == "optional" else ways


class _Writer:
    def __init__(self) -> None:
        self._plugin = MarshmallowPlugin(schema_name_resolver=self._name)
        self._schemas: dict[str, type[Schema]] = {}
        self._annotated = Schemas(variants.FORMS)
        self._examples = examples()
        self._refusals: dict[str, Json] = {}
        introduction = (files("cardhockey.api") / "docs_page/introduction.md").read_text("utf-8")
        self.spec = APISpec(
            "Card Hockey",
            __version__,
            "3.1.0",
            [self._plugin],
            info={"description": introduction},
            tags=[{"name": tag} for tag in TAGS],
        )
        converter: Any = self._plugin.converter
        self._converter = converter
        self._converter.add_attribute_function(lambda _, field, ret: self._named(field))
        self.spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
        self.spec.components.security_scheme("app", _OAUTH)
        for name, description in _OVERSIZED.values():
            content = {problems.MEDIA_TYPE: {"schema": self._reference(Problem)}}
            self.spec.components.response(name, {"description": description, "content": content})

    def finish(self) -> Json:
        for shape in _ALSO_DESCRIBED:
            self._reference(shape)
        document = self.spec.to_dict()
        requests, replies = document["components"]["schemas"], self._annotated.named
        if twice := requests.keys() & replies.keys():
            raise ValueError(f"two schemas are called {min(twice)}")
        document["components"]["schemas"] = dict(sorted((requests | replies).items()))
        for name, schema in document["components"]["schemas"].items():
            if name in self._schemas and self._schemas[name].__doc__:
                schema["description"] = inspect.cleandoc(self._schemas[name].__doc__ or "")
            if name in self._examples:
                schema["examples"] = [self._examples[name]]
            for each in schema.get("properties", {}).values():
                _word_default(each)
        document["components"]["examples"] = dict(sorted(self._refusals.items()))
        return document

    def operation(self, route: Route) -> Json:
        summary, _, description = inspect.cleandoc(route.handler.__doc__ or "").partition("\n\n")
        operation: Json = {
            "operationId": route.handler.__name__,
            "tags": [route.tag],
            "summary": summary.rstrip("."),
            "description": description.replace("\n", " ") or summary,
            "security": _security(route),
            "parameters": list(self._parameters(route)),
        }
        if route.body:
            operation["requestBody"] = self._body(route)
        oversized = {status: name for status, (name, _) in _OVERSIZED.items()}
        return operation | {"responses": self._replies(route) | self._problems(route) | oversized}

    def _parameters(self, route: Route) -> Iterator[Json]:
        for name in _PARAMETER.findall(route.path):
            yield {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        for each in self._converter.schema2parameters(route.query(), location="query"):
            yield each | ({"allowEmptyValue": True} if each["name"] in MAY_BE_EMPTY else {})
        headers = dict(route.headers)
        if route.resendable:
            headers["Idempotency-Key"] = _KEY
        if route.etag:
            headers["If-None-Match"] = "An ETag that you hold. If it is current, the answer is 304."
        for name, description in headers.items():
            yield {
                "name": name,
                "in": "header",
                "description": description,
                "schema": {"type": "string", **_HEADER_FORMS.get(name, {})},
            }

    def _body(self, route: Route) -> Json:
        body = route.body
        media_type, shape = body[:2] if isinstance(body, Upload) else ("application/json", body)
        content = self._content(shape)
        if route.example is not None:
            content["example"] = route.example
        optional = isinstance(body, type) and not any(f.required for f in body().fields.values())
        return {"required": not optional, "content": {media_type: content}}

    def _replies(self, route: Route) -> Json:
        replies: Json = {}
        for status, reply in route.replies.items():
            if not isinstance(reply, Reply):
                reply = Reply(HTTPStatus(status).phrase, {"application/json": reply})
            replies[str(status)] = {"description": reply.description}
            if reply.content:
                content = {kind: self._content(shape) for kind, shape in reply.content.items()}
                replies[str(status)]["content"] = content
        first = next(iter(replies.values()))
        if route.creates:
            first["headers"] = {"Location": {"schema": {"type": "string"}}}
            first["links"] = _links(route.creates)
        if route.etag:
            first["headers"] = {"ETag": {"schema": {"type": "string"}}}
            replies["304"] = {"description": "It is unchanged."}
        return replies

    def _problems(self, route: Route) -> Json:
        by_status: dict[int, dict[str, Json]] = {}
        for kind in refusals_of(route):
            status, meaning = problems.status_of(kind), inspect.getdoc(kind) or ""
            problem = problems.problem(status, kind.code, meaning)
            value = as_json(replace(problem, request_id="9f2c41d07a6be853"))
            self._refusals.setdefault(kind.code, {"summary": kind.code, "value": value})
            by_status.setdefault(status, {})[kind.code] = {
                "$ref": f"#/components/examples/{kind.code}"
            }
        return {
            str(status): {
                "description": ", ".join(f"`{code}`" for code in codes),
                **({"headers": _RETRY_AFTER} if status in (429, 503) else {}),
                "content": {
                    problems.MEDIA_TYPE: {"schema": self._reference(Problem), "examples": codes}
                },
            }
            for status, codes in sorted(by_status.items())
        }

    def _content(self, shape: Any) -> Json:
        return {"schema": self._reference(shape) if shape else {"type": "string"}}

    def _reference(self, shape: Any) -> Json:
        """A request has a marshmallow schema, and a reply has a type."""
        if isinstance(shape, OneOf):
            if shape.name not in self.spec.components.schemas:
                options = {tag: self._reference(type(each)) for tag, each in shape.options.items()}
                self.spec.components.schema(shape.name, one_of(shape.tag, options))
            return reference(shape.name)
        if isinstance(shape, type) and issubclass(shape, Schema):
            self._converter.resolve_nested_schema(shape)
            return reference(shape.__name__)
        return self._annotated.walk(shape)

    def _named(self, field: fields.Field[Any]) -> Json:
        """The reference for a field whose schema marshmallow does not know."""
        return self._reference(field.metadata["one_of"]) if "one_of" in field.metadata else {}

    def _name(self, schema: Any) -> str:
        kind = schema if isinstance(schema, type) else type(schema)
        if self._schemas.setdefault(kind.__name__, kind) is not kind:
            raise ValueError(f"two schemas are called {kind.__name__}")
        return str(kind.__name__)


def _word_default(field: Json) -> None:
    """Give a default in words, as openapi-typescript makes a field with a `default` required."""
    if (default := field.pop("default", None)) is not None:
        said = f"The default is `{orjson.dumps(default).decode()}`."
        field["description"] = f"{field.get('description', '')} {said}".strip()


def _links(created: str) -> Json:
    """From a reply that makes something, to each route that acts on it."""
    parameter = _PARAMETER.findall(created)[0]
    names = sorted(route.handler.__name__ for route in ROUTES if route.path.startswith(created))
    return {
        name: {"operationId": name, "parameters": {parameter: "$response.body#/id"}}
        for name in names
    }
