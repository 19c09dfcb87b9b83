import pytest

from tests.kit.samples import FIRST_MOVE, position, write_bot

PATIENT = ("--no-sandbox", "--move-seconds=60")


def test_the_starter_passes_its_check_in_every_game(bot, guest):
    assert "Wrote my_bot.py" in bot("new")
    report = bot("check", "my_bot.py", "-n1")
    assert [line.split(":")[0] for line in report.splitlines() if "all legal" in line] == [
        "classic",
        "pub",
        "pub with puck_lapses",
    ]
    assert "Warning" not in report


def test_new_never_overwrites(bot, tmp_path):
    (tmp_path / "mine.py").write_text("a week's work")
    assert "there already" in bot("new", "mine.py", status=1)
    assert (tmp_path / "mine.py").read_text() == "a week's work"


@pytest.mark.parametrize(("name", "why"), [("Counter", "house bot"), ("", "cannot name a bot")])
def test_new_refuses_a_name_that_could_not_be_hosted(bot, name, why):
    assert why in bot("new", name, status=1)


@pytest.mark.parametrize("flags", [PATIENT, ["--in-process"]])
def test_a_crash_comes_with_its_traceback_and_position(bot, tmp_path, flags):
    write_bot(tmp_path, choose=f"view.played[-1]\n{FIRST_MOVE}")
    report = bot("check", "sample.py", "--ruleset=classic", *flags, status=1)
    assert "Crash, 2 times" in report
    assert "view.played[-1]" in report
    assert "IndexError" in report
    assert "classic, period 1, seat 2 (home), score 0-0" in report
    assert " ".join(position(seed="check:0").hands[2]) in report


def test_a_bot_that_only_plays_cards_is_told_about_the_pub_games_deal(bot, tmp_path):
    write_bot(tmp_path, choose="return Play(view.seat, view.hand[0] if view.hand else 'AH')")
    report = bot("check", "sample", "-n1", *PATIENT, status=1)
    assert "classic: 78 moves in 1 match, all legal" in report
    assert "Illegal move" in report
    assert "legal     deal 4, deal 5" in report


def test_a_hanging_bot_is_reported_once_and_soon(bot, tmp_path):
    write_bot(tmp_path, choose="time.sleep(600)")
    report = bot(
        "check", "sample.py", "--ruleset=classic", "--no-sandbox", "--move-seconds=0.05", status=1
    )
    assert "Too slow, 6 times" in report


def test_a_move_near_the_limit_is_a_warning(bot, tmp_path):
    write_bot(tmp_path, choose=f"time.sleep(0.06 * (view.version == 3))\n{FIRST_MOVE}")
    report = bot("check", "sample.py", "-n1", "--move-seconds=0.1", "--in-process")
    assert "Warning: close to the time limit" in report


def test_a_bot_that_ignores_rng_is_warned(bot, tmp_path):
    write_bot(tmp_path, choose="return random.choice(view.legal_moves)", on_load="import random")
    assert "Warning: not reproducible" in bot("check", "sample.py", "-n1", "--in-process")


@pytest.mark.parametrize("flags", [PATIENT, ["--in-process"]])
def test_a_file_that_does_not_load_shows_the_line(bot, tmp_path, flags):
    write_bot(tmp_path, on_load="x = = 1")
    report = bot("check", "sample.py", *flags, status=1)
    assert "sample did not load" in report
    assert "x = = 1" in report


def test_an_unknown_bot_is_answered_with_the_known_ones(bot):
    assert "random, greedy, counter" in bot("check", "countr", status=1)
