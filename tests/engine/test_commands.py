"""`cardhockey verify` and `cardhockey replay`."""

import json
import re

import pytest
from click.testing import CliRunner

from cardhockey.cli import main
from tests.engine.games import FIXTURES

FOLDER = FIXTURES / "format-1"


def run(*arguments, **options):
    return CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False, **options)


def test_verify_says_what_it_checked():
    result = run("verify", "-", input=(FOLDER / "branch.json").read_bytes())
    commitment = json.loads((FOLDER / "branch.json").read_bytes())["events"][0]["commitment"]
    assert result.exit_code == 0
    for said in ("Sound", commitment, "scripted"):
        assert said in result.output


@pytest.mark.parametrize("command", ["verify", "replay"])
@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda text: text[:900], "stops short at line"),
        (
            lambda text: text.replace('"leader": 3', '"leader": 1'),
            "(period_started) is wrong: its leader is 1",
        ),
        (None, "Cannot read"),
    ],
)
def test_a_bad_file_gets_one_line_and_status_1(tmp_path, command, spoil, said):
    file = tmp_path / "match.json"
    if spoil:
        file.write_text(spoil((FOLDER / "classic.json").read_text("utf-8")), "utf-8")
    result = run(command, file)
    assert (result.exit_code, len(result.output.splitlines())) == (1, 1)
    assert said in result.output


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        (
            "classic",
            [
                "FI (home): Home Ice (0) and counter (2)",
                "Period 2: counter (3) leads",
                ": GOAL! FI",
                "[timeout]",
                "is back",
            ],
        ),
        (
            "pub",
            [
                "deals",
                ": pass",
                "Drink 1: ",
                "Home Ice (1) touches the ice!",
                "has left the ice dirty",
                "Final score",
            ],
        ),
        ("branch", ["Play branches here", "Trois-Rivières (0) resigns"]),
        ("cancelled", ["abandoned (cancelled)"]),
    ],
)
def test_the_play_by_play_tells_what_happened(name, phrases):
    output = run("replay", FOLDER / f"{name}.json", "--no-luck").output
    assert [phrase for phrase in phrases if phrase not in output] == []
    assert " holds " not in output


def test_the_play_by_play_can_show_hands_and_mistakes():
    output = run("replay", FOLDER / "branch.json", "--hands", "--analysis").output
    assert (output.count(" holds "), output.count("expected goals")) == (4, 4)
    assert "was better by" in output


def test_the_play_by_play_says_how_much_was_luck_from_either_side():
    *_, said, result = run("replay", FOLDER / "classic.json").output.splitlines()
    assert re.match(r"Home (won|lost) by \d+: the seating cost 3\.2, the deal ", said)
    assert result.startswith("Final score")
    assert "Your side was" in run("replay", FOLDER / "branch.json", "--side", "Away").output
    assert "its play" not in run("replay", FOLDER / "branch.json", "--no-luck").output


def test_a_name_cannot_drive_the_terminal():
    text = (FOLDER / "classic.json").read_text("utf-8").replace("Home Ice", r"\u001b]0;{x}\u0007")
    output = run("replay", "-", "--no-luck", input=text, color=True).output
    assert "\x1b" not in output
    assert "]0;{x}" in output


@pytest.mark.parametrize("command", [["verify"], ["bot", "check"]], ids=" ".join)
def test_a_path_that_misses_the_slash_after_its_tilde_gets_one_line(command):
    result = run(*command, "~no-such-user.py")
    assert (result.exit_code, len(result.output.splitlines())) == (1, 1)
