import json
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from cardhockey.bots import CounterBot, RandomBot
from cardhockey.bots.base import BotFault
from cardhockey.bots.randomness import rng_for
from cardhockey.bots.turns import play_out
from cardhockey.engine import Create, view, view_to_json
from cardhockey.kit.loading import load_bot
from cardhockey.runners import child, running
from cardhockey.runners.base import Limits
from cardhockey.runners.child import ChildRunner
from cardhockey.runners.registry import Registry
from cardhockey.runners.sources import source_at
from tests.kit.samples import (
    FIRST_MOVE,
    HOLD_LOCK,
    all_have_ended,
    logged,
    position,
    wait_for,
    write_bot,
)
from tests.processes import living

PATIENT = 60  # seconds for a move, where time is not what is tested
COUNT_CALLS = f"self.calls = getattr(self, 'calls', 0) + 1; log(self.calls); {FIRST_MOVE}"
STUCK_IN_C = "signal.signal(signal.SIGALRM, signal.SIG_IGN); sum(range(10**15))"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces it")


@pytest.fixture
def host(tmp_path):
    with ExitStack() as stack:

        def host(choose=FIRST_MOVE, *, on_load="", move_seconds=PATIENT, **limits):
            write_bot(tmp_path, "sample", choose, on_load=on_load)
            return stack.enter_context(closing(Registry(str(tmp_path), move_seconds, **limits)))

        yield host


def move(registry, match_id="m", moves=0):
    match = position(moves)
    bot = registry.seat("sample", match_id, match.turn)
    return bot.choose(view(match, [match.turn]), rng_for(match, match.turn))


def fault(*where):
    with pytest.raises(BotFault) as raised:
        move(*where)
    return raised.value


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
def test_a_bot_plays_the_same_hosted_as_in_process_whatever_it_prints(host, ruleset, capfd):
    registry = host("""
        print('{"n": 1, "move": 0}' * 100); print("noise", file=sys.stderr); os.write(1, b"\\xff")
        return rng.choice(view.legal_moves)
    """)
    create = Create(ruleset=ruleset, seed="same")
    hosted = [registry.seat("sample", "m", 0), CounterBot(), registry.seat("sample", "m", 2)]
    assert list(play_out(create, [*hosted, CounterBot()])) == list(
        play_out(create, [RandomBot(), CounterBot()] * 2)
    )
    assert capfd.readouterr() == ("", "")


def test_the_child_gets_its_seats_view_and_none_of_the_servers_secrets(host, tmp_path, monkeypatch):
    for name in ("REDIS_URL", "CARDHOCKEY_REDIS_URL", "CARDHOCKEY_TOKEN", "CLOUD_KEY"):
        monkeypatch.setenv(name, "a-secret")
    monkeypatch.setenv("BOT_DEPTH", "3")
    move(host(f"log([view_to_json(view), dict(os.environ)]); {FIRST_MOVE}"), "m", 5)
    [(seen, environment)] = logged(tmp_path)
    assert seen == view_to_json(view(position(5), [3]))
    assert "a-secret" not in json.dumps(environment)
    assert environment["BOT_DEPTH"] == "3"


def test_a_bot_is_loaded_once_with_a_fresh_instance_for_each_seat_and_match(host, tmp_path):
    registry = host(COUNT_CALLS, on_load="log('loaded')")
    for match_id, moves in [("a", 0), ("a", 4), ("a", 2), ("b", 0), ("a", 8)]:
        move(registry, match_id, moves)
    registry.release("a")
    move(registry, "a")
    assert logged(tmp_path) == ["loaded", 1, 2, 1, 1, 3, 1]


@pytest.mark.parametrize("is_copied", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_only_the_most_recently_used_instances_are_kept(host, tmp_path, monkeypatch, is_copied):
    if is_copied:
        monkeypatch.setattr(running, "MAX_INSTANCES", 4)
    large = "HELD = open(__file__); LARGE = b'x' * (420 << 20)"
    registry = host(f"log(os.getpid()); {FIRST_MOVE}", on_load="" if is_copied else large)
    for match_id in "abcdae":
        move(registry, match_id, 4 * (len(logged(tmp_path)) == 4))
    a, b, c, d, _, e = logged(tmp_path)
    wait_for(lambda: {each.pid for each in living()} & {a, b, c, d, e} == {a, c, d, e})


@pytest.mark.parametrize("limits", [None, Limits(PATIENT)], ids=["in process", "child"])
def test_an_instance_outlives_an_illegal_move_but_not_a_crash(tmp_path, monkeypatch, limits):
    monkeypatch.syspath_prepend(tmp_path)  # so that the path is put back afterwards
    choose = f"""
        self.calls = getattr(self, 'calls', 0) + 1; log(self.calls)
        if len(view.played) == 4: return None
        if len(view.played) == 8: 1 / 0
        {FIRST_MOVE}
    """
    with closing(load_bot(source_at(write_bot(tmp_path, choose=choose)), limits)) as bot:
        for match in map(position, (0, 4, 8, 12)):
            bot.ask("m", view(match, [2]), rng_for(match, 2))
    assert logged(tmp_path) == [1, 2, 3, 1]


def test_loading_is_off_the_clock(host):
    assert move(host(on_load="time.sleep(1.6)", move_seconds=1))


@pytest.mark.parametrize(
    ("misdeed", "reason", "detail"),
    [
        ("{}['puck']", "crash", "KeyError: 'puck'"),
        ("raise ValueError('\\ud800' * 10**6)", "crash", "ValueError: ???"),
        ("sys.exit(3)", "crash", "SystemExit: 3"),
        ("input()", "crash", "EOFError"),
        ("os._exit(3)", "crash", "exited with status 3"),
        ("os.kill(os.getpid(), signal.SIGSEGV)", "crash", "signal 11"),
        ("return Play(view.seat, 'ZZ')", "illegal_move", "card='ZZ'"),
        pytest.param("bytearray(300 << 20)", "crash", "may use 200 MB", marks=linux_only),
    ],
)
def test_a_fault_costs_one_move(host, misdeed, reason, detail):
    registry = host(f"if not view.played: {misdeed}\n{FIRST_MOVE}", memory_mb=200)
    found = fault(registry)
    assert found.reason == reason
    assert detail in found.detail
    assert len(found.detail) < 4_100
    assert move(registry, "m", 4)


def test_a_traceback_shows_the_bots_frames_alone(host):
    detail = fault(host("return 1 / 0")).detail
    assert detail.count("File ") == 1
    assert 'sample.py", line 12, in choose\n    return 1 / 0' in detail


def test_a_slow_bot_is_told_where_it_was_and_is_not_loaded_again(host, tmp_path, monkeypatch):
    monkeypatch.setattr(child, "GRACE_SECONDS", PATIENT)
    registry = host("time.sleep(600)", on_load="log('loaded')", move_seconds=0.3)
    for found in (fault(registry), fault(registry)):
        assert found.reason == "timeout"
        assert "time.sleep(600)" in found.detail
    assert logged(tmp_path) == ["loaded"]


def test_swallowing_the_timeout_gains_no_time(host):
    registry = host(f"try: time.sleep(600)\nexcept BaseException: {FIRST_MOVE}", move_seconds=0.1)
    assert fault(registry).reason == "timeout"


def test_a_bot_stuck_in_compiled_code_is_killed_and_loaded_again(host):
    registry = host(f"if not view.played: {STUCK_IN_C}\n{FIRST_MOVE}", move_seconds=1)
    assert fault(registry).reason == "timeout"
    assert move(registry, "m", 4)


def test_a_seat_that_keeps_holding_play_up_is_not_asked_again_in_that_match(host, tmp_path):
    registry = host("log('asked'); os._exit(1)")
    assert [fault(registry, "a").reason for _ in range(10)] == ["crash"] * 10
    assert len(logged(tmp_path)) == running.MAX_STRIKES
    fault(registry, "b")
    assert len(logged(tmp_path)) == running.MAX_STRIKES + 1


def test_a_bot_that_does_not_load_is_logged_and_not_tried_for_each_move(
    host, tmp_path, caplog, monkeypatch
):
    monkeypatch.setattr(child, "FIRST_RETRY_SECONDS", 600)
    registry = host(on_load="log('tried'); import no_such_module")
    registry.keep_loaded()
    wait_for(lambda: registry.unloaded()["sample"])
    assert "No module named 'no_such_module'" in caplog.text
    assert all("did not load" in fault(registry, str(n)).detail for n in range(20))
    assert logged(tmp_path) == ["tried"]


def test_a_mended_bot_is_picked_up(host, tmp_path, monkeypatch):
    monkeypatch.setattr(child, "FIRST_RETRY_SECONDS", 0)
    registry = host(on_load="def broken(:")
    assert "SyntaxError" in fault(registry).detail
    write_bot(tmp_path)
    assert move(registry)


def test_a_bot_that_never_finishes_loading_is_waited_for_only_once(tmp_path, monkeypatch):
    monkeypatch.setattr(child, "FIRST_RETRY_SECONDS", 0)
    source = source_at(write_bot(tmp_path, on_load="time.sleep(600)"))
    with closing(ChildRunner(source, Limits(0.01, load_seconds=0.2))) as runner:
        with pytest.raises(BotFault, match=r"still loading after 0\.2 s"):
            runner.load()
        runner._limits = Limits(0.01, load_seconds=600)  # a second full wait would now be noticed
        for _ in range(3):
            with pytest.raises(BotFault, match="did not load"):
                runner.load()


START_A_HELPER = f"""
{HOLD_LOCK}
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(120)"], pass_fds=[LOCK.fileno()])
"""


def test_closing_ends_the_child_and_what_it_started(host, tmp_path):
    registry = host(on_load=START_A_HELPER)
    move(registry)
    assert not all_have_ended(tmp_path)
    registry.close()
    wait_for(lambda: all_have_ended(tmp_path))


@linux_only
def test_even_a_stuck_child_dies_with_a_parent_that_is_killed(tmp_path):
    write_bot(tmp_path, choose=f"log('stuck'); {STUCK_IN_C}", on_load=START_A_HELPER)
    script = f"""
from cardhockey.bots.turns import play_out
from cardhockey.engine import Create
from cardhockey.runners.registry import Registry
list(play_out(Create(seed=""), [Registry({str(tmp_path)!r}, 0).seat("sample", "m", 0)] * 4))
"""
    with subprocess.Popen([sys.executable, "-c", script]) as parent:
        try:
            wait_for(lambda: logged(tmp_path))
            assert not all_have_ended(tmp_path)
        finally:
            parent.kill()
    wait_for(lambda: all_have_ended(tmp_path))
