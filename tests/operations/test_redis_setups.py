import logging
from contextlib import ExitStack

import pytest

from cardhockey.config import Config
from cardhockey.server import ServerError
from cardhockey.server.stores import check_named_redis
from cardhockey.store.connection import connect
from tests.needs import need_redis
from tests.operations.certificates import self_signed
from tests.processes import Process, RedisServer, cardhockey, free_port, serve, wait_for
from tests.serve.playing import Player


@pytest.mark.parametrize(
    ("settings", "warnings"),
    [
        ("", []),
        ("--appendonly no", ["appendonly no"]),
        ("--appendfsync everysec", ["appendfsync everysec"]),
        ("--no-appendfsync-on-rewrite yes", ["during a rewrite"]),
        ("--maxmemory-policy allkeys-lru", ["evicts whole matches"]),
        ("--appendonly no --rename-command CONFIG hidden", ["appendonly no"]),
        ("--rename-command CONFIG hidden", ["does not show when it saves"]),
        ("--rename-command GETEX hidden", ["denies what the service needs: GETEX."]),
    ],
)
def test_a_start_warns_of_a_redis_that_may_lose_data(settings, warnings, tmp_path, caplog):
    with RedisServer(tmp_path, *settings.split()) as store, caplog.at_level(logging.WARNING):
        check_named_redis(Config(redis_url=store.url))
    for warning, message in zip(warnings, caplog.messages, strict=True):
        assert warning in message


def test_a_start_refuses_a_redis_that_is_too_old(shared_redis, monkeypatch):
    monkeypatch.setattr("redis.Redis.info", lambda _: {"redis_version": "6.0.16"})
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
        wait_for(lambda: db.pipeline(False).incr("mark").wait(1, 1000).execute()[1])

        primary.kill()

        answers = []
        wait_for(lambda: answers.append(ada.try_move(match, view)) or answers[-1].is_success)
        assert {answer.status_code for answer in answers} <= {200, 503}
        assert ada.finish(match)["winner"]
        assert ada.events(match)[: len(told)] == told
        assert db.info()["tcp_port"] == replica.port
