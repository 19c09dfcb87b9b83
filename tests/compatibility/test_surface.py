"""Every name, command, flag, variable and route that the first release showed is still there."""

import json
import re
from collections import Counter

import pytest

from cardhockey.config import Config
from cardhockey.engine import read_replay
from tests.compatibility import surface
from tests.engine.games import FIXTURES

LINES = (FIXTURES / "first-release" / "surface.ndjson").read_text(encoding="utf-8").splitlines()


def released(part):
    return {name: details for kind, name, details in map(json.loads, LINES) if kind == part}


def accepts(new, old):
    """Whether each call that fitted the old parameters fits the new ones, and means the same."""

    def positional(parameters):
        starred = (place for place, each in enumerate(parameters) if each[0] == "*")
        return [each.partition("=")[0] for each in parameters[: next(starred, None)]]

    def required(parameters):
        return Counter(each for each in parameters if "=" not in each and each[0] != "*")

    def unnamed(parameter):
        return re.sub(r"^\w+", "_", parameter)

    # `_` stands for any name, in a place where the docs showed none.
    hidden = {place for place, name in enumerate(positional(old)) if name == "_"}
    new = [unnamed(each) if place in hidden else each for place, each in enumerate(new)]
    new = [re.sub(r"(?<=\*)\w+", "_", each) for each in new]
    names = {each.partition("=")[0] for each in new}
    return (
        positional(new)[: len(positional(old))] == positional(old)
        and all(each in new or each in names for each in old if each != "*")
        and required(new) <= required(old)
    )


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        ("a b=1 * c=2", True),
        ("a=0 b=1 c=2 d=3", True),
        ("b=1 a=0 * c=2", False),
        ("a * b=1 c=2", False),
        ("a b=5 * c=2", False),
        ("a b * c=2", False),
        ("a b=1", False),
        ("a b=1 * c=2 d", False),
    ],
)
def test_which_changes_to_a_signature_are_allowed(new, fits):
    assert accepts(new.split(), ["a", "b=1", "*", "c=2"]) == fits


@pytest.mark.parametrize(
    ("new", "fits"), [("x y=1 **z", True), ("x y **z", False), ("x * y=1 **z", False)]
)
def test_a_parameter_that_the_docs_did_not_name_may_be_renamed(new, fits):
    assert accepts(new.split(), ["_", "_=1", "**_"]) == fits


def test_every_public_name_is_where_it_was_and_takes_the_same_arguments():
    then, now = released("library"), surface.library()
    assert sorted(then.keys() - now.keys()) == []
    changed = {
        name: (old, now[name])
        for name, old in then.items()
        if old is not None and (now[name] is None or not accepts(now[name], old))
    }
    assert changed == {}


@pytest.mark.parametrize("game", ["classic", "pub", "branch"])
def test_an_event_has_the_fields_of_its_json_form_as_attributes(game):
    data = (FIXTURES / "format-1" / f"{game}.json").read_bytes()
    for entry, row in zip(read_replay(data).entries, json.loads(data)["events"], strict=True):
        assert row.keys() - {"version", "at"} <= set(dir(entry.event))


@pytest.mark.parametrize("part", ["commands", "routes"])
def test_nothing_has_gone_from(part):
    then, now = released(part), getattr(surface, part)()
    assert sorted(then.keys() - now.keys()) == []
    gone = [(name, each) for name in then for each in then[name] if not _offers(now[name], each)]
    assert gone == []


def test_the_fields_of_every_schema_still_stand_together_under_some_name():
    now = [set(fields) for fields in surface.schemas().values()]
    then = released("schemas")
    assert [name for name in then if not any(set(then[name]) <= each for each in now)] == []


def _offers(details, detail):
    return detail in details or f"[{detail}]" in details  # an argument may become optional


def test_every_variable_still_sets_something():
    ignored = [
        name
        for name in released("variables")
        if Config.from_env({name: "0"}) == Config.from_env({name: "1"})
    ]
    assert ignored == []
