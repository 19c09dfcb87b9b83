"""Clocks and house bots never wait behind other work, and a slow server costs nobody a turn."""

import threading
from types import SimpleNamespace

import pytest

from cardhockey.engine.forms import time_from_json
from cardhockey.store import outages
from cardhockey.store.due import Task
from tests.processes import wait_for
from tests.rig import ME, id_of
from tests.tournaments.playing import organise

FIRST_MOVE = """
from cardhockey.bots import Bot

class First(Bot):
    def choose(self, view, rng):
        return view.legal_moves[0]
"""


@pytest.fixture
def hosting(make_rig, tmp_path):
    (tmp_path / "first.py").write_text(FIRST_MOVE)
    return make_rig(bots_dir=str(tmp_path), bot_move_seconds=60)


def test_a_live_worker_never_asks_a_hosted_bot(hosting):
    rig, me = hosting, hosting.register()
    match = me.create(seats=["me", "bot:random", "bot:random", "bot:first"], turn_seconds=10)
    rig.work(["live"])
    assert me.get(match)["turn"] == 3
    rig.work(["hosted"])
    me.move(match)
    rig.work(["live"])
    rig.time += 60_000
    rig.work(["live"])
    assert me.get(match)["turn"] == 3
    rig.work(["hosted"])
    assert me.get(match)["turn"] == 0


def test_a_turn_that_the_first_release_left_in_the_live_lane_is_moved(hosting):
    rig, me = hosting, hosting.register()
    match = me.create(seats=["me", "me", "bot:first", "me"])
    rig.service.due.schedule(Task("match", id_of(match), "hosted"), None)
    rig.service.due.schedule(Task("match", id_of(match), "live"), rig.time)
    rig.work()
    assert me.get(match)["turn"] == 3


def test_a_tournaments_bots_wait_behind_those_of_a_casual_match(rig, me):
    me.post(f"{organise(me, ['me', 'bot:random'])}/start")
    rig.work(["live"])
    assert me.get("/v1/me/turns")["items"] == []
    rig.work(["tournament"])
    assert len(me.get("/v1/me/turns")["items"]) == 2


def test_a_deadline_waits_for_a_stalled_api_and_the_time_is_given_back(make_rig, monkeypatch):
    rig = make_rig(stall_seconds=2)
    me, stalled, released = rig.register(), threading.Event(), threading.Event()
    match = me.create(seats=ME, turn_seconds=10)
    wait_for(rig.service.hub.listening.is_set, "the subscription")
    tick = rig.service.hub.heartbeat.tick
    monkeypatch.setattr(
        rig.service.hub.heartbeat, "tick", lambda: stalled.set() or (released.wait() and tick())
    )
    assert stalled.wait(30)
    rig.wait(10)
    rig.wait(60)  # with no other process to serve the players, there is no end to the wait
    assert [event["type"] for event in me.events(match)][-1] == "cards_dealt"

    monkeypatch.undo()
    rig.time += 4_000
    heartbeat = rig.service.hub.heartbeat
    heartbeat.beat(stalled_since=rig.time - 67_000)
    released.set()
    rig.work()
    assert me.events(match)[-1]["type"] == "clock_restarted"
    assert time_from_json(me.get(match)["deadline"]) == rig.time + 5_000


@pytest.mark.parametrize(("pause", "lost"), [(0.3, []), (3, [3_000])])
def test_the_heartbeat_reports_a_pause_of_its_process(rig, monkeypatch, pause, lost):
    rig.close()
    monkeypatch.setattr(outages, "time", SimpleNamespace(time=lambda: 1000.0))
    heartbeat = outages.Heartbeat(rig.another_process().db, 0.25)
    rig.time += 10_000
    monkeypatch.setattr(outages.time, "time", lambda: 1000.0 + pause)
    heartbeat.tick()
    found = outages.outages_since(rig.service.db, rig.time - 1)
    assert [end - start for start, end in found] == lost
