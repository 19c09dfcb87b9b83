"""Holds every reply that an in-process test gets to the OpenAPI description."""

import json
import re
from functools import cache

from jsonschema_rs import Draft202012Validator

from cardhockey.api.openapi import describe


@cache
def description():
    document = describe()
    for schema in document["components"]["schemas"].values():
        if "properties" in schema and "oneOf" not in schema:
            schema.setdefault("additionalProperties", False)  # so that no field goes undocumented
    return document


@cache
def _validator(schema_text):
    schemas = description()["components"]["schemas"]
    whole = {**json.loads(schema_text), "components": {"schemas": schemas}}
    return Draft202012Validator(whole, validate_formats=True)


def validate(schema, body):
    _validator(json.dumps(schema)).validate(body)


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
    validate(content["schema"], body)
