"""Ordinary programs that speak the line protocol."""

import json
import shlex
import sys
from importlib.resources import files
from textwrap import dedent

import pytest

from cardhockey.runners import program

ONE_GAME = ("--ruleset=classic", "-n1")
PATIENT = "--move-seconds=60"


@pytest.fixture
def bot(bot):
    return lambda command, *rest, **options: bot(command, "--no-sandbox", *rest, **options)


@pytest.fixture
def script(tmp_path):
    """`script(body)` is an executable shell script."""

    def script(body, first_line="#!/bin/sh\n"):
        path = tmp_path / "bots" / "mine"
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"{first_line}{dedent(body)}\n")
        path.chmod(0o755)
        return path

    return script


def test_each_seat_of_each_match_has_a_process_that_may_finish(bot, script, capfd, monkeypatch):
    monkeypatch.setenv("CARDHOCKEY_TOKEN", "secret")
    path = script("""
        while read -r turn; do printf '%s\\n' "$turn" >> $$.turns; echo 0; done
        echo "goodbye$CARDHOCKEY_TOKEN." >&2
    """)
    result = json.loads(bot("duel", path, "random", "-n2", "-j1", "--json", PATIENT))
    assert result["bots"][0]["faults"] == {}
    heard = [each.read_text().splitlines() for each in path.parent.glob("*.turns")]
    assert sorted(map(len, heard)) == [1, 39, 39, 39, 39]  # with the trial turn
    for lines in heard:
        assert len({json.loads(line)["view"]["turn"] for line in lines}) == 1
    assert capfd.readouterr().err.count("goodbye.") == 5


def test_a_command_is_split_as_a_shell_would(bot, tmp_path):
    (tmp_path / "my bot.py").write_text("import sys\nfor _ in sys.stdin: print(0, flush=True)")
    command = f"run:{shlex.quote(sys.executable)} -S 'my bot.py'"
    assert "all legal" in bot("check", command, *ONE_GAME, PATIENT)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("while read t; do echo thinking; echo 0; done", "It answered 'thinking'"),
        ("while read t; do printf '0\\ndone\\n'; done", "It wrote 'done' after its last answer"),
        ("while read t; do echo '{card: 1}'; done", "It answered '{card: 1}'"),
        ("while read t; do echo 99; done", "It answered '99'"),
        ("read t; echo 0", "exited with status 0"),
        ("exit 3", "did not answer a turn. Its process exited with status 3"),
        ("tr '\\0' x < /dev/zero", "not an answer"),
    ],
)
def test_a_program_that_breaks_the_protocol_is_told_how(bot, script, monkeypatch, body, said):
    monkeypatch.setattr(program, "_CHATTER_SECONDS", 0.002)
    assert said in bot("check", script(body), *ONE_GAME, PATIENT, status=1)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("sed s/.*/0/", "flush the answer"),
        ("while read t; do printf 0; done", "did not end the line"),
        ("sleep 600", "It was killed"),
    ],
)
def test_a_program_that_never_answers_is_given_up_at_once(bot, script, monkeypatch, body, said):
    monkeypatch.setattr(program, "START_SECONDS", 0.3)
    assert said in bot("duel", script(body), "random", "-j1", "--move-seconds=0.1", status=1)


def test_a_program_that_cannot_start_says_why(bot, script):
    assert "nowhere was not found" in bot("check", "run:nowhere bot.x", status=1)
    assert "There is no bot './nowhere'" in bot("check", "./nowhere", status=1)
    assert "no closing quotation" in bot("check", "run:node 'bot.js", status=1)
    assert "Put a command" in bot("check", "run: ", status=1)
    assert "Unix line end" in bot("check", script("", "#!/bin/sh\r\n"), status=1)
    assert "Build it as a .wasm" in bot("check", script(""), "--sandbox", status=1)
    (path := script("")).chmod(0o644)
    assert "not executable" in bot("check", path, status=1)
    for source in ("bot.c", "bot.rs"):
        starter = files("cardhockey.kit") / "starters" / source
        assert "Compile it" in bot("check", starter, status=1)
