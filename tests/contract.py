"""Holds every reply that an in-process test gets to the OpenAPI description."""

import re
from collections import Counter
from functools import cache

from jsonschema import Draft202012Validator

from cardhockey.api.openapi import describe

_THOROUGH = 4  # replies of one kind whose body is validated: it costs more than serving one
_seen = Counter()


@cache
def description():
    document = describe()
    for schema in document["components"]["schemas"].values():
        if "properties" in schema and "oneOf" not in schema:
            schema.setdefault("additionalProperties", False)  # so that no field goes undocumented
    return document


def validate(schema, body):
    Draft202012Validator({**schema, "components": description()["components"]}).validate(body)


def check(method, route, response):
    operation = description()["paths"][re.sub(r"<(\w+)>", r"{\1}", route)].get(method.lower())
    if operation is None:  # HEAD and OPTIONS
        return
    status = response.status_code
    reply = operation["responses"].get(str(status))
    assert reply, f"{method} {route} answered {status}, which is not described: {response.text}"
    if status in (101, 204, 304):
        return
    content = reply["content"][response.mimetype]
    if not response.is_json:
        return
    body = response.json
    if status >= 400:
        assert body["code"] in content["examples"], f"{method} {route} gave {body}"
    about = body.get("match") or body
    kind = (method, route, status, *(str(about.get(key)) for key in ("ruleset", "status", "code")))
    _seen[kind] += 1
    if _seen[kind] <= _THOROUGH:
        validate(content["schema"], body)
