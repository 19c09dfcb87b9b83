import logging
from contextlib import ExitStack
from dataclasses import replace

import httpx
import pytest

from cardhockey.config import Config
from cardhockey.server import ServerError
from cardhockey.server.stores import check_named_redis
from cardhockey.server.supervisor import python_module
from cardhockey.store.connection import connect
from cardhockey.store.database import FORMAT, Database
from cardhockey.store.troubles import LosesWrites
from tests.needs import need_redis
from tests.operations.certificates import self_signed
from tests.processes import (
    CARDHOCKEY,
    ONE_WORKER,
    Process,
    RedisServer,
    cardhockey,
    environment,
    free_port,
    serve,
    wait_for,
)
from tests.server.playing import Player

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("--appendonly no", "Set `appendonly yes`"),
        ("--appendfsync everysec", "Set `appendfsync always`"),
        ("--no-appendfsync-on-rewrite yes", "during a rewrite"),
        ("--maxmemory-policy allkeys-lru", "evicts whole matches"),
        ("--maxmemory-policy volatile-ttl", "Set `maxmemory-policy noeviction`"),
        ("--appendonly no --rename-command CONFIG hidden", "Set `appendonly yes`"),
    ],
)
def test_a_redis_that_loses_data_is_refused_unless_allowed(settings, words, tmp_path, caplog):
    with RedisServer(tmp_path, *settings.split()) as store, caplog.at_level(logging.WARNING):
        with pytest.raises(ServerError, match=words):
            check_named_redis(Config(redis_url=store.url))
        check_named_redis(Config(redis_url=store.url, allow_data_loss=True))
    [message] = caplog.messages
    assert words in message


@pytest.mark.parametrize(
    ("settings", "warnings"),
    [
        ("", []),
        ("--rename-command CONFIG hidden", ["does not show when it saves"]),
        ("--rename-command GETEX hidden", ["denies what the service needs: GETEX."]),
    ],
)
def test_a_start_warns_of_what_it_cannot_see_or_do(settings, warnings, tmp_path, caplog):
    with RedisServer(tmp_path, *settings.split()) as store, caplog.at_level(logging.WARNING):
        check_named_redis(Config(redis_url=store.url))
    for warning, message in zip(warnings, caplog.messages, strict=True):
        assert warning in message


@pytest.mark.parametrize(
    ("name", "bad", "good"),
    [("appendonly", "no", "yes"), ("maxmemory-policy", "allkeys-lru", "noeviction")],
)
def test_nothing_is_served_while_a_changed_setting_loses_data(make_rig, tmp_path, name, bad, good):
    with RedisServer(tmp_path) as store, store.client() as db:
        rig = make_rig(store.client(), redis_url=store.url)
        rig.service.due.report_alive("live", "one")
        rig.anyone.get("/readyz")
        db.config_set(name, bad)
        assert f"`{name} {good}`" in rig.anyone.get("/readyz", expect="unavailable")["detail"]
        rig.anyone.post("/v1/players", {"name": "Ada"}, expect="unavailable")
        db.config_set(name, good)
        rig.register()

        db.config_set(name, bad)  # and with nobody asking /readyz
        wait_for(lambda: rig.anyone.send("GET", "/v1/matches").status_code == 503)
        rig.close()


def test_not_one_write_is_confirmed_by_another_server_that_loses_data(tmp_path, monkeypatch):
    monkeypatch.setattr("cardhockey.store.requirements._RECHECK_SECONDS", 3_600)
    with RedisServer(tmp_path) as store:
        db = Database(store.client(), "hockey")
        db.refuse_data_loss()
        db.call("SET", "score", 1)
        store.kill()
        store.command += ["--appendonly", "no"]
        store.start()
        with pytest.raises(LosesWrites):
            db.call("SET", "score", 2)


def test_a_worker_does_nothing_on_a_redis_that_loses_data(tmp_path):
    with RedisServer(tmp_path, "--appendonly", "no") as store, store.client() as db:
        command = python_module("cardhockey_workers", "live")
        with Process(tmp_path, command, environment({"REDIS_URL": store.url})) as worker:
            worker.wait_for_output("Set `appendonly yes`")
            assert db.keys() == []
            db.config_set("appendonly", "yes")
            wait_for(lambda: db.exists("cardhockey:worker:lanes:live"))


def test_serve_outlasts_the_loss_of_redis_while_it_waits_for_its_workers(tmp_path):
    with RedisServer(tmp_path) as store, store.client() as db:
        db.set("cardhockey:format", FORMAT)
        db.config_set("min-replicas-to-write", 1)  # so that no worker can report
        command = [*CARDHOCKEY, "serve", "--port=0", "--api-processes=1", *ONE_WORKER]
        with Process(tmp_path, command, environment({"REDIS_URL": store.url})) as service:
            service.wait_for_output("warming up")
            store.kill()
            url = service.wait_for_output(r"is ready at (\S+)\s")[1]
            store.start()
            service.wait_for(
                lambda: httpx.get(f"{url}/readyz", trust_env=False).is_success, "ready"
            )


def test_a_start_refuses_a_redis_that_is_too_old(shared_redis, monkeypatch):
    monkeypatch.setattr(
        "cardhockey.store.requirements.facts", lambda _: {"redis_version": "6.0.16"}
    )
    with pytest.raises(ServerError, match=r"it is version 6\.0\.16, and 6\.2 or newer is needed"):
        check_named_redis(Config(redis_url=shared_redis.url))


def test_a_match_is_played_over_tls_with_a_password(tmp_path):
    (certificate, key), port = self_signed(tmp_path), free_port()
    tls = ("--tls-port", port, "--tls-cert-file", certificate, "--tls-key-file", key)
    url = f"rediss://:hunter%2F2@127.0.0.1:{port}/3"

    with RedisServer(tmp_path, *tls, "--tls-auth-clients", "no", "--requirepass", "hunter/2"):
        assert "CERTIFICATE_VERIFY_FAILED" in cardhockey("worker", "--redis-url", url).stderr
        with serve(tmp_path, env={"REDIS_URL": f"{url}?ssl_ca_certs={certificate}"}) as service:
            ada = Player(service.http)
            assert ada.finish(ada.create())["winner"]
            commands = " ".join(each.command for each in service.descendants())
            assert "hunter" not in service.output + commands


def test_replicas_are_waited_for_with_sentinels_unless_the_operator_says_otherwise():
    url = "rediss+sentinel://watcher/hockey"
    assert replace(Config.from_env({}), redis_url=url).wait_for_replicas == 1
    for said, waited_for in (("", 1), ("0", 0), ("2", 2)):
        config = Config.from_env({"REDIS_URL": url, "CARDHOCKEY_WAIT_FOR_REPLICAS": said})
        assert config.wait_for_replicas == waited_for
        assert Config.from_env(config.to_env()) == config
    assert not Config.from_env(Config(redis_url="redis://primary").to_env()).wait_for_replicas


def sentinel(folder, primary):
    port = free_port()
    settings = folder / f"sentinel-{port}.conf"
    settings.write_text(
        f"bind 127.0.0.1\nport {port}\ndir {folder}\nrequirepass watchword\n"
        f"sentinel monitor hockey 127.0.0.1 {primary.port} 1\n"
        "sentinel auth-pass hockey hunter2\n"
        "sentinel down-after-milliseconds hockey 1500\n"
        "sentinel failover-timeout hockey 5000\n"
    )
    return Process(folder, [need_redis(), settings, "--sentinel"]), port


def test_play_goes_on_after_a_sentinel_failover(tmp_path):
    shared = ("--requirepass", "hunter2", "--masterauth", "hunter2")
    shared += ("--repl-diskless-sync-delay", 0)
    with ExitStack() as stack:
        primary = stack.enter_context(RedisServer(tmp_path, *shared))
        following = ("--replicaof", "127.0.0.1", primary.port)
        replica = stack.enter_context(RedisServer(tmp_path, *shared, *following))
        replica.wait_for_output("sync: Finished with success")
        watcher, port = sentinel(tmp_path, primary)
        stack.enter_context(watcher).wait_for_output(r"\+slave")
        sentinels = f"127.0.0.1:{free_port()},127.0.0.1:{port}"  # the first is down
        url = f"redis+sentinel://:hunter2@{sentinels}/hockey?sentinel_password=watchword"
        service = stack.enter_context(serve(tmp_path, f"--redis-url={url}"))
        ada = Player(service.http)
        match = ada.create()
        ada.move(match)
        view, told = ada.await_turn(match), ada.events(match)
        db = connect(url)

        primary.kill()
        watcher.wait_for_output(r"\+switch-master")
        assert ada.try_move(match, view).status_code == 503, "no replica could hold it"
        primary.command += ["--replicaof", "127.0.0.1", str(replica.port)]
        primary.start()

        answers = []
        wait_for(lambda: answers.append(ada.try_move(match, view)) or answers[-1].is_success)
        assert {answer.status_code for answer in answers} <= {200, 503}
        assert ada.finish(match)["winner"]
        assert ada.events(match)[: len(told)] == told
        assert db.info()["tcp_port"] == replica.port
