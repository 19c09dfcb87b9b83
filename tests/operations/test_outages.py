"""The real service while Redis is away, and while it is being stopped."""

import json
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx
import pytest
import redis

from tests.processes import (
    PATIENCE,
    SCRAPER,
    WITH_METRICS,
    Process,
    RedisServer,
    api,
    environment,
    serve,
    wait_for,
)
from tests.server.playing import Player

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as store:
        yield store


@pytest.fixture(scope="module")
def service(tmp_path_factory, store):
    folder, env = tmp_path_factory.mktemp("serve"), {"CARDHOCKEY_LOG_FORMAT": "json"}
    with serve(folder, f"--redis-url={store.url}", env=env | WITH_METRICS) as service:
        yield service


@pytest.fixture
def table(service):
    """A match that waits for a player's move."""
    ada = Player(service.http)
    match = ada.create()
    view = ada.await_turn(match)
    return SimpleNamespace(ada=ada, match=match, view=view, move=lambda: ada.try_move(match, view))


def assert_unavailable(answer):
    assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
    assert int(answer.headers["Retry-After"]) > 0


def assert_play_goes_on(service, table):
    wait_for(lambda: service.http.get("/readyz").is_success)
    assert table.ada.get(table.match).json() == table.view
    moved = table.move().json()["match"]
    assert table.ada.await_turn(table.match)["version"] > moved["version"]
    assert "Traceback" not in service.output


def test_while_redis_is_down_and_the_json_log_says_so(service, store, table):
    store.kill()
    for answer in (table.move(), table.ada.get(table.match), service.http.get("/readyz")):
        assert_unavailable(answer)
    assert service.http.get("/healthz").is_success
    assert "cardhockey_redis_up 0" in service.http.get("/metrics", headers=SCRAPER).text
    store.start()
    assert_play_goes_on(service, table)
    logged = service.output.partition("Ctrl-C stops it.\n")[2].rpartition("\n")[0].splitlines()
    assert "warning" in {json.loads(line)["level"] for line in logged}
    assert table.ada.token not in service.output


def test_while_redis_is_loading(service, store, table):
    def is_loading():
        try:
            return db.info()["loading"]
        except redis.ConnectionError:
            return False

    db = store.client()
    db.eval("for n = 1, 20000 do redis.call('SET', 'ballast', n) end", 0)
    store.kill()
    usual, store.command = store.command, [*store.command, "--key-load-delay", "1000"]
    store.start(wait=False)
    store.command = usual
    wait_for(is_loading)
    for answer in (table.move(), service.http.get("/readyz")):
        assert_unavailable(answer)
    assert is_loading()
    store.kill()  # Redis 6 cannot be told to hurry while it loads
    store.start()
    assert_play_goes_on(service, table)


def test_while_redis_is_full(service, store, table):
    def kept():
        passing = (
            b"cardhockey:worker:",
            b"cardhockey:up-since",
            b"cardhockey:last-up",
            b"cardhockey:stalls",
        )
        keys = db.keys("cardhockey:*")
        return {key: db.dump(key) for key in keys if not key.startswith(passing)}

    db = store.client()
    before = kept()
    db.config_set("maxmemory", 1)
    assert_unavailable(table.move())
    assert_unavailable(table.ada.post("/v1/matches"))
    assert_unavailable(service.http.post("/v1/players", json={"name": "Grace"}))
    assert table.ada.get(table.match).json() == table.view
    streams = [key for key in before if b":match:" in key or b":player:" in key]
    assert kept().keys() == before.keys()
    assert [kept()[key] for key in streams] == [before[key] for key in streams]
    db.config_set("maxmemory", 0)
    assert_play_goes_on(service, table)


def test_sigterm_finishes_requests_and_ends_streams(tmp_path, store):
    with api(tmp_path, store.url) as front, ThreadPoolExecutor() as threads:
        ada, address = Player(front.http), ("127.0.0.1", urlsplit(front.url).port)
        match = ada.create(seats=["me"] * 4)
        view = ada.get(match).json()
        following = front.http.stream(
            "GET", f"{match}/events", headers={"Accept": "text/event-stream"}
        )
        body = json.dumps(view["legal_moves"][0]).encode()
        with following as stream, socket.create_connection(address) as slow:
            heard = threads.submit(stream.read)
            slow.sendall(
                f"POST {match}/moves HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\n"
                f"Authorization: Bearer {ada.token}\r\nContent-Length: {len(body)}\r\n\r\n".encode()
            )
            assert b"100 Continue" in slow.recv(4096)

            front.popen.send_signal(signal.SIGTERM)

            assert b"match_created" in heard.result(), "the stream ends, and is not cut"
            slow.sendall(body)
            assert slow.recv(4096).startswith(b"HTTP/1.1 200")
        assert front.popen.wait() == 0
        with pytest.raises(httpx.TransportError):
            front.http.get("/healthz")
    assert store.client().xlen(f"cardhockey:match:{view['id']}") == 2


INTERRUPTED_WORKER = """
import os, signal, sys
from cardhockey_workers.runner import JOBS
from cardhockey.service import Service
from cardhockey.config import Config
from cardhockey.store.due import Task
from cardhockey_workers.worker import work

def run(service, name):
    os.kill(os.getpid(), signal.SIGTERM)
    service.db.call("SET", "finished", name)

JOBS["interrupted"] = run
service = Service(Config.from_env())
service.due.schedule(Task("interrupted", "in hand"), 0)
work(service, ["live"])
"""


def test_sigterm_lets_a_worker_finish_the_job_in_hand(tmp_path, store):
    env = environment({"REDIS_URL": store.url, "CARDHOCKEY_KEY_PREFIX": "stopping"})
    with Process(tmp_path, [sys.executable, "-c", INTERRUPTED_WORKER], env) as worker:
        assert worker.popen.wait(PATIENCE) == 0
    assert (store.client().get("finished"), worker.output) == (b"in hand", "")


BEREFT_WORKER = """
import os, signal, sys
from cardhockey_workers.runner import JOBS
from cardhockey.service import Service
from cardhockey.config import Config
from cardhockey.store.due import Task
from cardhockey_workers.worker import work

def run(service, name):
    os.kill(int(sys.argv[1]), signal.SIGKILL)
    while True:
        service.db.call("PING")

JOBS["bereft"] = run
service = Service(Config.from_env())
service.due.schedule(Task("bereft", "in hand"), 0)
work(service, ["live"])
"""


def test_a_worker_that_loses_redis_during_a_job_says_so_in_one_line(tmp_path):
    with RedisServer(tmp_path) as store:
        command = [sys.executable, "-c", BEREFT_WORKER, store.popen.pid]
        with Process(tmp_path, command, environment({"REDIS_URL": store.url})) as worker:
            worker.wait_for_output("waiting for Redis. The store cannot be reached.")
            assert worker.stop() == 0
    assert len(worker.output.splitlines()) == 1, worker.output


def test_a_worker_stops_while_redis_is_down(tmp_path):
    with RedisServer(tmp_path) as store:
        env = environment({"REDIS_URL": store.url})
        with Process(tmp_path, [sys.executable, "-m", "cardhockey_workers"], env) as worker:
            wait_for(lambda: store.client().info()["blocked_clients"])
            store.kill()
            worker.wait_for_output("waiting for Redis")
            assert worker.stop() == 0
    assert len(worker.output.splitlines()) == 1
