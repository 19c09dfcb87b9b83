"""The docs' tables are complete, and their links lead somewhere."""

import re
from dataclasses import fields

import click
import pytest

from cardhockey.api import routes
from cardhockey.api.openapi import refusals_of
from cardhockey.cli import main
from cardhockey.config import Config
from cardhockey.engine import plain
from cardhockey.engine.rulesets import EVENT_TYPES
from cardhockey.http.problems import status_of
from cardhockey.http.routing import ROUTES
from cardhockey.tournaments.rules import events as tournament_events
from tests.docs.examples import PAGES, ROOT


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_api_page_has_every_route_event_and_error():
    assert routes.MODULES
    text = page("docs/api.md")
    for route in ROUTES:
        assert f"`{route.method} {re.sub('<.*?>', 'ID', route.path)}`" in text
        for kind in refusals_of(route):
            assert re.search(rf"\| {status_of(kind)} \| `{kind.code}`", text), kind.code
    for name, kind in EVENT_TYPES.items():
        row = re.search(rf"^\| `{name}` .*", text, re.MULTILINE)[0]
        assert [field for field in plain.fields_of(kind) if f"`{field}`" not in row] == []


def test_every_setting_is_documented_and_each_limit_with_its_default():
    limits, running = page("docs/limits.md"), page("docs/running.md")
    for setting in fields(Config):
        name, flag = setting.name.upper(), f"--{setting.name.replace('_', '-')}"
        if row := re.search(rf"^\| `{name}` \| ([\d,.]+) ", limits, re.MULTILINE):
            assert float(row[1].replace(",", "")) == setting.default, name
        else:
            assert f"CARDHOCKEY_{name}" in limits + running or flag in running, name


def test_the_tournaments_page_has_every_event():
    text = page("docs/tournaments.md")
    kinds = {kind.type for kind in tournament_events.Event.__subclasses__()}
    kinds.remove(tournament_events.TournamentDeleted.type)  # nobody can read it
    assert sorted(kind for kind in kinds if f"`{kind}`" not in text) == []


@pytest.mark.parametrize(
    ("group", "name"),
    [("tournament", "tournaments"), ("ladder", "ladders"), ("admin", "operations")],
)
def test_every_command_of_a_group_is_on_its_page(group, name):
    text = page(f"docs/{name}.md")
    commands = main.get_command(click.Context(main), group).commands
    assert [c for c in commands if not re.search(rf"`(cardhockey {group} )?{c}[ `]", text)] == []


def test_the_architecture_page_has_every_package():
    rows = re.findall(r"^\| `.*?\|", page("docs/architecture.md"), re.MULTILINE)
    packages = {file.parent.name for file in ROOT.glob("service/cardhockey/*/__init__.py")}
    assert packages - set(re.findall(r"\w+", " ".join(rows))) == set()


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.name)
def test_every_link_leads_somewhere(file):
    for target, heading in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", file.read_text(encoding="utf-8")
    ):
        linked = file.parent / target if target else file
        assert linked.exists(), target
        if heading:
            titles = re.findall("^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
