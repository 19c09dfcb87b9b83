"""What the embedded store reads back from its files. It pins our use of fakeredis too."""

import os
import time
from contextlib import suppress
from random import Random

import pytest
import redis

from cardhockey.server import ServerError, embedded_files
from cardhockey.server.data_folder import DataFolder
from cardhockey.server.embedded_files import Keeper
from cardhockey.store import backup_files, requirements
from cardhockey.store.backup_files import Piece


class Store:
    def __init__(self, path):
        self.folder = DataFolder(path)
        self.keeper = Keeper(self.folder)
        self._session = self.keeper.data.session()

    def run(self, *words):
        self._session.commands.append([str(word).encode() for word in words])
        while not self._session.replies:
            self._session.run_commands()
        self.keeper.sync()
        if isinstance(reply := self._session.replies.pop(), Exception):
            raise reply
        return reply

    def snapshot(self):
        self.keeper.begin_snapshot()
        self.keeper.is_saving(wait=True)

    def recovered(self):
        return embedded_files.recover(self.folder)[0].client()

    @property
    def log(self):
        return self.folder.embedded_files()[-1]


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


@pytest.fixture
def clock(monkeypatch):
    now = [1_800_000_000.0]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return now


def contents(db):
    return {
        piece.key: (
            sorted(piece.items) if piece.type in ("set", "hash") else piece.items,
            piece.expires_at,
        )
        for piece in backup_files.dump(db, db.keys())
    }


COMMANDS = """SET s N|SET s N PX 3000|SET s N NX|SETEX s 2 N|PSETEX s 2000 N|INCRBY s N|GETDEL s
GETEX s PX 4000|GETEX s PERSIST|HSET h N N|HDEL h N|HINCRBY h N N|HINCRBYFLOAT h N 0.1|RPUSH l N N
LPOP l|LREM l 0 N|LTRIM l 1 -1|BLPOP l 0.001|BLMOVE l m LEFT RIGHT 0.001|SADD t N|SREM t N
ZADD z N N|ZADD z GT +inf N|ZREM z N|ZREMRANGEBYRANK z 0 0|ZREMRANGEBYSCORE z -inf N|XADD x ID c N
DEL K|UNLINK K|RENAME K K2|EXPIRE K N|PEXPIRE K 2000|PEXPIREAT K 1|PERSIST K|TYPE K|INCRBY h 1"""


@pytest.mark.parametrize("seed", range(4))
def test_any_commands_are_read_back_as_they_were_done(store, clock, seed):
    chance, forms = Random(seed), COMMANDS.replace("\n", "|").split("|")

    def command(step):
        key = chance.choice("shlmtzx")
        fill = {"K": key, "K2": f"{key}\xff", "ID": f"{step}-1"}
        words = chance.choice(forms).split()
        return [chance.randint(1, 5) if word == "N" else fill.get(word, word) for word in words]

    for step in range(1, 401):
        clock[0] += chance.choice((0, 0.25, 0.5, 1, -0.5))  # it can be set back
        first, second = command(step), command(step)
        with suppress(redis.ResponseError):
            match chance.randrange(4):
                case 0:
                    for each in (["MULTI"], first, second, ["EXEC"]):
                        store.run(*each)
                case 1:  # which fails half way
                    store.run("EVAL", "redis.call(unpack(ARGV)) error('no')", 0, *first)
                case _:
                    store.run(*first)
        if step % 20 == 0:
            live = contents(store.keeper.data.client())
            store.run("SET", "mark", step)
            assert contents(store.recovered()) | {b"mark": None} == live | {b"mark": None}
        if step % 150 == 0:
            store.snapshot()


@pytest.mark.parametrize("snapshot", [False, True])
def test_a_key_expires_when_it_would_have(store, clock, snapshot):
    store.run("SET", "kept", 1, "EX", 10)
    store.run("SET", "quota", 1, "EX", 10)
    store.run("SET", "lease", 1, "EX", 100)
    if snapshot:
        store.snapshot()
    store.run("PERSIST", "kept")
    store.run("INCR", "quota")
    clock[0] += 60
    db = store.recovered()
    assert (db.get("kept"), db.get("quota"), db.ttl("lease")) == (b"1", None, 40)


def test_a_script_that_draws_lots_is_not_run_again(store):
    store.run("SADD", "deck", *range(52))
    store.run("EVAL", "redis.call('SET', 'card', redis.call('SRANDMEMBER', 'deck'))", 0)
    assert store.recovered().get("card") == store.run("GET", "card")


@pytest.mark.parametrize(
    "command", ["SPOP deck", "XADD x * a 1", "SELECT 1", "HEXPIRE h 1 FIELDS 1 a"]
)
def test_what_could_not_be_read_back_is_refused(store, command):
    with pytest.raises(redis.ResponseError, match="cannot log"):
        store.run(*command.split())


def test_nothing_that_the_service_needs_is_refused(store):
    for name in requirements.NEEDED.keys() - {"SUBSCRIBE", "BLPOP"}:
        try:
            store.run(*name.split("|"), *["1"] * requirements.NEEDED[name])
        except redis.ResponseError as error:
            assert "cannot log" not in str(error)  # noqa: PT017


def test_reads_write_nothing_and_go_on_while_writes_are_refused(store, clock):
    store.run("SET", "score", 1)
    store.run("SET", "lease", 1, "EX", 1)
    before = store.log.read_bytes()
    clock[0] += 2
    store.keeper.data.refuse_writes(True)
    with pytest.raises(redis.ResponseError, match="MISCONF"):
        store.run("EVAL", "redis.call('INCR', 'score')", 0)
    assert store.run("EVAL", "return redis.call('MGET', 'score', 'lease')", 0) == [b"1", None]
    assert store.log.read_bytes() == before


def test_a_last_line_torn_anywhere_is_dropped_whole_and_writing_goes_on(store, tmp_path):
    store.run("SET", "home", 1)
    whole = store.log.read_bytes()
    store.run("EVAL", "redis.call('INCR', 'home') redis.call('INCR', 'away')", 0)
    last = store.log.read_bytes()[len(whole) :]
    cut = [last[:length] for length in range(len(last))]
    holed = [bytes(length) + last[length:] for length in (1, 30, len(last))]
    for torn in (*cut, *holed):
        store.log.write_bytes(whole + torn)
        assert store.recovered().mget("home", "away") == [b"1", None]
    Store(tmp_path).run("SET", "away", 5)
    assert store.recovered().mget("home", "away") == [b"1", b"5"]


def test_any_other_damage_is_refused_and_left_alone(store, tmp_path):
    for number in range(3):
        store.run("SET", "score", number)
    whole = store.log.read_bytes()
    first, second, third = whole.splitlines(keepends=True)
    flipped = [
        whole[:at] + bytes([whole[at] ^ 0x80]) + whole[at + 1 :] for at in range(len(whole) - 1)
    ]
    for damaged in (*flipped, first + third, first + bytes(9) + second[9:] + third):
        store.log.write_bytes(damaged)
        with pytest.raises(ServerError, match=r"embedded\.0\.log is damaged at line \d"):
            Keeper(store.folder)
        assert store.log.read_bytes() == damaged


@pytest.mark.parametrize("lost", ["embedded.ndjson.gz", "embedded.1.log"])
def test_a_missing_file_is_refused(store, tmp_path, lost):
    store.snapshot()
    store.run("SET", "score", 1)
    (tmp_path / lost).unlink()
    with pytest.raises(ServerError, match=r"Cannot read .*\.log: No such file"):
        embedded_files.check(store.folder)


def test_a_snapshot_cut_short_at_any_step_counts_each_write_once(store, tmp_path, monkeypatch):
    store.run("INCR", "score")
    with monkeypatch.context() as killed:
        killed.setattr("pathlib.Path.replace", lambda *_: os._exit(1))
        store.snapshot()
    store.run("INCR", "score")
    assert store.recovered().get("score") == b"2"

    monkeypatch.setattr("cardhockey.server.write_ahead_log.Log.keep_only", lambda *_: None)
    store.snapshot()
    store.run("INCR", "score")
    assert store.recovered().get("score") == b"3"


@pytest.mark.parametrize("rolled_back", [False, True])
def test_an_earlier_releases_snapshot_opens_and_is_written_on(tmp_path, rolled_back):
    if rolled_back:
        (tmp_path / "embedded.7.log").touch()
    backup_files.write(tmp_path / "embedded.ndjson.gz", [Piece(b"score", "string", [b"4"])])
    store = Store(tmp_path)
    store.run("INCR", "score")
    assert store.recovered().get("score") == b"5"


def test_a_write_is_on_the_disk_and_not_only_in_the_systems_cache(store, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(os.fstat(file)))
    store.run("SET", "score", 1)
    assert synced == [store.log.stat()]
    assert synced[0].st_size
