import socket
import threading

import pytest
import redis

from cardhockey.server.supervisor import python_module
from cardhockey.store import snapshots
from cardhockey.store.connection import connect
from tests.processes import Process, wait_for


class Embedded(Process):
    def __init__(self, folder, seconds):
        self.snapshot, self.address = folder / "saved", folder / "s"
        self.db = connect(f"unix://{self.address}")
        command = python_module("cardhockey.server.embedded", "s", "saved", seconds)
        super().__init__(folder, command, cwd=folder)

    def start(self):
        self.address.unlink(missing_ok=True)
        super().start()
        self.wait_for(self.address.exists, "listening")

    def saved(self):
        pieces = snapshots.read(self.snapshot) if self.snapshot.exists() else ()
        return {piece.key: piece.items[0] for piece in pieces}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with Embedded(tmp_path_factory.mktemp("e"), seconds=0.1) as store:
        yield store


def test_a_crash_loses_only_what_came_after_the_last_save(store):
    store.db.set("period", 2)
    wait_for(lambda: b"period" in store.saved())
    store.kill()
    store.start()
    assert store.db.get("period") == b"2"


def test_a_save_is_of_one_instant(store):
    keys = [b"tally:%d" % number for number in range(150)]
    script = "for _, key in ipairs(KEYS) do redis.call('INCR', key) end"
    tallies = set()
    while len(tallies) < 4:
        store.db.eval(script, len(keys), *keys)
        saved = store.saved()
        [tally] = {saved.get(key) for key in keys}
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
