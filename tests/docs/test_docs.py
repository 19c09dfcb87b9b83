"""The docs' examples run, and their tables are complete."""

import doctest
import json
import os
import re
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

from cardhockey import engine
from cardhockey.api import routes
from cardhockey.api.openapi import refusals_of
from cardhockey.api.problems import status_of
from cardhockey.api.routing import ROUTES
from cardhockey.config import Config
from cardhockey.engine import plain
from cardhockey.engine.forms import EVENT_TYPES
from tests.engine.games import random_steps, replay_of
from tests.needs import need_program
from tests.processes import cardhockey, environment, serve

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("embedded", [False, True], ids=["installed store", "embedded store"])
def test_the_readme_plays_a_match_with_curl(tmp_path, embedded):
    need_program("curl")
    script = "".join(blocks(page("README.md").partition("## A match with curl")[2], "sh")[:2])
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    with serve(tmp_path, embedded=embedded) as service:
        output = subprocess.check_output(
            ["sh", "-ec", script.replace("http://127.0.0.1:8000", service.url)],
            cwd=tmp_path,
            env=environment({"PATH": path, "NO_PROXY": "*", "no_proxy": "*"}),
            text=True,
        )
        last = json.loads(re.search("^data: (.*)", output, re.MULTILINE)[1])
        assert last["type"] == "match_finished"
        assert "Sound: 167 events" in output
        assert (
            "Final score: CA {home}, US {away}.".format(**last["score"]) in output.splitlines()[-1]
        )

        match_id = json.loads((tmp_path / "match.json").read_text())["id"]
        for address in (f"/v1/matches/{match_id}", f"/#/replay/{match_id}?at=9"):
            assert "Sound" in cardhockey("verify", service.url + address).stdout
        assert (
            "404: No match has that id"
            in cardhockey("replay", f"{service.url}/v1/matches/x").stderr
        )
        rebuilt = cardhockey("rebuild", "--data-dir", tmp_path / "data")
        assert (rebuilt.stdout.endswith("from 1 match.\n"), "100%" in rebuilt.stderr) == (
            True,
            True,
        )


def test_the_library_examples_run():
    for result in (
        doctest.testfile(str(ROOT / "docs/library.md"), module_relative=False),
        doctest.testmod(engine),
    ):
        assert result.attempted
        assert not result.failed


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
def test_a_deal_can_be_checked_without_the_package(tmp_path, ruleset):
    [script] = blocks(page("docs/replays.md"), "python")
    replay = engine.replay_to_json(replay_of(random_steps(ruleset, {}, 0)))

    def passes():
        (tmp_path / "match.json").write_text(json.dumps(replay))
        return (
            subprocess.run(
                [sys.executable, "-IS", "-c", script], cwd=tmp_path, capture_output=True
            ).returncode
            == 0
        )

    assert passes()
    next(event for event in reversed(replay["events"]) if "hands" in event)["hands"].reverse()
    assert not passes()


def test_the_api_page_has_every_route_event_and_error():
    routes.modules()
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
