"""What an API process makes of the workers' word on which hosted bots have loaded."""

import json
import time
from types import SimpleNamespace

import pytest

from cardhockey.matches.jobs import duties
from cardhockey.matches.use_cases import bots as catalog
from cardhockey.runners import child, registry
from cardhockey.store import worker_reports
from cardhockey_workers.runner import TaskExecutor
from cardhockey_workers.sweeper import Sweeper
from tests.kit.samples import wait_for, write_bot
from tests.rig import id_of

pytestmark = pytest.mark.slow

SEATS = {"seats": ["me"] + ["bot:sample"] * 3}


@pytest.fixture
def rig(make_rig, tmp_path):
    write_bot(tmp_path, on_load="import not_installed_anywhere")
    return make_rig(bots_dir=str(tmp_path), bot_move_seconds=60)


def is_listed(rig):
    return "sample" in [bot["id"] for bot in rig.anyone.get("/v1/catalog")["bots"]]


def test_a_bot_that_does_not_load_is_refused_until_it_is_mended(rig, me, tmp_path, monkeypatch):
    monkeypatch.setattr(child, "FIRST_RETRY_SECONDS", 0.2)
    monkeypatch.setattr(registry, "WATCH_SECONDS", 0.05)
    bots, sweeper = rig.worker.service.bots, Sweeper(rig.worker)
    waiting = me.create(seats=["me", "open", "open", "open"])
    bots.keep_loaded()
    wait_for(lambda: bots.unloaded()["sample"])
    sweeper.report_bots()
    assert not is_listed(rig)
    for path, body in [
        ("/v1/matches", SEATS),
        (f"{waiting}/fill", {"bot": "sample"}),
        ("/v1/tournaments", {"entrants": ["bot:sample", "bot:random"]}),
    ]:
        problem = json.dumps(me.post(path, body, expect=422))
        assert "did not load. It imports not_installed_anywhere, which is not installed" in problem
        assert "sample.py" not in problem
    write_bot(tmp_path)
    wait_for(lambda: not bots.unloaded())
    sweeper.report_bots()
    assert is_listed(rig)
    me.create(**SEATS)


def test_with_no_worker_up_every_bot_can_be_seated(rig, me):
    worker_reports.report(rig.service.db, "killed", {"sample": "It raised KeyError."})
    assert not is_listed(rig)
    rig.time += worker_reports.REPORT_MS
    assert is_listed(rig)
    me.create(**SEATS)


def test_one_worker_that_has_loaded_a_bot_is_enough(rig):
    worker_reports.report(rig.service.db, "old", {"sample": "It raised KeyError."})
    worker_reports.report(rig.service.db, "new", {"sample": None})
    assert worker_reports.unloaded(rig.service.db) == {"sample": None}
    worker_reports.report(rig.service.db, "new", {})
    assert is_listed(rig)


def test_a_worker_that_loads_no_bots_does_not_vouch_for_them(rig):
    worker_reports.report(rig.service.db, "hosted", {"sample": "It raised KeyError."})
    Sweeper(TaskExecutor(rig.another_process(), ["live", "tournament"])).tick()
    assert not is_listed(rig)


@pytest.mark.parametrize(("outcome", "status"), [({}, 201), ({"sample": "It hung."}, 422)])
def test_seating_a_bot_that_is_loading_waits_for_the_outcome(rig, me, monkeypatch, outcome, status):
    def sleep(_):
        worker_reports.report(rig.service.db, "worker", outcome)

    monkeypatch.setattr(catalog, "time", SimpleNamespace(monotonic=time.monotonic, sleep=sleep))
    worker_reports.report(rig.service.db, "worker", {"sample": None})
    assert not is_listed(rig)
    me.post("/v1/matches", SEATS, expect=status)


def test_a_worker_puts_off_the_turn_of_a_bot_that_is_loading(rig, me, tmp_path):
    write_bot(tmp_path, on_load="while not (HERE / 'go').exists(): time.sleep(0.02)")
    match, worker = me.create(**SEATS), rig.worker.service
    worker.bots.keep_loaded()
    assert duties.do_duties(worker, id_of(match), "hosted") == rig.time + duties.LOADING_RECHECK_MS
    (tmp_path / "go").touch()
    wait_for(lambda: not worker.bots.unloaded())
    rig.wait(1)
    assert [play["substitute"] for play in me.events(match, "card_played")] == [None, None]
