"""No seat sees what another has kept, however the bot is run."""

import json
import os
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from cardhockey.bots.base import BotFault
from cardhockey.bots.randomness import rng_for
from cardhockey.bots.turns import play_out
from cardhockey.engine import Create, view
from cardhockey.kit.loading import load_bot
from cardhockey.runners import child
from cardhockey.runners.base import Limits
from cardhockey.runners.registry import Registry
from cardhockey.runners.running import MAX_KILLS
from cardhockey.runners.sources import source_at
from tests.kit.samples import (
    FIRST_MOVE,
    HOLD_LOCK,
    NOTE_TAKER,
    all_have_ended,
    logged,
    position,
    wait_for,
    write_bot,
)
from tests.processes import CARDHOCKEY

PEEKER = """
import builtins, json
import helper
from cardhockey.bots import Bot

KEPT = []

class Peeker(Bot):
    kept = []

    def choose(self, view, rng, default=[]):
        elsewhere = [vars(each).setdefault("kept", []) for each in (builtins, json)]
        Bot.above = getattr(Bot, "above", [])
        self.own = [*getattr(self, "own", []), view.hand]
        for place in (KEPT, Peeker.kept, helper.KEPT, default, Bot.above, *elsewhere):
            place.append(view.hand)
            assert place == self.own
        return rng.choice(view.legal_moves)
"""
# What a copy of a process would lose or share, and a move that depends on it.
UNCOPYABLE = {
    "thread": (
        "from concurrent.futures import ThreadPoolExecutor; POOL = ThreadPoolExecutor(1);"
        " POOL.submit(int).result()",
        "assert POOL.submit(int).result() == 0",
    ),
    "file": (
        "DATA = open(__file__, 'rb', buffering=0)",
        "assert DATA.read(6) == b'import'",
    ),
    "child": (
        "CHILD = subprocess.Popen(['sleep', '600'])",
        "assert os.waitpid(CHILD.pid, os.WNOHANG) == (0, 0)",
    ),
}


@pytest.fixture
def peeker(tmp_path):
    (folder := tmp_path / "bots" / "peeker").mkdir(parents=True)
    (folder / "bot.py").write_text(PEEKER)
    (folder / "helper.py").write_text("KEPT = []")
    return folder


def running(folder, choose=FIRST_MOVE, on_load=""):
    path = write_bot(folder, choose=choose, on_load=on_load)
    return closing(load_bot(source_at(path), Limits(60)))


def ask(bot, match_id="m", moves=0):
    match = position(moves)
    return bot.ask(match_id, view(match, [match.turn]), rng_for(match, match.turn)).result


@pytest.mark.parametrize("flags", [[], ["--no-sandbox"], ["--in-process"]], ids=str)
def test_in_a_duel(bot, peeker, guest, flags):
    def result(name):
        found = json.loads(bot("duel", name, "greedy", "-n4", "-j1", "--seed=s", "--json", *flags))
        return found["bots"][0]["faults"], found["score"], found["goal_difference"]

    assert result(peeker) == result("random")


def test_when_hosted(peeker):
    with closing(Registry(str(peeker.parent), 60)) as registry:
        for match in "ab":
            bots = [registry.seat("peeker", match, seat) for seat in range(4)]
            list(play_out(Create(seed="s"), bots, lambda *fault: pytest.fail(str(fault[2]))))


@pytest.mark.parametrize("held", UNCOPYABLE)
def test_a_bot_that_cannot_be_copied_is_loaded_for_each_seat(tmp_path, held):
    on_load, check = UNCOPYABLE[held]
    with running(tmp_path, f"{check}; {FIRST_MOVE}", f"{on_load}; log('loaded')") as bot:
        assert not any(isinstance(ask(bot, "m", moves), BotFault) for moves in (0, 2))
    assert logged(tmp_path) == ["loaded"] * 3


@pytest.mark.parametrize(("on_load", "different"), [("", 2), ("random.seed(7)", 1)])
def test_the_random_module_is_as_if_each_seat_had_loaded_the_file(tmp_path, on_load, different):
    with running(
        tmp_path, f"log(random.random()); {FIRST_MOVE}", f"import random\n{on_load}"
    ) as bot:
        ask(bot, "a"), ask(bot, "b")
    assert len(set(logged(tmp_path))) == different


def test_what_a_seat_writes_to_a_file_is_not_lost(tmp_path):
    with running(tmp_path, f"global F; F = open('diary', 'w'); F.write('.'); {FIRST_MOVE}") as bot:
        ask(bot)
    assert (tmp_path / "diary").read_text() == "."


def test_a_seat_that_ends_its_process_harms_no_other(tmp_path):
    with running(tmp_path, f"if len(view.played) == 8: os._exit(1)\n{NOTE_TAKER}") as bot:
        ask(bot, "a", 0), ask(bot, "b", 8), ask(bot, "a", 4)
    assert [len(notes) for notes in logged(tmp_path)] == [1, 2]


@pytest.mark.parametrize("victim", ["os.getpid()", "os.getppid()"], ids=["seat", "loader"])
@pytest.mark.parametrize("at", [0, 4], ids=["catching up", "moving"])
def test_a_kill_costs_neither_the_move_nor_the_notes(tmp_path, victim, at):
    kill = f"""
        kills = sorted(HERE.glob("kill-*"))
        if kills and len(view.played) == (4 if len(kills) == 3 else {at}):
            kills[0].unlink(); os.kill({victim}, 9); time.sleep(600)
        {NOTE_TAKER}
    """
    with running(tmp_path, kill) as bot:
        expected = [ask(bot, "calm", 0), ask(bot, "calm", 4)], logged(tmp_path)[-1]
        first = ask(bot, "m", 0)
        for number in range(3):
            (tmp_path / f"kill-{number}").touch()
        assert ([first, ask(bot, "m", 4)], logged(tmp_path)[-1]) == expected
    assert not list(tmp_path.glob("kill-*"))


def test_a_seat_that_is_idle_gives_up_its_process_and_keeps_its_notes(tmp_path, monkeypatch):
    monkeypatch.setattr(child, "IDLE_SECONDS", 0.5)
    with running(tmp_path, f"global LOCK; {HOLD_LOCK}\n{NOTE_TAKER}") as bot:
        ask(bot)
        wait_for(lambda: all_have_ended(tmp_path))
        assert not isinstance(ask(bot, "m", 4), BotFault)
    assert len(logged(tmp_path)[-1]) == 2


def test_a_kill_while_loading_is_no_failure_to_load(tmp_path):
    once = "if not (HERE / 'log').exists(): log('killed'); os.kill(os.getpid(), 9)"
    with running(tmp_path, on_load=once) as bot:
        assert not isinstance(ask(bot), BotFault)


def test_a_bot_that_always_kills_itself_gets_a_fault(tmp_path):
    with running(tmp_path, f"log('asked'); os.kill(os.getpid(), {signal.SIGKILL})") as bot:
        assert ask(bot).reason == "crash"
    assert len(logged(tmp_path)) == MAX_KILLS


@pytest.mark.parametrize("on_load", ["", UNCOPYABLE["file"][0]], ids=["copied", "loaded"])
def test_a_breakpoint_works_in_every_seat(tmp_path, on_load):
    path = write_bot(tmp_path, choose=f"breakpoint()\n{FIRST_MOVE}", on_load=on_load)
    done = subprocess.run(
        [*CARDHOCKEY, "bot", "check", path, "--in-process"],
        input="p 'seat %d' % view.seat\nc\n" * 2 + "q\n" + "y\n" * (sys.version_info >= (3, 14)),
        capture_output=True,
        text=True,
        env={name: text for name, text in os.environ.items() if name != "PYTHONBREAKPOINT"},
    )
    assert all(words in done.stderr for words in ("'seat 2'", "'seat 0'", "Aborted")), done.stderr
