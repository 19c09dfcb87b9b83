"""What import-linter cannot see: a route that reaches the store through the `Service`."""

import ast
from pathlib import Path

from cardhockey import api

ALLOWED = {"config", "now"}


def parts_used(source):
    return {
        node.attr
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Attribute) and ast.unparse(node.value).endswith("service")
    }


def test_the_api_only_hands_the_service_to_use_cases():
    for file in Path(api.__file__).parent.rglob("*.py"):
        assert parts_used(file.read_text(encoding="utf-8")) <= ALLOWED, file.name


def test_a_reach_into_the_store_would_be_seen():
    assert parts_used("call.service.matches.get(service.db)") == {"matches", "db"}
