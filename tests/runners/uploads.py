"""Bots to upload, and turns to ask them."""

import json
import tarfile
from functools import cache
from importlib.resources import files
from io import BytesIO
from textwrap import dedent, indent
from zipfile import ZIP_DEFLATED, ZipFile

from cardhockey.bots import RandomBot
from cardhockey.bots.turns import play_out
from cardhockey.engine import Create
from cardhockey.runners.sandbox.budget import Budget

SMALL = Budget(move_fuel=200_000_000, load_fuel=400_000_000, memory_mb=64)
STARTER = files("cardhockey.kit").joinpath("starter_bot.py").read_bytes()


def bot(move="pass", top=""):
    """A bot that runs `top` when it is imported, and `move` before each first legal move."""
    return (
        f"from cardhockey.bots import Bot\n{dedent(top).strip()}\n"
        "class Mine(Bot):\n"
        "    def choose(self, view, rng):\n"
        f"{indent(dedent(move).strip(), ' ' * 8)}\n"
        "        return view.legal_moves[0]\n"
    ).encode()


def zipped(entries, method=ZIP_DEFLATED):
    buffer = BytesIO()
    with ZipFile(buffer, "w", method) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(entries, mode="w:gz", form=tarfile.PAX_FORMAT):
    buffer = BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode, format=form) as archive:
        for name, content in entries.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.type = len(content), tarfile.DIRTYPE if name[-1] == "/" else b"0"
            archive.addfile(entry, BytesIO(content))
    return buffer.getvalue()


def notebook(*sources):
    """A heading, and then these cells of code."""
    cells = [{"cell_type": "code", "source": each.splitlines(True)} for each in sources]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Bot"}, *cells]}).encode()


@cache
def views(ruleset="classic"):
    """What each seat saw in one match, in order."""
    decisions = []
    create = Create(ruleset=ruleset, seed="sandbox")
    list(play_out(create, [RandomBot()] * 4, on_decision=decisions.append))
    return [decision.view for decision in decisions]


def first_answer(runner, instance=0, seed=1):
    return runner.ask(instance, views()[0], seed)


def answers(runner, turns=range(6), instance=0):
    """An instance's answers, in a form that can be compared."""
    given = (runner.ask(instance, views()[turn], 2**200 + turn) for turn in turns)
    return [answer._replace(result=repr(answer.result)) for answer in given]


# It shows everything that could differ between two runs, and it keeps notes.
RESTLESS = bot(
    top="""
    import datetime, logging, os, random, secrets, time, uuid
    class Thing:
        pass
    """,
    move="""
    self.turns = getattr(self, "turns", 0) + 1
    things = [Thing() for _ in range(20)]
    print(self.turns, set(view.hand), [things.index(each) for each in set(things)], id(self))
    print(random.random(), random.Random().random(), os.urandom(4), secrets.token_hex(4))
    print(time.time(), time.perf_counter(), time.process_time(), datetime.datetime.now())
    print(uuid.uuid4(), logging.makeLogRecord({}).relativeCreated)
    steps, deadline = 0, time.monotonic() + 0.001
    while time.monotonic() < deadline:
        steps += 1
    print(steps)
    return random.choice(list(set(view.legal_moves)))
    """,
)
