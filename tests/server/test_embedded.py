"""The embedded store as a process. test_write_ahead_log.py has what needs no process."""

import gzip
import resource
import signal
import socket
import threading
from contextlib import suppress
from random import Random

import pytest
import redis

from cardhockey.server.data_folder import DataFolder
from cardhockey.store import backup_files
from tests.processes import EmbeddedStore, frozen, wait_for


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with EmbeddedStore(tmp_path_factory.mktemp("e"), seconds=0.1) as store:
        store.db = store.client()
        yield store


def saved(store):
    snapshot = DataFolder(store.cwd).snapshot
    pieces = backup_files.read(snapshot) if snapshot.exists() else ()
    return {piece.key: piece.items[0] for piece in pieces}


def test_kills_among_snapshots_lose_nothing_that_was_confirmed_or_published(store):
    script = "redis.call('PUBLISH', KEYS[1], redis.call('INCR', KEYS[1])) "
    script += "return redis.call('INCR', KEYS[2])"

    def write():
        with suppress(redis.ConnectionError):
            while True:
                told.append(store.db.eval(script, 2, "goals", "twin"))

    def listen():
        with suppress(redis.ConnectionError), store.db.pubsub() as follower:
            follower.subscribe("goals")
            told.extend(
                int(each["data"]) for each in follower.listen() if each["type"] == "message"
            )

    chance = Random(1)
    for _ in range(4):
        told, enough = [], chance.randrange(100, 600)
        threads = [threading.Thread(target=each) for each in (listen, write, write, write)]
        for thread in threads:
            thread.start()
        wait_for(lambda: len(told) > enough)  # noqa: B023
        store.kill()
        for thread in threads:
            thread.join()
        store.start()
        assert int(store.db.get("goals")) == int(store.db.get("twin")) >= max(told)


def test_a_kill_in_the_middle_of_a_snapshot_loses_nothing(tmp_path):
    with EmbeddedStore(tmp_path, seconds=0.1) as store, store.client() as db:
        db.mset({f"card:{number}": number for number in range(5_000)})
        wait_for(lambda: b"card:0" in saved(store))
        wait_for(lambda: list(store.cwd.glob(".*.partial")), "a snapshot to begin")
        [saver] = wait_for(store.descendants)
        with frozen(saver.pid):
            db.incr("card:7")
            store.kill()
        store.start()
        assert (db.dbsize(), db.get("card:7")) == (5_000, b"8")


def test_what_cannot_be_logged_is_neither_confirmed_nor_published(tmp_path):
    with EmbeddedStore(tmp_path) as store, store.client() as db, db.pubsub() as follower:
        wait_for(DataFolder(store.cwd).snapshot.exists)
        db.set("score", 1)
        follower.subscribe("goals")
        assert follower.get_message(timeout=60)
        size = max(each.stat().st_size for each in store.cwd.glob("*.1.log"))
        resource.prlimit(store.popen.pid, resource.RLIMIT_FSIZE, (size + 20, size + 20))

        with pytest.raises(redis.ConnectionError):
            db.eval("redis.call('PUBLISH', 'goals', 2) redis.call('SET', 'score', 2)", 0)
        with pytest.raises(redis.ConnectionError):
            follower.get_message(timeout=60)

        assert store.popen.wait(60) == 1
        store.start()
        assert db.get("score") == b"1"


@pytest.mark.parametrize("stopping", [False, True], ids=["as it runs", "when it stops"])
def test_what_is_erased_leaves_the_disk(tmp_path, stopping):
    def is_on_disk():
        with suppress(FileNotFoundError):
            files = [each for each in store.cwd.iterdir() if each.is_file()]
            texts = (
                gzip.decompress(f.read_bytes()) if f.suffix == ".gz" else f.read_bytes()
                for f in files
            )
            return any(b"Lovelace" in text for text in texts)
        return True

    with EmbeddedStore(tmp_path, seconds=600 if stopping else 0.1) as store, store.client() as db:
        db.hset("names", mapping={"1": "Ada Lovelace", "2": "Alan Turing"})
        assert is_on_disk()
        db.hdel("names", "1")
        if stopping:
            assert store.stop(signal.SIGTERM) == 0
            assert not is_on_disk()
        wait_for(lambda: not is_on_disk())


def test_a_save_is_of_one_instant(store):
    keys = [b"tally:%d" % number for number in range(150)]
    script = "for _, key in ipairs(KEYS) do redis.call('INCR', key) end"
    tallies = set()
    while len(tallies) < 4:
        store.db.eval(script, len(keys), *keys)
        found = saved(store)
        [tally] = {found.get(key) for key in keys}
        tallies.add(tally)


def test_errors_and_large_replies_arrive_as_from_redis(store):
    with pytest.raises(redis.exceptions.NoScriptError):
        store.db.evalsha("0" * 40, 0)
    with pytest.raises(redis.ResponseError, match=r"^STALE at 9$"):
        store.db.eval("return redis.error_reply('STALE at 9')", 0)
    assert len(store.db.eval("return string.rep('x', 9000000)", 0)) == 9_000_000


def test_a_blocked_reader_is_woken_and_a_subscriber_is_told(store):
    with store.db.pubsub() as follower:
        follower.subscribe("goals")
        assert follower.get_message(timeout=60)["type"] == "subscribe"
        store.db.publish("goals", "home")
        assert follower.get_message(timeout=60)["data"] == b"home"
    threading.Timer(0.1, store.db.rpush, ("turns", "mine")).start()
    assert store.db.blpop(["turns"], 60) == (b"turns", b"mine")


def test_a_dead_worker_takes_no_job(store):
    def names():
        return [client["name"] for client in store.db.client_list()]

    with socket.socket(socket.AF_UNIX) as doomed:
        doomed.connect(str(store.address))
        doomed.sendall(b"*3\r\n$6\r\nCLIENT\r\n$7\r\nSETNAME\r\n$6\r\ndoomed\r\n")
        doomed.sendall(b"*3\r\n$5\r\nBLPOP\r\n$4\r\njobs\r\n$1\r\n0\r\n")
        doomed.recv(100)
        assert "doomed" in names()
    wait_for(lambda: "doomed" not in names())
    store.db.rpush("jobs", "play")
    assert store.db.lpop("jobs") == b"play"


def test_a_blocked_read_ends_in_time_and_holds_back_only_its_own_client(store):
    asking = store.db.pipeline(transaction=False).blpop(["nothing"], 0.2).ping()
    assert asking.execute() == [None, True]


@pytest.mark.parametrize("sent", [b"hello\r\n", b":1\r\n", b"*1\r\n:1\r\n", b"*1\r\n*0\r\n"])
def test_nonsense_ends_only_its_own_connection(store, sent):
    with socket.socket(socket.AF_UNIX) as client:
        client.connect(str(store.address))
        client.sendall(sent)
        assert client.recv(100)[:1] in (b"", b"-")
    assert store.db.ping()


def test_a_worker_of_one_queue_waits_for_its_job(store):
    threading.Timer(0.2, store.db.rpush, ("queue", "job")).start()
    assert store.db.blmove("queue", "taken", 60) == b"job"
    assert store.db.blmove("queue", "taken", 0.1) is None
