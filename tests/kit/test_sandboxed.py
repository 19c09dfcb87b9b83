"""The sandbox as the commands use it, the package that it runs, and repeating a match."""

import json
import os
from io import BytesIO
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from cardhockey.cli import main
from cardhockey.cli.bot import options
from cardhockey.kit import KitError
from cardhockey.kit.uploads import left_behind, upload_of
from tests.runners import uploads

ONE_GAME = ("--ruleset=classic", "-n1")


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def test_a_folder_gives_the_same_zip_every_time_and_without_junk(tmp_path):
    files = {"bot.py": b"1", "data/é.json": b"2", "helper.py": b"3"}
    junk = [".env", ".git/HEAD", "env/pyvenv.cfg", "env/a.py", "data/__pycache__/a.pyc"]
    one = write(tmp_path / "one", files | dict.fromkeys(junk, b""))
    other = write(tmp_path / "other", dict(reversed(files.items())))
    os.utime(other / "bot.py", (10**9, 10**9))
    (other / "helper.py").chmod(0o700)
    assert upload_of(one) == upload_of(other)
    assert ZipFile(BytesIO(upload_of(one))).namelist() == list(files)


def test_a_folder_that_is_too_large_or_has_a_loop_is_refused(tmp_path):
    with (tmp_path / "model.bin").open("wb") as file:
        file.truncate(2**32)
    with pytest.raises(KitError, match=r"16 MB.*model\.bin"):
        upload_of(tmp_path)
    (tmp_path / "loop").symlink_to(tmp_path)
    with pytest.raises(KitError, match="link to a folder"):
        upload_of(tmp_path)


def test_what_a_single_file_would_leave_behind(tmp_path):
    source = b"import random, helper\ndef f():\n    from tools.x import y\n    open('w.json')"
    neighbours = ["helper.py", "tools/__init__.py", "w.json", "random.py", "other.py"]
    write(tmp_path, {"mine.py": source} | dict.fromkeys(neighbours, b""))
    assert left_behind(tmp_path / "mine.py") == ["helper.py", "tools/__init__.py", "w.json"]


def test_a_file_runs_alone_and_a_folder_or_a_zip_whole(bot, tmp_path, guest):
    folder = write(tmp_path / "mine", {"bot.py": uploads.bot(top="import aid"), "aid.py": b""})
    alone = bot("check", "mine/bot.py", "--sandbox", status=1)
    assert "bot.py uses aid.py, but a file is uploaded alone" in alone
    assert "did not load" in alone
    assert "of the budget), and 2" in bot("check", "mine/", "--sandbox", *ONE_GAME)
    (tmp_path / "mine.zip").write_bytes(upload_of(folder))
    assert " of 64 MB" in bot("check", "mine.zip", "--memory-mb=64", *ONE_GAME)


def test_outside_the_sandbox_a_folder_plays_the_same_file(bot, tmp_path):
    write(tmp_path, {"mine/rookie.py": uploads.bot(top="import click"), "mine/old/bot.py": b""})
    assert "made no faulty move" in bot("check", "mine", "--no-sandbox", *ONE_GAME)


def test_the_budget_is_kept_and_output_cannot_drive_the_terminal(bot, tmp_path, guest):
    write(tmp_path, {"mine.py": uploads.bot("print('\\x1b]0;hi\\a')\nwhile True: pass")})
    report = bot("check", "mine", "--sandbox", "--move-fuel=20,000,000", *ONE_GAME, status=1)
    assert "Too slow" in report
    assert "(100.00% of the budget)" in report
    assert "\ufffd]0;hi\ufffd\n" in report
    assert "\x1b" not in report


@pytest.mark.parametrize(
    ("flags", "status", "said"),
    [
        (["mine.py", "--no-sandbox", "--move-fuel=1e9"], 1, "needs --sandbox"),
        (["mine.py", "--sandbox", "--move-fuel=2,5e9"], 2, "such as 2.5e9"),
        (["mine.py", "--sandbox", "--in-process"], 1, "not both"),
        (["mine.py:Mine", "--sandbox"], 1, "holds one bot"),
        (["mine.py:Mine"], 1, "--no-sandbox"),
        (["run:touch ran"], 1, "--no-sandbox"),
        (["cut.zip"], 1, "cut.zip: The zip is damaged"),
    ],
)
def test_what_cannot_run_is_refused(bot, tmp_path, flags, status, said):
    write(tmp_path, {"mine.py": uploads.bot(), "cut.zip": b"PK\3\4"})
    assert said in bot("check", *flags, status=status)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("command", [["check", *ONE_GAME], ["duel", "-n2", "greedy"]], ids=str)
def test_by_default_a_bot_cannot_write_a_file(bot, tmp_path, guest, command):
    mark = f"try: open({str(tmp_path / 'ran')!r}, 'w')\nexcept OSError: pass"
    write(tmp_path, {"mine.py": uploads.bot(mark)})
    assert "fuel a move" in bot(*command, "mine.py")
    assert not (tmp_path / "ran").exists()
    bot(*command, "mine.py", "--no-sandbox")
    assert (tmp_path / "ran").exists()


@pytest.mark.parametrize("line", ["import click", "import ctypes", "from os import fork"])
@pytest.mark.parametrize("where", ["top", "move"])
def test_an_import_that_the_sandbox_lacks_names_the_flag(bot, tmp_path, guest, line, where):
    write(tmp_path, {"mine.py": uploads.bot(**{where: line})})
    assert "with --no-sandbox" in bot("check", "mine.py", *ONE_GAME, status=1)
    bot("check", "mine.py", *ONE_GAME, "--no-sandbox")


def test_where_there_is_no_sandbox_only_house_bots_run_unasked(bot, tmp_path, monkeypatch):
    monkeypatch.setenv("CARDHOCKEY_SANDBOX_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(options, "why_unavailable", lambda: "wasmtime cannot run here.")
    write(tmp_path, {"mine.py": uploads.bot(top="open('ran', 'w')")})
    said = bot("duel", "mine.py", "greedy", status=1)
    assert said.startswith("Error: wasmtime cannot run here.\nIf you trust the bot, --no-sandbox")
    assert not (tmp_path / "ran").exists()
    assert "2 matches" in bot("duel", "random", "greedy", "-n2")


def test_a_duel_builds_once_and_uses_the_same_fuel_in_any_number_of_jobs(bot, guest, monkeypatch):
    bot("new", "mine")
    duel = ["duel", "mine.py", "greedy", "-n4", "--seed=1", "--json", "--sandbox"]
    alone = json.loads(bot(*duel, "-j1"))
    monkeypatch.setattr(options, "is_built", lambda _: False)
    result = CliRunner().invoke(main, ["bot", *duel, "-j2"])
    assert result.stderr.count("Building the sandbox") == 1
    mine, house = (each["sandbox"] for each in json.loads(result.stdout)["bots"])
    assert 0 < mine["mean_fuel"] < mine["most_fuel"]
    assert (mine, house) == (alone["bots"][0]["sandbox"], None)


def test_repeat_finds_the_first_move_that_differs(bot, tmp_path, guest):
    bot("new", "mine")
    write(tmp_path, {"other.py": uploads.bot("assert view.period < 3")})
    bot("duel", "mine", "other", "-n2", "-j1", "--in-process", "--ruleset=pub", "--out=m.ndjson")
    assert "bot:mine or bot:other" in bot("repeat", "mine", "m.ndjson", "--in-process", status=1)
    for name in ("mine", "other"):  # the other's faults repeat too
        report = bot("repeat", name, "m.ndjson", "--sandbox", f"--entrant={name}")
        assert report.endswith(" moves in 2 matches.\n")
    report = bot("repeat", "greedy", "m.ndjson", "--entrant=bot:mine", status=1)
    assert "but here it is" in report
    assert "The moves differ in 2 of 2 matches" in report
    assert "No move there" in bot("repeat", "greedy", "m.ndjson", "--entrant=x", status=1)
