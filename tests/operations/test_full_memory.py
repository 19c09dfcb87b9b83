"""A Redis at `maxmemory` takes nothing new, but lets the operator get out."""

from contextlib import contextmanager

import pytest

from cardhockey.ladders.jobs import directing
from cardhockey.operations import retention
from cardhockey.store.due import MAX_ATTEMPTS
from cardhockey.tournaments.jobs.directing import delete_tournament
from tests.processes import RedisServer, serve, wait_for
from tests.rig import ME, id_of
from tests.runners.uploads import STARTER
from tests.server.playing import Player
from tests.tournaments.playing import start_with


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as store:
        yield store


@pytest.fixture
def rig(make_rig, store):
    return make_rig(store.client(), retention_days=1)


@contextmanager
def full(store):
    with store.client() as db:
        db.config_set("maxmemory", 1)
        try:
            yield
        finally:
            db.config_set("maxmemory", 0)


@contextmanager
def nearly_full(store, rig):
    with store.client() as db:
        db.setrange("ballast", 40_000_000, "x")
        memory = db.info("memory")
        db.config_set("maxmemory", memory["used_memory"] * 105 // 100)
        try:
            wait_for(lambda: rig.anyone.send("POST", "/v1/players", {"name": "x"}).json.get("code"))
            yield
        finally:
            db.config_set("maxmemory", 0)
            db.delete("ballast")


def ladder_of(user):
    return "/v1/ladders/" + user.post("/v1/ladders", {"name": "Rungs"}, expect=201)["id"]


def test_near_the_ceiling_nothing_begins_but_a_match_can_finish(store, rig, me):
    match = me.create(seats=["me", *["bot:random"] * 3])
    terms = {"entrants": ["bot:greedy", "bot:random"], "matches_per_pairing": 2}
    cup = "/v1/tournaments/" + me.post("/v1/tournaments", terms, expect=201)["id"]
    with nearly_full(store, rig):
        for path, body in [
            ("/v1/matches", {}),
            ("/v1/ladders", {}),
            ("/v1/players", {"name": "Late"}),
            ("/v1/me/submissions", STARTER),
        ]:
            assert "nearly out of memory" in me.post(path, body, expect="unavailable")["detail"]
        for _ in range(MAX_ATTEMPTS + 2):
            rig.wait(600)
        while moves := me.get(match)["legal_moves"]:
            me.post(f"{match}/moves", moves[0])
            rig.work()
        assert me.get(match)["status"] == "finished"
        me.get(f"{match}/analysis", expect="unavailable")
        assert (me.get(cup)["played"], rig.keys("source")) == (0, [])
    rig.wait(4)
    assert me.get(cup)["status"] == "finished"


def test_players_can_delete(store, rig, me):
    cup, ladder = start_with(me, ["bot:greedy", "bot:random"]), ladder_of(me)
    token = me.post("/v1/me/tokens", {"name": "spare"}, expect=201)["id"]
    leaver = rig.register("Leaver")
    leaver.create()
    with full(store):
        assert "out of memory" in me.post("/v1/matches", {}, expect="unavailable")["detail"]
        assert "maxmemory" in me.get("/readyz", expect="unavailable")["detail"]
        for path in (cup, ladder, f"/v1/me/tokens/{token}"):
            me.delete(path)
        leaver.delete("/v1/me")
        rig.work()
        assert rig.keys("tournament") == rig.keys("ladder") == []
        assert (len(rig.keys("match")), rig.keys("player")) == (1, [me.id])


def test_the_operator_can_remove(store, rig, me):
    cup, ladder = start_with(me, ["bot:greedy", "bot:random"]), ladder_of(me)
    with full(store):
        delete_tournament(rig.service, id_of(cup))
        directing.delete_ladder(rig.service, id_of(ladder))
    assert rig.keys("tournament") == rig.keys("ladder") == rig.keys("match") == []


def test_retention_keeps_a_result_that_was_never_counted(store, rig, me):
    me.resign(me.create())
    rig.service.due.schedule(retention.RETENTION, rig.time + 1)
    with full(store):
        rig.wait(days=2)
        assert rig.keys("match") == []
    assert [each["status"] for each in me.get("/v1/me/matches")["items"]] == ["finished"]


def test_a_job_that_waits_for_memory_is_not_parked(store, rig, me):
    match = me.create(seats=["me", "bot:random", "bot:random", "bot:random"])
    version = me.get(match)["version"]
    with full(store):
        for _ in range(MAX_ATTEMPTS + 2):
            rig.wait(600)
        assert me.get(match)["version"] == version
    rig.wait(4)
    assert me.get(match)["legal_moves"]


@pytest.mark.slow
def test_a_service_that_starts_on_a_full_redis_runs_retention(store, tmp_path, make_rig):
    rig = make_rig(store.client(), key_prefix="cardhockey")
    rig.time = 1_000_000_000_000
    me = rig.register()
    me.resign(me.create(seats=ME), seat=0)
    rig.close()
    env = {"REDIS_URL": store.url, "CARDHOCKEY_RETENTION_DAYS": "1"}
    with full(store), serve(tmp_path, "--background-workers=1", env=env) as service:
        wait_for(lambda: not rig.keys("match"), "retention")
        store.client().config_set("maxmemory", 0)
        ada = Player(service.http)
        assert ada.await_turn(ada.create(seats=["me", *["bot:random"] * 3]))["legal_moves"]
    assert "Traceback" not in service.output
