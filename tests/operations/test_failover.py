"""Two replicas and two Sentinels, all with TLS and passwords."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import redis

from cardhockey.accounts.use_cases.following import subscribe
from cardhockey.api import create_app, drain
from cardhockey.config import Config
from cardhockey.store.connection import connect, sentinels_of
from cardhockey.store.database import Database
from cardhockey.store.troubles import NotReplicated
from tests.docs.examples import ROOT
from tests.operations.failovers import PASSWORD, SENTINEL_PASSWORD, Watched
from tests.processes import cardhockey, serve, wait_for
from tests.rig import ME
from tests.server.playing import Player

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with Watched(tmp_path_factory.mktemp("watched"), replicas=2, sentinels=2, tls=True) as store:
        yield store


@pytest.fixture
def db(store):
    with connect(store.url) as db:
        db.ping()
        yield db


def test_nothing_is_confirmed_or_shown_while_a_replica_that_could_be_promoted_lacks_it(
    store, db, make_rig, monkeypatch
):
    monkeypatch.setattr("cardhockey.store.sending.WAIT_MS", 1_000)
    rig = make_rig(db, redis_url=store.url)
    me = rig.register()
    match = me.create(seats=ME)
    view = me.move(match)["match"]  # so that the next move needs no read before its append
    move = view["legal_moves"][0] | {"version": view["version"]}
    topic, stream = f"match:{view['id']}", rig.service.matches.streams.key(view["id"])
    stored = db.xlen(stream)

    with subscribe(rig.service, topic, None) as follower:
        assert follower.wait(60), "it is woken once it is subscribed"
        store.cut_off(behind := store.replicas()[0])
        refused = me.post(f"{match}/moves", move, expect="unavailable")
        assert follower.wait(60).state is None, "the news does not show the move"
    assert "waiting for its replicas" in refused["detail"]
    assert db.xlen(stream) == stored + 1, "the primary has it, and so has the other replica"

    rig.restart()  # a process that has not yet seen the trouble, and writes nothing itself
    me.post(f"{match}/moves", move, expect="unavailable")
    me.get(f"{match}/events", expect="unavailable")
    assert "replica" in rig.anyone.get("/readyz", expect="unavailable")["detail"]
    with pytest.raises(redis.ResponseError, match="1 of 2"):
        rig.another_process().db.run("write", (), b'[["DEL", "anything"]]', alone=True)

    store.reconnect(behind)
    wait_for(lambda: me.send("POST", f"{match}/moves", move).status_code == 200)
    with store.client(behind) as replica:
        assert replica.xlen(stream) == stored + 1


def test_a_replica_that_cannot_be_promoted_is_not_taken_for_one_that_can(tmp_path, monkeypatch):
    """As when only the Sentinels are cut off from the primary and one replica."""
    monkeypatch.setattr("cardhockey.store.sending.WAIT_MS", 300)
    with (
        Watched(tmp_path, replicas=2, sentinels=1, down_after_ms=2_000) as store,
        connect(store.url) as client,
    ):

        def is_confirmed():
            with suppress(NotReplicated):
                return Database(client, "a", replicas=1).call("SET", "a:b", "c")

        unheard, promotable = store.replicas()
        with store.client(unheard) as replica:
            replica.execute_command("ACL SETUSER default -ping")
        wait_for(lambda: is_confirmed() and sentinels_of(client).candidates == 1)
        store.cut_off(promotable)
        assert not is_confirmed()
        store.reconnect(promotable)
        wait_for(is_confirmed)


def test_a_wrong_password_for_the_sentinels_is_named_and_not_shown(store):
    done = cardhockey("doctor", env={"REDIS_URL": store.url.replace(SENTINEL_PASSWORD, "guess")})
    assert "needs the right password, as in ?sentinel_password=" in done.stdout
    assert (done.returncode, "guess" in done.stdout + done.stderr) == (1, False)


def test_the_sentinels_acl_in_the_docs_is_enough(store):
    page = (ROOT / "docs/redis.md").read_text(encoding="utf-8")
    for port in store.sentinels:
        with store.client(port) as sentinel:
            sentinel.execute_command(*re.search("ACL SETUSER watcher.*", page)[0].split())
    with connect(store.url.replace(SENTINEL_PASSWORD, "PASSWORD&sentinel_username=watcher")) as db:
        assert (db.ping(), sentinels_of(db).troubles()) == (True, [])


def test_a_planned_failover_moves_every_connection_and_loses_nothing(store, db, tmp_path):
    def keep_creating():
        while not stopped:
            answer = ada.post("/v1/matches", {"seats": ME})
            assert answer.status_code in (201, 503)
            if answer.is_success:
                made.append(answer.json()["id"])
            time.sleep(0.02)

    def our_clients_of(server):
        """Those that are blocked or subscribed. An idle one moves when it is next used."""
        waiting = [each for each in server.client_list() if {"b", "P"} & set(each["flags"])]
        return [each for each in waiting if "sentinel" not in each["name"]]

    env = {"REDIS_URL": store.url}
    env |= {"CARDHOCKEY_RATE_LIMITS": "off", "CARDHOCKEY_LOG_LEVEL": "debug"}
    made, stopped = [], False
    with serve(tmp_path, env=env) as service, ThreadPoolExecutor() as threads:
        ada = Player(service.http)
        match = ada.create()
        blocked = threads.submit(connect(store.url, reply_seconds=100).blpop, ["nothing"], 90)
        creating = threads.submit(keep_creating)
        try:
            wait_for(lambda: len(made) > 3)
            with store.client(store.primary()) as old:
                # However slow this machine is, the Sentinels cannot demote it before we have moved.
                old.execute_command("ACL SETUSER", "default", "-slaveof", "-replicaof")
                assert our_clients_of(old)
                store.fail_over()
                with pytest.raises(redis.ConnectionError, match="no longer the primary"):
                    blocked.result()
                wait_for(lambda: not our_clients_of(old))
                assert old.info()["role"] == "master", "it has not been told yet"
                wait_for(lambda: sentinels_of(db).primary)
                assert db.info()["tcp_port"] == store.servers[store.primary()].port
                old.execute_command("ACL SETUSER", "default", "+@all")
                old.replicaof("127.0.0.1", store.primary())  # Sentinel would take ten seconds
            before = len(made)
            wait_for(lambda: len(made) > before + 3)
        finally:
            stopped = True
        creating.result()
        wait_for(lambda: store.replicas_online() == 2 and service.http.get("/readyz").is_success)
        assert db.exists(*(f"cardhockey:match:{each}" for each in made)) == len(made)
        moved = ada.move(match)
        heard = ada.get(f"{match}/events?after={moved['version']}&wait=60")
        assert heard.json()["events"], "a worker has played on, and the API has heard"
    for secret in (PASSWORD, "hunter%2F2", SENTINEL_PASSWORD, "Traceback"):
        assert secret not in service.output


def test_a_failover_to_a_replica_that_loses_data_confirms_nothing(tmp_path):
    def register():
        return http.post("/v1/players", json={"name": "Ada"})

    with Watched(tmp_path, replicas=1, sentinels=1) as store:
        with store.client(store.replicas()[0]) as replica:
            replica.config_set("appendonly", "no")
            http = (app := create_app(Config(redis_url=store.url))).test_client()
            assert register().status_code == 201

            with store.client(store.fail_over()) as old:
                old.replicaof("127.0.0.1", store.primary())
            wait_for(lambda: store.replicas_online() == 1)

            wait_for(lambda: "Set `appendonly yes`" in http.get("/readyz").text)
            assert register().status_code == 503
            replica.config_set("appendonly", "yes")
            wait_for(lambda: register().status_code == 201)
        drain(app)
