"""`verify`, `replay` and the import read every kind of file that the project writes."""

import gzip
import json

import pytest
from click.testing import CliRunner

from cardhockey.cli import main, replay_files
from tests.processes import cardhockey
from tests.tournaments.playing import organise


def run(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), **options)


@pytest.fixture
def export(rig, me):
    cup = organise(me, ["bot:greedy", "bot:random"], matches_per_pairing=4)
    rig.work()
    return me.get(f"{cup}/replays.ndjson").encode()


def test_a_duels_file_is_read_unless_it_holds_decisions(tmp_path):
    duel = ["bot", "duel", "greedy", "random", "-n", 4, "-j", 1, "--out", tmp_path / "g.ndjson.gz"]
    run(*duel)
    assert run("verify", duel[-1]).stdout.startswith("Sound: all 4 matches.")
    assert run("replay", duel[-1]).stdout.count("Final score") == 4
    one = run("replay", duel[-1], "--line", 3).stdout
    assert (one.startswith("Line 3\n"), one.count("Final score")) == (True, 1)
    assert "Line 9 holds no match" in run("replay", duel[-1], "--line", 9).stderr
    run(*duel, "--rows", "decisions")
    assert "Use --rows replays" in run("verify", duel[-1]).stderr


@pytest.mark.parametrize(
    "saved",
    [
        bytes,
        gzip.compress,
        lambda data: data.replace(b"\n", b"\r\n\r\n"),
        lambda data: data.decode().encode("utf-16"),
        lambda data: data.rpartition(b'{"end"')[0],
    ],
)
def test_a_tournaments_download_verifies(export, saved):
    assert run("verify", "-", input=saved(export)).stdout == "Sound: all 4 matches.\n"


def test_a_file_may_be_longer_than_the_limit_on_one_replay(export, monkeypatch):
    monkeypatch.setattr(replay_files, "MAX_BYTES", len(export) // 3)
    assert run("verify", "-", input=gzip.compress(export * 2)).stdout == "Sound: all 8 matches.\n"
    monkeypatch.setattr(replay_files, "MAX_BYTES", len(export) // 5)
    assert "which no replay is" in run("verify", "-", input=export).stderr


def test_a_fault_in_a_file_of_many_is_named_with_its_line(export):
    def error(data):
        result = run("verify", "-", input=data)
        assert (result.exit_code, result.stdout) == (1, "")
        return result.stderr

    lines = export.splitlines(keepends=True)
    forged = lines[2].replace(b'"call":"goal"', b'"call":null', 1)
    assert "Line 3: Event" in error(b"".join([*lines[:2], forged, *lines[3:]]))
    assert "Line 4: It ends 4 matches, but 3 are here" in error(b"".join(lines[1:]))
    assert "Line 2: The JSON stops short" in error(lines[0] + lines[1][:300])
    assert "cut off" in error(gzip.compress(export)[:-500])
    assert "holds no match" in error(b'{"end": true, "count": 0}\n')


def test_matches_that_retention_removed_are_passed_over(export):
    first, *rest = export.splitlines(keepends=True)
    bare = json.dumps({"number": 1, "match": json.loads(first)["match"]}).encode() + b"\n"
    result = run("verify", "-", input=b"".join([bare, *rest]))
    assert (result.stdout, "Passed over 1 " in result.stderr) == ("Sound: all 3 matches.\n", True)


def test_an_import_takes_gzip_within_the_limit_and_one_match(rig, me, export):
    one = export.splitlines()[0]
    assert me.post("/v1/replays", gzip.compress(one), expect=201)["imported"]
    for many in (export, gzip.compress(export)):
        assert "many matches" in me.post("/v1/replays", many, expect=422)["detail"]
    for padding in (b" ", b'\n{"end": true, "count": 1}' + (b" " * 99 + b"\n") * 30_000):
        bomb = gzip.compress(one + padding.ljust(3 * rig.config.max_replay_bytes))
        assert "2,097,152 bytes" in me.post("/v1/replays", bomb, expect="too_large")["detail"]
    me.post("/v1/replays", gzip.compress(one)[:-20], expect="unreadable")


def test_a_console_that_lacks_a_letter_gets_its_escape(rig, tmp_path):
    player, narrow = rig.register("Łukasz é🏒"), {"PYTHONIOENCODING": "cp1252"}
    player.resign(match := player.create())
    (tmp_path / "match.json").write_text(json.dumps(player.get(f"{match}/replay")))
    told = CliRunner(charset="cp1252").invoke(main, ["replay", str(tmp_path / "match.json")])
    assert "\\u0141ukasz é\\ud83c\\udfd2 (0) resigns" in told.stdout

    made = cardhockey("admin", "add-player", "Łukasz 🏒", "--data-dir", tmp_path, env=narrow)
    assert json.loads(made.stdout)["name"] == "Łukasz 🏒"
