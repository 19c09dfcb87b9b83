"""Workers' time is shared by cost, and a contest says how long it will take."""

from itertools import count

import pytest

from cardhockey.contests import jobs
from cardhockey.contests.rules.costs import Cost, Costs
from cardhockey.ladders.jobs import playing
from cardhockey.ladders.rules.scheduling import Planner
from cardhockey.store.due import BACKGROUND_LANES
from cardhockey_workers import runner
from tests.ladders.test_course import SMALL, create, enter, settle
from tests.rig import id_of
from tests.submissions.handing import (
    CHATTY,
    REMEMBERING,
    checked,
    cup,
    matches_of,
    moves_in,
    path_of,
    upload,
)
from tests.tournaments.playing import organise


@pytest.fixture
def rig(make_rig):
    return make_rig(**SMALL)


def add_workers(rig, workers):
    for number in range(workers):
        rig.service.due.report_alive("background", str(number))


def waiting(rig, lane):
    return rig.service.due.count_waiting(lane)


def test_a_slow_match_is_played_apart_with_the_same_moves_and_a_check_goes_ahead(
    rig, me, monkeypatch
):
    entrants = checked(me, REMEMBERING)["entrant"], "bot:random"
    unhurried = cup(me, *entrants, seed="same")
    rig.work()
    monkeypatch.setattr(jobs, "SLOW_SECONDS", 0)
    slow, other = cup(me, *entrants, seed="same"), rig.register()
    rig.work(["background"])
    assert (me.get(slow)["played"], waiting(rig, "slow")) == (0, 1)

    def give_way():
        rig.worker._give_way(after=0)
        seen.append((other.get(check)["status"], me.get(slow)["played"]))
        return True

    check, seen = path_of(upload(other, ruleset="classic")), []
    rig.worker.service.give_way = give_way
    rig.work(["slow"])
    assert ("accepted", 0) in seen
    expected, found = ([moves_in(me, m) for m in matches_of(me, t)] for t in (unhurried, slow))
    assert found == expected


def test_a_worker_that_is_told_to_stop_leaves_its_match_for_another(rig, me, monkeypatch):
    tournament = organise(me)
    rig.worker.perform(rig.take_job("background"))
    with monkeypatch.context() as patched:
        patched.setattr(runner.stopping, "is_set", lambda: True)
        rig.worker.perform(rig.take_job("background"))
    assert me.get(tournament)["played"] == 0
    rig.work()
    assert me.get(tournament)["status"] == "finished"


def test_a_tournament_spreads_over_workers_that_come_and_is_finished_by_those_that_stay(rig, me):
    tournament = organise(me, matches_per_pairing=4)
    rig.worker.perform(rig.take_job("background"))
    assert waiting(rig, "background") == 1
    add_workers(rig, 5)
    rig.time += jobs.RECHECK_MS
    rig.service.due.sweep("background")
    first, director = rig.take_job("background"), rig.take_job("background")
    rig.worker.perform(director)
    assert waiting(rig, "background") == 4
    rig.redis.delete(rig.service.db.key("worker", "lanes", "background"))
    rig.worker.perform(first)
    rig.work()
    assert me.get(tournament)["status"] == "finished"


def test_pairs_that_two_workers_play_at_once_all_count(make_rig, monkeypatch):
    rig = make_rig(ladder_pairs_to_settle=1, tournament_workers=64)
    ladder = create(rig.register())
    enter(rig.register(), ladder), enter(rig.register(), ladder, CHATTY)
    other, play_pair, played = runner.TaskExecutor(rig.another_process()), playing._play_pair, []

    def interrupted(*args):
        if task := not other.running and rig.take_job("background"):
            other.perform(task)
        played.append(play_pair(*args))
        return played[-1]

    monkeypatch.setattr(playing, "_play_pair", interrupted)
    settle(rig)
    other.service.uploads.close()
    view = rig.anyone.get(ladder)
    assert (view["played"], view["settled"]) == (len(played), True)
    assert len(rig.keys("match")) == 2 * len(played)


def test_quick_versions_settle_without_a_slow_one_or_a_slow_baseline():
    costs = Costs(slow={"heavy", "deep"})
    pairs = {}

    def play_all(slow):
        house, practice = ["deep", "greedy"], {"deep": 6, "greedy": 6}
        while due := Planner(["a", "b", "heavy"], house, pairs, {}, 12, practice, costs).next_pairs(
            5, slow=slow
        ):
            for two in due:
                assert bool(costs.slow & set(two)) == slow
                key = tuple(sorted(two))
                pairs[key] = (pairs.get(key, (0,))[0] + 1,)
        return {bot: sum(n for two, (n,) in pairs.items() if bot in two) for bot in ("a", "heavy")}

    quick = play_all(slow=False)
    assert (quick["a"] >= 12, quick["heavy"]) == (True, 0)
    assert play_all(slow=True)["heavy"] >= 12
    assert pairs["a", "deep"][0] >= 6


def test_the_version_that_has_had_least_time_goes_first():
    pairs = {("cheap", "house"): (40,), ("dear", "house"): (5,)}
    costs = Costs({"cheap": Cost(1, 1), "dear": Cost(10, 1)})
    chosen = Planner(["cheap", "dear"], ["house"], pairs, {}, costs=costs).next_pairs(1)
    assert chosen[0][0] == "cheap"


def test_a_closed_ladder_plays_on_only_once_its_final_is_over(rig):
    teacher = rig.register()
    ladder = create(teacher)
    enter(rig.register(), ladder), enter(rig.register(), ladder, CHATTY)
    rig.work(["checks"])
    final = f"/v1/tournaments/{teacher.post(f'{ladder}/close')['final']}"
    while teacher.get(final)["status"] == "running":
        assert teacher.get(ladder)["played"] == 0
        rig.worker.perform(rig.service.due.take(BACKGROUND_LANES))
    rig.work()
    assert not any(row["provisional"] for row in teacher.get(ladder)["standings"])


@pytest.fixture
def a_hundredth_a_move(monkeypatch):
    """The clock is read twice for each move, and a turn at a worker holds one match or pair."""
    ticks = count()
    monkeypatch.setattr(jobs, "time", type("Clock", (), {"monotonic": lambda: next(ticks) / 100}))


@pytest.mark.usefixtures("a_hundredth_a_move")
@pytest.mark.parametrize("format_", ["round_robin", "swiss"])
def test_a_tournament_says_how_long_is_left(rig, me, format_):
    tournament = organise(me, format=format_, matches_per_pairing=4)
    total = me.get(tournament)["total"]
    assert me.get(tournament)["estimate"] == {"matches_left": total, "seconds_left": None}
    add_workers(rig, 2)
    while (view := me.get(tournament))["played"] < 2:
        rig.worker.perform(rig.take_job("background"))
    assert view["estimate"]["matches_left"] == total - 2
    assert view["estimate"]["seconds_left"] == pytest.approx((total - 2) * 1.56 / 2, abs=1)
    rig.work()
    assert me.get(tournament)["estimate"] == {"matches_left": 0, "seconds_left": 0}


@pytest.mark.usefixtures("a_hundredth_a_move")
def test_the_organiser_sizes_the_final_and_is_told_what_that_buys(rig):
    teacher, student = rig.register(), rig.register()
    ladder = create(teacher, final_matches=400, baseline_pairs=50)
    assert teacher.get(ladder)["estimate"] == {"matches_left": 0, "seconds_left": 0, "final": None}
    enter(student, ladder), enter(rig.register(), ladder, CHATTY)
    settle(rig)
    large = teacher.get(ladder)["estimate"]["final"]
    assert large.pop("seconds_left") == pytest.approx(600 * 1.56, rel=0.1)
    assert large == {"matches_left": 600, "final_margin": 0.049, "baseline_margin": 0.098}
    student.post(f"{ladder}/final-size", {"final_matches": 2}, expect="not_the_organiser")
    teacher.post(f"{ladder}/final-size", {"final_matches": 4})
    small = teacher.post(f"{ladder}/final-size", {"baseline_pairs": 1})["estimate"]["final"]
    closed = teacher.post(f"{ladder}/close")
    last = (teacher.get(f"/v1/tournaments/{closed[it]}") for it in ("final", "baseline_tournament"))
    assert sum(each["total"] for each in last) == small["matches_left"] == 8
    assert closed["estimate"] == {
        "matches_left": 8,
        "seconds_left": small["seconds_left"],
        "final": None,
    }
    teacher.post(f"{ladder}/final-size", {"final_matches": 6}, expect="ladder_closed")
    teacher.delete(ladder)
    assert id_of(ladder) not in rig.keys("costs")
