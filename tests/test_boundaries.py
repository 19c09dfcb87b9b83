"""What import-linter cannot see: who reaches which store through the `Service`, and cycles."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import cardhockey

PACKAGE = Path(cardhockey.__file__).parent
FOR_ROUTES = {"config", "now"}
FOR_ANYONE = FOR_ROUTES | {"db", "due", "hub", "reactions", "give_way"}
OWNED = {
    "accounts": {"players", "presence", "feeds"},
    "submissions": {"submissions", "uploads"},
    "matches": {"matches", "results", "bot_logs", "bots"},
    "contests": {"records", "costs"},
    "tournaments": {"tournaments", "tables"},
    "ladders": {"ladders"},
}


def parts_used(source):
    return {
        node.attr
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Attribute) and ast.unparse(node.value).endswith("service")
    }


def sources(*patterns):
    found = {file: file.read_text("utf-8") for each in patterns for file in PACKAGE.glob(each)}
    assert found
    return found.items()


def test_routes_only_hand_the_service_to_use_cases():
    for file, source in sources("api/**/*.py", "*/routes/*.py", "*/routes.py"):
        assert parts_used(source) <= FOR_ROUTES, file


def test_a_subject_uses_only_its_own_stores_and_those_before_it():
    allowed = set(FOR_ANYONE)
    for subject, owned in OWNED.items():
        allowed |= owned
        for file, source in sources(f"{subject}/**/*.py"):
            assert parts_used(source) <= allowed, file


def test_a_reach_into_a_store_would_be_seen():
    assert parts_used("call.service.matches.get(service.db)") == {"matches", "db"}


def test_no_modules_import_each_other_in_a_circle():
    def name_of(file):
        return ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        )

    trees = {name_of(file): ast.parse(source) for file, source in sources("**/*.py")}
    imports = {
        name: {
            inner if (inner := f"{node.module}.{each.name}") in trees else node.module
            for node in ast.walk(tree)
            if isinstance(node, ast.ImportFrom)
            for each in node.names
        }
        for name, tree in trees.items()
    }
    TopologicalSorter(imports).prepare()
    imports["cardhockey.engine.cards"].add("cardhockey.service")
    with pytest.raises(CycleError):
        TopologicalSorter(imports).prepare()
