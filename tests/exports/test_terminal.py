"""No command lets anyone's text steer the terminal."""

import json
import re
from dataclasses import replace

import click
import pytest
from click.testing import CliRunner

from cardhockey import spreadsheets
from cardhockey.cli import main
from cardhockey.cli.commands import replays
from cardhockey.engine import replay_to_json
from tests.engine.games import random_steps, replay_of
from tests.processes import cardhockey, serve

HOSTILE = "a\x1b]0;title\x07\x1b[2J\x9b31m\x08\x7f\rz"
OBEYED = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def obeyed(output):
    return OBEYED.findall(output.decode().replace("\r\n", "\n"))


@pytest.mark.parametrize("command", [["export"], ["export", "--matches=-"], ["replay"], ["verify"]])
def test_a_replays_text_is_not_obeyed(command):
    seats = ("player:ada", "bot:greedy", "player:ada", "bot:greedy")
    replay = replay_of(random_steps("classic", {}, 0, seats=seats))
    file = json.dumps(replay_to_json(replace(replay, id=HOSTILE, names={"ada": HOSTILE})))
    result = CliRunner().invoke(main, [*command, "-"], input=file, color=True)
    assert result.exit_code == 0, result.output
    assert obeyed(result.stdout_bytes + result.stderr_bytes) == []


def test_a_spreadsheet_keeps_tabs_and_lines_and_no_other_control_character():
    line = spreadsheets.lines_of([["a\tb\r\nc", "\r=1\x1b"]])
    assert line.decode() == '"a\tb\r\nc","\'\ufffd=1\ufffd"\r\n'


def test_whatever_a_command_prints_is_spelled_out_and_json_stays_sound(monkeypatch):
    def careless(file):
        click.echo(json.dumps(HOSTILE, ensure_ascii=False))
        raise click.ClickException(HOSTILE)

    monkeypatch.setattr(replays.verify, "callback", careless)
    result = CliRunner().invoke(main, ["verify", "-"], color=True)
    assert obeyed(result.stdout_bytes + result.stderr_bytes) == []
    assert json.loads(result.stdout) == HOSTILE
    assert result.stderr.startswith("Error: a\\u001b]0;title")


@pytest.mark.slow
def test_a_tournaments_seed_is_not_obeyed(tmp_path):
    with serve(tmp_path, "--background-workers=1") as service:
        terms = "-egreedy", "-erandom", "-n2", f"--seed={HOSTILE}"
        done = cardhockey("tournament", "run", f"--url={service.url}", *terms)
    assert "Seed: a\\u001b]0;title" in done.stdout, done.stderr
    assert obeyed(done.stdout.encode()) == []
