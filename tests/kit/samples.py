"""Bots' files for tests, and positions to give them."""

import fcntl
import json
import time
from itertools import islice
from textwrap import dedent, indent

from cardhockey.bots import CounterBot
from cardhockey.bots.turns import play_out
from cardhockey.engine import Create

HEAD = """\
import fcntl, json, os, signal, subprocess, sys, time
from pathlib import Path
from cardhockey.bots import Bot
from cardhockey.engine import Play, Resign, view_to_json
HERE = Path(__file__).parent
def log(what):
    with open(HERE / "log", "a") as file:
        print(json.dumps(what), file=file)
"""
FIRST_MOVE = "return view.legal_moves[0]"
# Its move depends on every view and `rng` that the instance was ever given. It logs its notes.
NOTE_TAKER = (
    "self.notes = [*getattr(self, 'notes', []), hash((str(view[4:]), rng.random()))];"
    " log(self.notes); return view.legal_moves[sum(self.notes) % len(view.legal_moves)]"
)


def write_bot(folder, name="sample", choose=FIRST_MOVE, *, on_load=""):
    """A bot whose `choose` has this body. It can `log(...)` to a file beside itself."""
    path = folder / f"{name}.py"
    path.parent.mkdir(parents=True, exist_ok=True)
    body = indent(dedent(choose).strip(), " " * 8)
    bot = f"class Sample(Bot):\n    def choose(self, view, rng):\n{body}\n"
    path.write_text(f"{HEAD}{dedent(on_load)}\n{bot}", encoding="utf-8")
    return path


def logged(folder):
    log = folder / "log"
    return [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []


def position(moves=0, ruleset="classic", seed="sample"):
    """The match after so many moves between counters."""
    steps = play_out(Create(ruleset=ruleset, seed=seed), [CounterBot()] * 4)
    return next(islice(steps, moves, None)).match


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


# For a bot that calls `say_once()` in `choose`: each process logs its first move and its exit.
LOG_LIFE = """
import atexit, functools
say_once = functools.cache(lambda: log("played"))
atexit.register(log, "exited")
"""

# A process holds this lock for as long as it lives, and so do those that it hands the file to.
HOLD_LOCK = 'LOCK = open(HERE / "alive", "w"); fcntl.flock(LOCK, fcntl.LOCK_SH)'


def all_have_ended(folder):
    with (folder / "alive").open() as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True
