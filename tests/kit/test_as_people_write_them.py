"""Bots that work as scripts in their own folder, run from another in each way that there is."""

import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from cardhockey.bots.base import BotFault
from cardhockey.bots.turns import ask
from cardhockey.engine import legal_moves
from cardhockey.kit.loading import load_bot
from cardhockey.runners import child
from cardhockey.runners.base import Limits
from cardhockey.runners.registry import Registry
from cardhockey.runners.sources import source_at
from tests.kit.samples import FIRST_MOVE, HOLD_LOCK, all_have_ended, logged, position, write_bot
from tests.processes import CARDHOCKEY

SAMPLES = Path(__file__).parents[1] / "fixtures" / "bots"
PATIENT = Limits(60)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = shutil.copytree(SAMPLES, tmp_path_factory.mktemp("written") / "bots")
    subprocess.run([sys.executable, "bot.py"], cwd=folder / "pickled_model", check=True)
    return folder


def plays(bot):
    match = position()
    return ask(bot, match, 2, lambda *fault: pytest.fail(str(fault[2]))) == legal_moves(match, 2)[0]


def command(*arguments):
    return subprocess.run(
        [*CARDHOCKEY, "bot", *map(str, arguments)], capture_output=True, text=True
    )


@pytest.mark.parametrize(
    "name", ["data_file", "pickled_model", "spawn_pool", "helper_named_statistics"]
)
def test_it_plays_in_a_child_process_as_hosted_bots_and_the_kits_do(folder, name):
    with closing(Registry(str(folder), PATIENT.move_seconds)) as registry:
        assert plays(registry.seat(name, "m", 2))


def test_they_play_in_process_even_side_by_side(folder):
    names = ("spawn_pool", "pickled_model", "--partner", "helper_named_statistics")
    bots = [name if name.startswith("-") else folder / name for name in names]
    done = command("duel", *bots, "-n2", "-j1", "--in-process")
    assert done.returncode == 0, done.stderr
    assert "2 matches of classic" in done.stdout
    assert "faults" not in done.stdout
    assert done.stderr == ""


@pytest.mark.parametrize("flags", [["--no-sandbox"], ["--in-process"]])
def test_a_missing_package_is_shown_with_its_traceback(bot, folder, flags):
    report = bot("check", folder / "never_loads.py", *flags, status=1)
    assert 'never_loads.py", line 2' in report
    assert "No module named 'not_installed_anywhere'" in report


@pytest.mark.parametrize(
    ("name", "helper", "on_load", "choose"),
    [
        ("bot", "random", "from random import pick", FIRST_MOVE),
        ("mine", "statistics", "import statistics", "return statistics.pick(view)"),
    ],
)
def test_a_helper_that_loses_to_another_module_is_named(tmp_path, name, helper, on_load, choose):
    (tmp_path / f"{helper}.py").write_text("def pick(view): return view.legal_moves[0]")
    source, faults = source_at(write_bot(tmp_path, name, choose, on_load=on_load)), []
    try:
        with closing(load_bot(source, PATIENT)) as running:
            ask(running.seat("m"), position(), 2, lambda *fault: faults.append(fault[2]))
    except BotFault as fault:
        faults.append(fault)
    assert f"{helper}.py clashes with another module called {helper}. Rename" in faults[0].detail


def test_a_bot_may_have_the_name_of_a_module_that_it_imports(tmp_path):
    path = write_bot(tmp_path, "statistics", on_load="from statistics import mean")
    with closing(load_bot(source_at(path), PATIENT)) as running:
        assert plays(running.seat("m"))


def test_a_path_from_the_folder_that_the_command_is_run_in_still_loads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = write_bot(tmp_path / "bots", on_load="log(open('bots/weights').read())")
    (tmp_path / "bots" / "weights").write_text("heavy")
    load_bot(source_at(path), PATIENT).close()
    assert logged(tmp_path / "bots") == ["heavy"]


TIDY = """
import atexit
DIARY = open(f"diary-{os.getpid()}", "w")
atexit.register(log, "tidied")
"""


@pytest.mark.parametrize(
    "arguments",
    [
        ("check", "BOT", "-n1", "--ruleset=classic"),
        ("duel", "BOT", "random", "-n2"),
        ("duel", "BOT", "random", "-n4", "-j2"),
        ("duel", "BOT", "random", "-n4", "-j2", "--in-process"),
    ],
    ids=" ".join,
)
def test_a_bot_exits_cleanly_at_the_end(bot, tmp_path, arguments):
    choose = f"DIARY.write('.'); {FIRST_MOVE}"
    path = write_bot(tmp_path / "tidy", "bot", choose, on_load=TIDY)
    bot(
        *(path if each == "BOT" else each for each in arguments),
        "--no-sandbox",
        "--move-seconds=60",
    )
    diaries = [each.read_text() for each in path.parent.glob("diary-*")]
    assert logged(path.parent) == ["tidied"] * len(diaries)
    assert len("".join(diaries)) == (4 if "-n4" in arguments else 2) * 78


def test_a_bot_that_will_not_exit_is_killed(tmp_path, monkeypatch):
    monkeypatch.setattr(child, "EXIT_SECONDS", 0.1)
    on_load = f"{HOLD_LOCK}\nimport atexit; atexit.register(time.sleep, 600)"
    load_bot(source_at(write_bot(tmp_path, on_load=on_load)), PATIENT).close()
    assert all_have_ended(tmp_path)
