import gzip
import random
import stat

import fakeredis
import pytest

from cardhockey.store import backup_files
from cardhockey.store.backup_files import BackupFileError, Piece
from tests.processes import RedisServer

EVERY_BYTE = bytes(range(256))
LARGE = 2_000  # two whole pages

# As the first release wrote it. Every later one must read it.
FORMAT_1 = b"""\
{"kind":"cardhockey-snapshot","format":1}
{"key":"s","type":"stream","items":[["3-17",["e","\\u0000\xc3\xbf"]]],"expires_at":null}
{"key":"z","type":"zset","items":[["m","inf"]],"expires_at":4102444800000}
{"pieces":2}
"""


@pytest.fixture(params=["fakeredis", "redis"])
def db(request, tmp_path):
    if request.param == "fakeredis":
        yield fakeredis.FakeRedis(server=fakeredis.FakeServer())
    else:
        with RedisServer(tmp_path) as server:
            yield server.client()


def contents(db):
    return {
        "keys": sorted(db.keys()),
        "string": db.get(EVERY_BYTE),
        "list": db.lrange("list", 0, -1),
        "set": db.smembers("set"),
        "hash": db.hgetall("hash"),
        "zset": db.zrange("zset", 0, -1, withscores=True),
        "stream": db.xrange("stream"),
        "expiring": (db.ttl("hash") > 0, db.ttl("list")),
    }


def test_every_type_of_key_comes_back_as_it_was(db, tmp_path):
    names = [b"%d" % number for number in range(LARGE)]
    filling = db.pipeline().set(EVERY_BYTE, EVERY_BYTE).rpush("list", *names).sadd("set", *names)
    filling.hset("hash", mapping=dict.fromkeys(names, b"\xff\r\n")).expire("hash", 3600)
    filling.zadd("zset", {name: int(name) / 7 for name in names} | {b"never": float("inf")})
    for version in range(1, LARGE + 2):
        filling.xadd("stream", {b"e": b"\0", b"a": b""}, id=f"{version}-1798190873818")
    filling.execute()
    before = contents(db)

    backup_files.write(tmp_path / "saved", backup_files.dump(db, [*db.keys(), b"gone"]))
    db.flushall()
    backup_files.load(db, backup_files.read(tmp_path / "saved"))

    assert contents(db) == before
    assert stat.S_IMODE((tmp_path / "saved").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    "saved",
    [gzip.compress(FORMAT_1), FORMAT_1, b"\xef\xbb\xbf" + FORMAT_1.replace(b"\n", b"\r\n\r\n")],
    ids=["packed", "unpacked", "saved on Windows"],
)
def test_the_first_format_is_read(saved, tmp_path):
    (tmp_path / "saved").write_bytes(saved)
    assert list(backup_files.read(tmp_path / "saved")) == [
        Piece(b"s", "stream", [(b"3-17", [b"e", b"\0\xff"])]),
        Piece(b"z", "zset", [(b"m", b"inf")], 4102444800000),
    ]


@pytest.mark.parametrize(
    ("saved", "fault"),
    [
        (b"", "not a Card Hockey backup"),
        (b"REDIS0010\xfa", "not a Card Hockey backup"),
        (FORMAT_1.replace(b'"format":1', b'"format":2'), "newer"),
        (gzip.compress(FORMAT_1)[:-20], "cut short"),
        (FORMAT_1.rpartition(b"{")[0], "cut short"),
        (FORMAT_1.replace(b'"pieces":2', b'"pieces":3'), "damaged at or after line 4"),
        (FORMAT_1.replace(b'"inf"', b'"soon"'), "damaged at or after line 3"),
        (FORMAT_1.replace(b'"3-17"', b'"17th"'), "damaged at or after line 2"),
        (FORMAT_1.replace(b'[["m","inf"]]', b"[]"), "damaged at or after line 3"),
        (FORMAT_1 + FORMAT_1, "damaged"),
    ],
    ids=range(10),
)
def test_a_file_that_is_not_whole_is_refused(saved, fault, tmp_path):
    (tmp_path / "saved").write_bytes(saved)
    with pytest.raises(BackupFileError, match=fault):
        backup_files.check(tmp_path / "saved")


def test_a_flipped_bit_never_changes_what_is_read(tmp_path):
    path, chance = tmp_path / "saved", random.Random(1)
    path.write_bytes(FORMAT_1)
    whole = list(backup_files.read(path))
    for _ in range(300):
        damaged = bytearray(gzip.compress(FORMAT_1))
        damaged[chance.randrange(len(damaged))] ^= 1 << chance.randrange(8)
        path.write_bytes(damaged)
        try:
            assert (
                list(backup_files.read(path)) == whole
            )  # gzip's header has bits that mean nothing
        except BackupFileError:
            continue


def test_a_save_that_fails_leaves_the_last_one(tmp_path):
    def pieces():
        yield Piece(b"new", "string", [b"1"])
        raise OSError("No space left on device")

    (tmp_path / "saved").write_bytes(FORMAT_1)
    with pytest.raises(OSError, match="No space"):
        backup_files.write(tmp_path / "saved", pieces())
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [FORMAT_1]
