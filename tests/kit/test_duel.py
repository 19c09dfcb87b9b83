import gzip
import json
import os
import signal
import subprocess
import sys
from random import Random

import pytest

from cardhockey.bots import CounterBot, GreedyBot
from cardhockey.bots.turns import play_out
from cardhockey.engine import Create, move_from_json, read_replay, verify, view_from_json
from cardhockey.kit.tally import Outcome, Tally
from tests.kit.samples import (
    FIRST_MOVE,
    HOLD_LOCK,
    LOG_LIFE,
    all_have_ended,
    logged,
    wait_for,
    write_bot,
)


@pytest.fixture
def duel(bot):
    def duel(*arguments):
        flags = ["--json", "--seed=s", "--jobs=1", "--no-sandbox", "--move-seconds=60"]
        return json.loads(bot("duel", *flags, *arguments))

    return duel


def lines_of(path):
    return gzip.decompress(path.read_bytes()).splitlines()


def test_the_result_is_that_of_each_deal_played_from_both_sides(duel):
    margins = []
    for pair in range(4):
        for sign, bots in ((1, [GreedyBot(), CounterBot()]), (-1, [CounterBot(), GreedyBot()])):
            *_, last = play_out(Create(ruleset="pub", seed=f"s:{pair}"), bots * 2)
            margins.append(sign * (last.match.score.home - last.match.score.away))
    result = duel("greedy", " BOT:Counter", "-n8", "--ruleset=PUB")
    assert result["goal_difference"]["mean"] == sum(margins) / 8
    assert result["losses"] == sum(margin < 0 for margin in margins)
    assert result["score"]["mean"] == (result["wins"] + result["draws"] / 2) / 8


@pytest.mark.parametrize("flags", [[], ["--partner=greedy"]])
def test_a_bot_against_itself_is_exactly_level(duel, flags):
    result = duel("counter", "counter", "-n6", *flags)
    assert (result["score"]["mean"], result["goal_difference"]["mean"]) == (0.5, 0)
    assert result["bots"][0]["moves"] == 6 * (39 if flags else 78)


def test_the_rows_are_the_same_on_any_number_of_cores_and_in_any_process(
    bot, duel, tmp_path, guest
):
    bot("new", "mine")
    rows = []
    for flags in (["--jobs=2"], ["--in-process"], ["--sandbox"]):
        duel("mine.py", "counter", "-n6", "--out=rows.gz", "--rows=decisions", *flags)
        rows.append(lines_of(tmp_path / "rows.gz"))
    assert rows[0] == rows[1] == rows[2]
    assert len(rows[0]) == 6 * 156


def test_each_replay_verifies(duel, tmp_path):
    duel("counter", "random", "-n4", "--ruleset=pub", "--option=puck_lapses", "--out=r.ndjson.gz")
    setups = [
        verify(read_replay(line))[-1].match.setup for line in lines_of(tmp_path / "r.ndjson.gz")
    ]
    assert [(setup.seed, setup.seats[0]) for setup in setups] == [
        ("s:0", "bot:counter"),
        ("s:0", "bot:random"),
        ("s:1", "bot:counter"),
        ("s:1", "bot:random"),
    ]
    assert all(setup.options["puck_lapses"] for setup in setups)


def test_a_decision_holds_the_seats_view_its_move_and_the_result(duel, tmp_path):
    result = duel("counter", "random", "-n2", "--ruleset=pub", "--out=d.jsonl", "--rows=decisions")
    margins = {}
    for row in map(json.loads, (tmp_path / "d.jsonl").read_text().splitlines()):
        seen = view_from_json(row["view"])
        assert [seat for seat, hand in enumerate(seen.hands) if hand is not None] == [row["seat"]]
        assert move_from_json(row["move"]) in seen.legal_moves
        assert (row["points"] == 1) == (row["goal_difference"] > 0)
        margins[row["bot"], row["match"]] = row["goal_difference"]
    assert margins["counter", 0] + margins["counter", 1] == 2 * result["goal_difference"]["mean"]
    assert margins["random", 0] == -margins["counter", 0]


def test_faults_are_counted_against_their_own_bot_and_shown(bot, duel, tmp_path):
    write_bot(tmp_path, choose=f"1 / (len(view.hand) - 13 * (view.period == 1))\n{FIRST_MOVE}")
    innocent, guilty = duel("greedy", "sample.py", "-n2")["bots"]
    assert (innocent["faults"], guilty["faults"]) == ({}, {"crash": 4})
    report = bot("duel", "greedy", "sample.py", "-n2", "-j1", "--in-process")
    assert "sample.py's faults (crash: 4)" in report
    assert "ZeroDivisionError" in report


def test_three_faults_forfeit_a_match_whoever_leads(bot, duel, tmp_path):
    late = "assert view.period < 3 or len(view.hand) > 2; return CounterBot().choose(view, rng)"
    write_bot(tmp_path, choose=late, on_load="from cardhockey.bots import CounterBot")
    result = duel("sample.py", "random", "-n4", "--out=d.jsonl", "--rows=decisions")
    assert (result["losses"], [each["forfeits"] for each in result["bots"]]) == (4, [4, 0])
    assert result["goal_difference"]["mean"] > 0
    rows = map(json.loads, (tmp_path / "d.jsonl").read_text().splitlines())
    assert {(row["bot"], row["points"]) for row in rows} == {("sample.py", 0), ("random", 1)}
    assert "forfeited 2 of the matches" in bot("duel", "random", "sample", "-n2", "--no-sandbox")


def test_of_two_bots_that_never_move_neither_wins(duel, tmp_path):
    write_bot(tmp_path, choose="1 / 0")
    result = duel("sample.py", "sample.py", "-n2", "--out=r.ndjson")
    assert (result["draws"], [each["forfeits"] for each in result["bots"]]) == (2, [2, 2])
    for line in (tmp_path / "r.ndjson").read_bytes().splitlines():
        verify(read_replay(line))


def test_what_a_bot_prints_stays_out_of_the_json(duel, tmp_path):
    write_bot(tmp_path, choose=f"print('hmm'); {FIRST_MOVE}", on_load="print('hello')")
    assert duel("sample.py", "random", "-n2", "--in-process")["matches"] == 2


def test_two_versions_of_a_bot_each_get_their_own_modules(bot, duel, tmp_path):
    for version in ("old", "new"):
        write_bot(tmp_path / version, "bot", on_load="import own_part; log(own_part.VERSION)")
        (tmp_path / version / "own_part.py").write_text(f"VERSION = {version!r}")
    duel("old", "new", "-n2")
    assert (logged(tmp_path / "old"), logged(tmp_path / "new")) == (["old"], ["new"])
    duel("old", "new", "-n2", "--in-process")
    assert (logged(tmp_path / "old"), logged(tmp_path / "new")) == (["old"] * 2, ["new"] * 2)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["-n7"], "try --matches 8"),
        (["--option=puck_lapses"], "classic rules have no option puck_lapses"),
        (["--rows=decisions"], "Add --out"),
        (["--out=mine.py"], "would be overwritten"),
        (["--out=nowhere/rows.gz"], "cannot be written"),
    ],
)
def test_a_mistake_in_the_flags_is_named(bot, flags, message):
    assert message in bot("duel", "greedy", "random", "-j1", *flags, status=1)


def test_a_duel_that_cannot_start_leaves_the_old_rows(bot, tmp_path):
    write_bot(tmp_path, on_load="import no_such_module")
    (tmp_path / "rows.gz").write_bytes(b"yesterday's")
    flags = ("-j2", "--out=rows.gz", "--no-sandbox")
    assert "no_such_module" in bot("duel", "sample.py", "random", *flags, status=1)
    assert (tmp_path / "rows.gz").read_bytes() == b"yesterday's"


@pytest.fixture
def long_duel(tmp_path):
    choose = f"global LOCK; {HOLD_LOCK}\nif view.version < 9: log(os.getppid())\n{FIRST_MOVE}"
    write_bot(tmp_path, choose=choose, on_load=LOG_LIFE)
    out = tmp_path / "rows.gz"
    flags = ["-n100000", "-j2", "--json", "--no-sandbox", "--move-seconds=60", f"--out={out}"]
    with subprocess.Popen(
        [sys.executable, "-m", "cardhockey", "bot", "duel", "sample.py", "random", *flags],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            first_size = wait_for(lambda: out.exists() and out.stat().st_size)
            wait_for(lambda: out.stat().st_size > first_size)
            yield process
        finally:
            process.kill()


def test_ctrl_c_keeps_what_was_played_and_lets_the_bots_exit(long_duel, tmp_path):
    wait_for(lambda: len(set(logged(tmp_path))) == 2)
    os.killpg(long_duel.pid, signal.SIGINT)
    result = json.loads(long_duel.communicate()[0])
    assert long_duel.returncode == 130
    assert 0 < result["matches"] <= len(lines_of(tmp_path / "rows.gz"))
    assert logged(tmp_path).count("exited") == 2


def test_a_killed_duel_leaves_no_process_behind(long_duel, tmp_path):
    wait_for(lambda: not all_have_ended(tmp_path))
    long_duel.kill()
    wait_for(lambda: all_have_ended(tmp_path))


def tally_of(margins):
    tally = Tally()
    for at_home, away in margins:
        tally.add_pair(*(Outcome((n > 0) + (n == 0) / 2, n) for n in (at_home, away)))
    return tally


def test_the_interval_for_goals_is_students_over_pairs():
    # The pairs' means are 1 to 6, so the standard error is 0.7638, and t is 2.5706.
    _, low, high = tally_of((n + 9, n - 9) for n in range(1, 7)).goal_difference
    assert (low, high) == pytest.approx((3.5 - 1.9633, 3.5 + 1.9633), abs=0.003)


def test_a_few_wins_are_not_certainty():
    tally = tally_of([(1, 1)])
    assert tally.score.low < 0.5 < tally.score.mean == tally.score.high == 1
    assert tally.goal_difference == (1, None, None)


@pytest.mark.parametrize("edge", [0, 2, 5])
def test_intervals_cover_the_truth_when_a_pairs_matches_share_their_luck(edge):
    rng, luck, noise = Random(edge), range(-6, 7), range(-3, 4)
    margins = [edge + deal + play for deal in luck for play in noise]
    truth = sum((margin > 0) + (margin == 0) / 2 for margin in margins) / len(margins)
    covered = [0, 0]
    for _ in range(300):
        deals = rng.choices(luck, k=100)
        tally = tally_of(
            [edge + side * deal + rng.choice(noise) for side in (1, -1)] for deal in deals
        )
        covered[0] += tally.score.low <= truth <= tally.score.high
        covered[1] += tally.goal_difference.low <= edge <= tally.goal_difference.high
    assert 0.92 <= covered[0] / 300 <= 0.995
    assert 0.92 <= covered[1] / 300 <= 0.98
