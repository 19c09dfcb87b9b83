import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import redis

from cardhockey.config import ConfigError
from cardhockey.store.connection import connect, describe
from cardhockey.store.database import Database
from tests.processes import Process, RedisServer, environment, free_port, frozen, wait_for


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("redis://db.example:6379/2", "redis://db.example:6379/2"),
        (" rediss://ada:hunter2@db.example/0\n", "rediss://db.example/0"),
        ("redis://:hun@ter2@db.example", "redis://db.example"),
        ("redis://:hun/ter2@db.example", "redis://db.example"),
        ("redis://db.example?password=hunter2", "redis://db.example"),
        ("redis://db.example?password=hun@ter2", "redis://..."),
        ("unix://:hunter2@/run/redis.sock?db=1", "unix:///run/redis.sock"),
        ("redis+sentinel://:hunter2@a,b:5/main?sentinel_password=x", "redis+sentinel://a,b:5/main"),
        ("ada:hunter2@db.example", "db.example"),
    ],
)
def test_a_url_is_shown_without_its_password(url, shown):
    assert describe(url) == shown


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("localhost:6379", "should look like redis://"),
        ("http://localhost", "should look like redis://"),
        ("redis://:hunter2/x@localhost", "%2F"),
        ("redis://:hunter2?x@localhost", "%3F"),
        ("redis://:hunter2@localhost:port", "check its port"),
        ("redis://localhost/hockey", "database number"),
        ("redis://localhost?colour=blue", "options"),
        ("redis+sentinel://localhost:26379", "name the primary"),
    ],
)
def test_a_bad_url_is_refused_with_advice_and_no_password(url, advice):
    with pytest.raises(ConfigError, match=advice) as refusal:
        connect(url)
    assert "hunter2" not in str(refusal.value)


def test_a_command_whose_answer_is_lost_is_not_sent_again():
    received = []
    with socket.create_server(("127.0.0.1", 0)) as listener:

        def hang_up_unanswered():
            with listener.accept()[0] as client:
                received.append(client.recv(1024))

        listening = threading.Thread(target=hang_up_unanswered)
        listening.start()
        with pytest.raises(redis.ConnectionError):
            connect(f"redis://127.0.0.1:{listener.getsockname()[1]}").incr("goals")
        listening.join()
        assert b"goals" in received[0]
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_failures_to_connect_do_not_use_up_the_pool():
    db = connect(f"redis://127.0.0.1:{free_port()}?max_connections=1")
    for _ in range(3):
        with pytest.raises(redis.ConnectionError, match="refused"):
            db.ping()


def test_the_first_command_after_a_restart_succeeds(server):
    db = server.client()
    db.set("period", 1)
    server.kill()
    server.start()
    assert db.get("period") == b"1"


def test_scripts_from_many_threads_get_their_own_replies_and_refusals(server):
    db = Database(server.client(), "test")
    db.call("HSET", "parity", "even", "yes")

    def attempt(number):
        writes = [("NONSENSE",)] if number % 3 == 0 else [("INCR", "runs")]
        with suppress(redis.ResponseError):
            return db.write_if("parity", "even", "no" if number % 2 else "yes", writes)

    with ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(attempt, range(400)))
    assert answers == [False if n % 2 else None if n % 3 == 0 else True for n in range(400)]
    assert int(db.call("GET", "runs")) == answers.count(True)


@pytest.mark.parametrize(
    "write", [lambda db: db.call("SET", "a", "1"), lambda db: db.write([("SET", "a", "1")])]
)
def test_a_connection_to_a_demoted_primary_is_dropped(server, write):
    db, admin = Database(server.client(), "test"), server.client()
    write(db)
    before = db.call("CLIENT ID")
    admin.replicaof("127.0.0.1", free_port())
    try:
        with pytest.raises(redis.ReadOnlyError):
            write(db)
    finally:
        admin.replicaof("NO", "ONE")
    assert db.call("CLIENT ID") != before


@pytest.mark.parametrize("scheme", ["redis+sentinel", "rediss+sentinel"])
def test_sentinels_that_are_down_are_reported_briefly(scheme):
    db = connect(f"{scheme}://127.0.0.1:{free_port()}/hockey?sentinel_password=hunter2")
    with pytest.raises(redis.ConnectionError, match=r"primary 'hockey' is: Error [^<]*refused.$"):
        db.ping()


def test_a_workers_blocking_read_may_outlast_the_reply_timeout(server, tmp_path):
    def waits():
        return {each["id"] for each in server.client().client_list() if "b" in each["flags"]}

    def reads():
        return server.client().info("commandstats").get("cmdstat_blpop", {}).get("calls", 0)

    env = environment({"REDIS_URL": f"{server.url}?socket_timeout=1"})
    with Process(tmp_path, [sys.executable, "-m", "cardhockey_workers"], env) as worker:
        first = wait_for(waits)
        wait_for(lambda: reads() > 1)
        assert wait_for(waits) == first, "the same connection waits again"
        assert worker.stop() == 0
        assert worker.output == ""


def test_a_silent_redis_is_waited_for_once_and_its_late_answer_is_dropped(server):
    def away():
        with suppress(redis.TimeoutError):
            return db.call("GET", "away")

    server.client().mset({"home": "CA", "away": "FI"})
    db = Database(connect(f"{server.url}?socket_timeout=0.5&max_connections=1"), "test")
    with frozen(server.popen.pid):
        with pytest.raises(redis.TimeoutError, match="reading"):
            db.call("GET", "home")
        with pytest.raises(redis.TimeoutError, match="not answering"):
            db.call("GET", "home")
    assert wait_for(away) == b"FI"
