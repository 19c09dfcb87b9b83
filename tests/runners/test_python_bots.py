import pickle
import re

import pytest

from cardhockey.bots import CounterBot
from cardhockey.bots.randomness import SeededRandom
from cardhockey.kit.starter_bot import Starter
from cardhockey.runners.running import HostedBot, play_match
from cardhockey.runners.sandbox.budget import MAX_OUTPUT, Budget, SandboxFault
from cardhockey.runners.sandbox.turns import pack_turn, unpack_turn
from cardhockey.runners.sandbox.verdict import check_package
from cardhockey.runners.sources import Source
from cardhockey.submissions.rules.packages import read_package
from cardhockey.training import move_of, observe
from tests.runners.uploads import SMALL, STARTER, answers, bot, first_answer, views, zipped

COUNTER = b"from cardhockey.bots import Bot, CounterBot\nclass Mine(CounterBot): pass"


def printed(runner):
    answer = first_answer(runner)
    assert answer.result == views()[0].legal_moves[0]
    return answer.output


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
@pytest.mark.parametrize(
    ("upload", "kind"), [(STARTER, Starter), (COUNTER, CounterBot)], ids=[1, 2]
)
def test_a_bot_makes_the_same_moves_as_outside(run, ruleset, upload, kind):
    runner = run(upload)
    for number, view in enumerate(views(ruleset)):
        seed = 3**150 + number
        assert runner.ask(view.seat, view, seed).result == kind().choose(view, SeededRandom(seed))


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
def test_a_view_arrives_whole_and_its_bytes_depend_on_its_value_alone(ruleset):
    for view in views(ruleset):
        turn = pack_turn(view, 7)
        plain = view._replace(options=dict(sorted(view.options.items())))
        assert repr(unpack_turn(turn)) == repr((plain, 7))
        assert pack_turn(pickle.loads(pickle.dumps(plain)), 7) == turn


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
def test_observe_and_move_of_work_as_they_do_outside(run, ruleset):
    move = """
    seen = observe(view)
    print(bytes(seen["observation"]).hex(), list(seen["action_mask"]))
    return move_of(list(seen["action_mask"]).index(1), view)
    """
    runner = run(bot(move, top="from cardhockey.training import move_of, observe"))
    for view in views(ruleset)[::5]:
        answer, (observation, mask) = runner.ask(0, view, 1), observe(view).values()
        assert answer.output == f"{observation.tobytes().hex()} {mask.tolist()}\n"
        assert answer.result == move_of(mask.argmax(), view)


def test_it_plays_a_match_as_a_hosted_bot(run):
    hosted = HostedBot(Source("starter"), run(STARTER))
    hosted.load()
    played = play_match([hosted] * 4, "classic", {}, "seed")
    assert played.match.over
    assert [decision.fault for decision in played.decisions] == [None] * 156


def test_an_answer_says_what_was_used_and_printed(run):
    runner = run(
        bot("import sys; self.kept = bytearray(20 << 20); sys.stderr.write('é')", "print(1)")
    )
    runner.load()
    answer = first_answer(runner)
    assert (runner.loading.output, answer.output) == ("1\n", "1\né")
    assert answer.memory_used - runner.loading.memory > 15 << 20
    assert 0 < answer.budget_used == answer.fuel_used / 200_000_000 < 1


def test_each_instance_keeps_its_own_notes(run):
    runner = run(bot("SEEN.append(1); print(len(SEEN))", top="SEEN = []"))
    counts = [first_answer(runner, instance).output for instance in (0, 0, 1, 0)]
    assert counts == ["1\n", "2\n", "1\n", "3\n"]
    runner.drop(0)
    assert (runner.has(0), runner.has(1)) == (False, True)
    assert first_answer(runner).output == "1\n"


def test_helpers_and_data_files(run):
    top = """
    import csv, json, os, pickle
    from pathlib import Path
    import helper, lib.deep, loose.part
    HERE = Path(__file__).resolve().parent
    class Model:
        pass
    print(helper.NAME, lib.deep.NAME, loose.part.NAME, json.load(open("data/w.json")))
    print(type(pickle.loads((HERE / "model.pkl").read_bytes())) is Model)
    print(list(csv.reader(open(os.path.join(os.path.dirname(__file__), "data", "t.csv")))))
    print([path.name for path in HERE.glob("data/*.json")], os.listdir("data"), end=" ")
    print(len([*os.walk(".")]))
    print(Path("data").is_dir(), Path("x").exists(), os.path.getsize("data/w.json"))
    print(repr(Path("empty").read_text()))
    """
    files = {
        "bot.py": bot(top=top),
        "helper.py": "import bot\nNAME = bot.__name__",
        "lib/__init__.py": "NAME = 'lib'",
        "lib/deep.py": "from . import NAME",
        "loose/part.py": "NAME = 'loose'",
        "unused.py": "not even ( Python",
        "data/w.json": '["é"]',
        "data/t.csv": "a,b\r\n",
        "empty": "",
        "model.pkl": b"c__main__\nModel\n)R.",
    }
    assert printed(run(zipped(files))).splitlines() == [
        "bot lib loose ['é']",
        "True",
        "[['a', 'b']]",
        "['w.json'] ['t.csv', 'w.json'] 4",
        "True False 6",
        "''",
    ]


def test_a_helper_may_have_a_standard_modules_name(run):
    main = bot("import statistics, token; print(statistics.MINE); token.fail()")
    files = {"bot.py": main, "statistics.py": "MINE = 1", "token.py": "def fail():\n    1 / 0"}
    answer = first_answer(run(zipped(files)))
    assert answer.output == "1\n"
    assert 'File "token.py", line 2, in fail\n    1 / 0' in answer.result.detail


@pytest.mark.parametrize("name", ["random.py", "my bot.v2.py", "Bot.py"])
def test_the_main_file_may_have_any_name(run, name):
    assert printed(run(zipped({name: bot("from random import Random; print(1)")}))) == "1\n"


def test_the_standard_library_works(run):
    top = """
    import array, base64, bisect, collections.abc, copy, dataclasses, datetime, decimal, enum
    import fractions, functools, gzip, hashlib, heapq, itertools, logging, math, operator, pprint
    import queue, re, statistics, string, struct, textwrap, threading, tomllib, typing, warnings
    @dataclasses.dataclass
    class Note:
        worth: "float" = statistics.mean([1, 2])
    print(Note(), decimal.Decimal(1) / 4, datetime.datetime.strptime("1999", "%Y").year)
    print(gzip.decompress(gzip.compress(b"z")), hashlib.md5(b"").hexdigest()[:4], "\\N{SNOWMAN}")
    logging.warning("careful")
    warnings.warn("old")
    """
    output = printed(run(bot(top=top)))
    assert output.startswith("Note(worth=1.5) 0.25 1999\nb'z' d41d ☃\nWARNING:root:careful\n")
    assert "UserWarning: old" in output


def test_a_traceback_has_the_authors_files_and_lines_and_no_others(run):
    files = {"top/bot.py": bot("import lib.think"), "top/lib/think.py": "\nodds = 1 / 0\n"}
    fault = first_answer(run(zipped(files))).result
    assert [line.strip() for line in fault.detail.splitlines() if "^" not in line] == [
        "Traceback (most recent call last):",
        'File "bot.py", line 5, in choose',
        "import lib.think",
        'File "lib/think.py", line 2, in <module>',
        "odds = 1 / 0",
        "ZeroDivisionError: division by zero",
    ]
    assert pickle.loads(pickle.dumps(fault)).detail == fault.detail


DOES_NOT_LOAD = {
    "syntax": (b"x = 1\ndef f(:\n", "exception", '"bot.py", line 2\n    def f(:'),
    "no class": (b"x = 1", "exception", "bot.py defines no subclass of cardhockey.bots.Bot"),
    "two classes": (bot(top="class B(Bot): pass"), "exception", "several bots: B, Mine"),
    "no choose": (bot().replace(b"choose", b"chose"), "exception", "has no method choose"),
    "loop": (bot(top="while True: pass"), "out_of_fuel", "400,000,000 units of fuel"),
    "exit": (bot(top="exit(3)"), "exit", "SystemExit: 3"),
    "input": (bot(top="input()"), "exception", "EOFError"),
    "numpy": (bot(top="import numpy as np"), "missing_module", "no module numpy.\nIt has most"),
    "clash": (zipped({"bot.py": bot(), "time.py": ""}), "exception", "time.py has the same name"),
    "nested": (b"x = " + b"-" * 100_000 + b"1", "out_of_memory", "too complex to parse"),
}


@pytest.mark.parametrize("name", DOES_NOT_LOAD)
def test_a_bot_that_does_not_load_is_told_why(run, name):
    upload, kind, words = DOES_NOT_LOAD[name]
    runner = run(upload)
    with pytest.raises(SandboxFault) as raised:
        runner.load()
    for fault in (raised.value, first_answer(runner).result, first_answer(runner).result):
        assert words in fault.detail
        assert fault.kind == kind


RECURSE = "def f(): f()\nf()"
FAULTS = {
    "loop": ("while True: pass", "timeout", "out_of_fuel", "200,000,000 units"),
    "stubborn loop": (
        "while True:\n try:\n  while True: pass\n except BaseException: pass",
        "timeout",
        "out_of_fuel",
        "endless loop",
    ),
    "sleep": ("import time; time.sleep(3600)", "timeout", "out_of_fuel", "a sleep"),
    "printing": ("while True: print('x' * 999)", "timeout", "out_of_fuel", "fuel"),
    "recursion": (RECURSE, "crash", "exception", "RecursionError"),
    "unlimited recursion": (
        f"import sys; sys.setrecursionlimit(10**9)\n{RECURSE}",
        "crash",
        "trap",
        "stack overflowed",
    ),
    "recursion in C": (
        "x = []\nfor _ in range(50_000): x = [x]\nrepr(x)",
        "crash",
        "trap",
        "stack overflowed",
    ),
    "allocation": ("bytearray(1 << 30)", "crash", "out_of_memory", "may use 64 MB"),
    "hoarding": (
        "self.x = []\nwhile True: self.x.append(bytes(9999))",
        "crash",
        "out_of_memory",
        "self.x.append",
    ),
    "exit": ("import sys; sys.exit(0)", "crash", "exit", "sys.exit(0)"),
    "hard exit": ("import os; os._exit(0)", "crash", "exit", "ended its own process"),
    "abort": ("import os; os.abort()", "crash", "trap", "It was stopped"),
    "thread": ("import threading; threading.Thread().start()", "crash", "exception", "thread"),
    "long error": ("raise ValueError('\\ud800' * 9999)", "crash", "exception", "ValueError"),
    "no move": ("return None", "illegal_move", "illegal_move", "choose returned None"),
    "another's card": (
        "return type(view.legal_moves[0])(view.seat, 'XX')",
        "illegal_move",
        "illegal_move",
        "not in view.legal_moves",
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_named_and_costs_one_move(run, name):
    code, reason, kind, words = FAULTS[name]
    fuel = (SMALL if kind == "out_of_fuel" else Budget()).move_fuel
    bystander = run(bot("self.n = getattr(self, 'n', 0) + 1; print(self.n)"))
    runner = run(bot("if not view.played:\n " + code.replace("\n", "\n ")), move_fuel=fuel)
    first_answer(bystander)
    answer = first_answer(runner)
    fault = answer.result
    assert isinstance(fault, SandboxFault)
    assert words in fault.detail
    assert (fault.reason, fault.kind) == (reason, kind)
    assert max(len(answer.output), len(fault.detail)) < MAX_OUTPUT + 100
    assert runner.ask(0, views()[4], 1).result == views()[4].legal_moves[0]
    assert first_answer(bystander).output == "2\n"


def test_what_was_printed_before_the_fuel_ran_out_is_kept(run):
    assert first_answer(run(bot("print('thinking')\nwhile True: pass"))).output == "thinking\n"


def test_the_cap_on_output_is_for_each_move(run):
    for answer in answers(run(bot("for n in range(2000): print(n, 20 * '.')")), range(2)):
        assert answer.output.startswith("0 ...")
        assert answer.output.endswith("left out.]\n")
        assert answer.result.startswith("Play")


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (bot(top="import time; time.sleep(1)"), "The bot is slow to load"),
        (bot("time.sleep(0.4)", top="import time"), "The bot's moves are slow"),
    ],
    ids=["loading", "moves"],
)
def test_a_check_that_is_cut_short_says_where_the_fuel_went(sandbox, upload, cause):
    text = check_package(sandbox, read_package(upload), ["classic"], Budget()).text
    assert f"{cause}, so its check in classic was cut short." in text
    loading, moves = re.search(r"burnt ([\d,]+) units .* moves burnt ([\d,]+)", text).groups()
    billions = [round(int(fuel.replace(",", "")) / 1e9) for fuel in (loading, moves)]
    assert billions == ([10, 0] if "load" in cause else [0, 6])


def test_what_instances_share_is_immortal_and_what_a_bot_makes_is_not(run):
    move = "print(*map(sys._is_immortal, [json, Bot.choose.__code__, view.legal_moves[0], self]))"
    assert printed(run(bot(move, top="import json, sys"))) == "True True True False\n"


def test_a_short_sleep_costs_its_time_in_fuel(run):
    move = "import time; t = time.time(); time.sleep(0.02); print(f'{time.time() - t:.2f}')"
    answer = first_answer(run(bot(move)))
    assert (answer.output, round(answer.budget_used, 1)) == ("0.02\n", 0.5)
