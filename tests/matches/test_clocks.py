import pytest

from cardhockey.api import drain
from cardhockey.commits import Outage
from cardhockey.engine.forms import time_from_json
from cardhockey.matches.rules.agenda import fair_deadline
from cardhockey.store import outages
from cardhockey.store.outages import up_since
from tests.processes import wait_for
from tests.rig import ME, id_of


def substitutes(user, match, seat=0):
    return [
        event["substitute"] for event in user.events(match, "card_played") if event["seat"] == seat
    ]


def test_a_plain_bot_moves_at_a_missed_deadline_and_the_event_says_so(rig, me):
    match = me.create(turn_seconds=10)
    assert me.get(match)["deadline"] is None  # bots have no clock
    rig.work()
    assert time_from_json(me.get(match)["deadline"]) == rig.time + 10_000
    rig.wait(9.999)
    assert substitutes(me, match) == []
    rig.wait(0.001)
    assert substitutes(me, match) == ["timeout"]
    assert time_from_json(me.get(match)["deadline"]) == rig.time + 10_000


def test_after_three_misses_the_bot_keeps_the_seat_until_its_owner_returns(rig, me):
    friend = rig.register()
    match = me.create(turn_seconds=10, seats=["me", "open", "bot:random", "bot:random"])
    friend.post(f"{match}/join")
    rig.work()
    for _ in range(3):
        rig.wait(10)
        friend.move(match)
        rig.work()
    assert substitutes(me, match) == ["timeout"] * 3 + ["stand_in"]
    assert me.get(match)["seats"][0]["stand_in"]["id"] == "greedy"

    me.post(f"{match}/reclaim")
    friend.move(match)
    rig.work()
    assert me.get(match)["turn"] == 0


def test_making_a_move_takes_the_seat_back(me):
    match = me.create(seats=ME)
    me.post(f"{match}/hand-over", {"seat": 2})
    assert [event["type"] for event in me.move(match)["events"]] == [
        "seat_reclaimed",
        "card_played",
    ]


def test_touching_the_ice_buys_no_time(rig, me):
    match = me.create(ruleset="pub", seats=ME, turn_seconds=10)
    me.move(match)
    deadline = me.move(match)["match"]["deadline"]
    rig.wait(5)
    assert (
        me.post(f"{match}/moves", {"type": "clean_ice", "seat": 0})["match"]["deadline"] == deadline
    )


def go_down(rig, **length):
    rig.service.hub.heartbeat.beat()  # it keeps real time, and the rig's clock has jumped
    drain(rig.app)
    wait_for(lambda: up_since(rig.worker.service.db) is None, "the API to be gone")
    rig.wait(**length)
    rig.restart()


def test_downtime_never_counts_against_a_player(either_rig):
    rig, me = either_rig, either_rig.register()
    match = me.create(turn_seconds=10)
    rig.work()
    seen = me.get(match)

    rig.wait(3)
    go_down(rig, seconds=60)
    rig.wait(1)

    assert time_from_json(me.get(match)["deadline"]) == rig.time + 6_000
    assert substitutes(me, match) == []
    assert [event["seconds"] for event in me.events(match, "clock_restarted")] == [6]
    me.post(f"{match}/moves", {**seen["legal_moves"][0], "version": seen["version"]})
    rig.work()
    rig.wait(10)
    assert substitutes(me, match) == [None, "timeout"]
    me.resign(match)
    me.post("/v1/replays", me.get(f"{match}/replay"), expect=201)


def test_a_daily_restart_adds_only_its_own_length_to_a_two_day_clock(rig, me):
    match = me.create(turn_seconds=2 * 86400)
    rig.work()
    for _ in range(2):
        rig.wait(days=1, seconds=-60)
        go_down(rig, seconds=60)
    rig.wait(119.999)
    assert substitutes(me, match) == []
    rig.wait(0.001)
    assert substitutes(me, match) == ["timeout"]


@pytest.mark.parametrize(
    ("outages", "deadline"),
    [
        ([], 60),
        ([(-50, -1)], 60),
        ([(-50, 7)], 67),
        ([(10, 20), (30, 31)], 71),
        ([(10, 20), (15, 25), (16, 17)], 75),
        ([(30, 40), (65, 85)], 90),
        ([(59.9, 100)], 105),
        ([(59.9, 60.4)], 61.4),
        ([(60, 100)], 60),
    ],
)
def test_what_outages_give_back(rig, me, outages, deadline):
    history = rig.service.matches.get(id_of(me.create(seats=ME, turn_seconds=60)))
    times = [Outage(*(rig.time + round(1000 * at) for at in each)) for each in outages]
    assert fair_deadline(history, times) == rig.time + round(1000 * deadline)


def test_an_idle_match_is_abandoned_after_so_long_a_time_of_service(make_rig):
    rig = make_rig(idle_days=3)
    me = rig.register()
    match = me.create()
    rig.work()
    for _ in range(3):
        rig.wait(days=1, seconds=-1)
        go_down(rig, days=2)
    rig.wait(2.999)
    assert me.get(match)["status"] == "playing"
    rig.wait(0.001)
    assert me.get(match)["reason"] == "idle"


def test_a_month_of_downtime_costs_neither_the_turn_nor_the_match(rig, me):
    match = me.create(turn_seconds=2 * 86400)
    rig.work()
    go_down(rig, days=31)
    rig.wait(days=1)
    assert (me.get(match)["status"], substitutes(me, match)) == ("playing", [])
    rig.wait(days=1)
    assert substitutes(me, match) == ["timeout"]


def test_many_stalls_give_back_only_their_own_time_and_hide_no_outage(rig, me, monkeypatch):
    monkeypatch.setattr(outages, "_KEPT", 20)
    match = me.create(turn_seconds=10)
    rig.work()
    began = up_since(rig.service.db)
    for _ in range(11):
        rig.time += 1_300
        outages.mark_interruption(rig.service.db, rig.time - 400)
    rig.wait(0.8)
    assert (substitutes(me, match), up_since(rig.service.db)) == (["timeout"], began)

    go_down(rig, seconds=60)
    for _ in range(25):
        rig.time += 1
        outages.mark_interruption(rig.service.db, rig.time - 1)
    assert max(end - start for start, end in outages.outages_since(rig.service.db, began)) == 60_000


def test_an_idle_match_is_abandoned_and_one_that_never_started_is_removed(rig, me):
    idle, waiting, cancelled = (
        me.create(),
        *(me.create(seats=["me", *["open"] * 3]) for _ in range(2)),
    )
    me.post(f"{cancelled}/cancel")
    rig.work()
    rig.wait(days=29.9)
    assert [me.get(each)["status"] for each in (idle, waiting)] == ["playing", "waiting"]
    rig.wait(days=0.1)
    view = me.get(idle)
    assert (view["status"], view["reason"], view["winner"]) == ("abandoned", "idle", None)
    me.get(waiting, expect="not_found")
    assert (
        [item["id"] for item in me.get("/v1/me/matches")["items"]]
        == rig.keys("match")
        == [id_of(idle)]
    )
    assert rig.keys("due") == []
