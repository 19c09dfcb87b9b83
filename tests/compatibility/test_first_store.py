"""The first release's data folders and backup serve what they served, and play on.

The README beside the fixtures says what they hold.
"""

import csv
import gzip
import io
import json
import tarfile
from random import Random

import pytest

from cardhockey.app import backups, upkeep
from cardhockey.engine import read_replay, verify
from cardhockey.store import migration
from cardhockey.store.database import Database
from cardhockey.store.outages import mark_interruption
from tests.compatibility.history import unpack
from tests.engine.games import FIXTURES
from tests.needs import need_redis
from tests.processes import RedisServer, serve, wait_for
from tests.rig import User

FOLDER = FIXTURES / "first-release"
THEN = json.loads(gzip.decompress((FOLDER / "served.json.gz").read_bytes()))
PATHS, TOKENS = THEN["paths"], THEN["tokens"]


def unpack_data_folder(kind, folder):
    with tarfile.open(FOLDER / f"data-{kind}.tar.gz") as archive:
        unpack(archive, folder)


def parsed(path, reply):
    """A download as its rows, so that it too may gain fields."""
    if path.endswith(".csv"):
        return list(csv.DictReader(io.StringIO(reply)))
    if path.endswith(".ndjson"):
        return [json.loads(line) for line in reply.splitlines()]
    return reply


def less_additions(new, old):
    """The new value, without the fields that it has gained."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {name: less_additions(new[name], old[name]) for name in old if name in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(less_additions, new, old))
    return new


def assert_as_it_was(page, reply):
    new, old = parsed(page["path"], reply), parsed(page["path"], page["reply"])
    assert less_additions(new, old) == old, f"{page['path']} as {page['as']}"


def user(rig, name):
    return User(rig, TOKENS.get(name))


def migrate_with_kills(rig, monkeypatch):
    """Each worker dies after a few of its writes, and the next starts again."""

    def dying(db, *command):
        if command[0] in ("HINCRBY", "HSET", "DEL") and rng.random() < 0.3:
            raise SystemExit
        return call(db, *command)

    ids, rng, call, kills = rig.keys("match"), Random(1), Database.call, 0
    stages = rig.service.matches.stages(ids)
    with monkeypatch.context() as patch:
        patch.setattr(migration, "_PACKED_AT_ONCE", 3)
        patch.setattr(Database, "call", dying)
        while True:
            try:
                worker = rig.another_process()
                migration.begin(worker.db)
                while upkeep.pack_old_matches(worker):
                    pass
                break
            except SystemExit:
                kills += 1
    assert kills > 1
    types = [rig.redis.type(f"cardhockey:match:{each}") for each in ids]
    assert types == [b"string" if stage == "over" else b"stream" for stage in stages]
    assert rig.redis.get("cardhockey:format") == b"2"


@pytest.fixture(params=["data folder", "packed data folder", "rebuilt data folder", "backup"])
def rig(request, make_rig, tmp_path, monkeypatch):
    """Today's code on the old store, with its clock at the moment when that was written."""
    if request.param == "backup":
        rig = make_rig()
        rig.time = THEN["time"]
        backups.restore(rig.service, FOLDER / "backup.ndjson.gz")
        yield rig
        return
    unpack_data_folder("redis", tmp_path)
    with RedisServer(tmp_path, "--dir", tmp_path / "data/redis", "--appendfsync", "no") as store:
        rig = make_rig(store.client(), key_prefix="cardhockey")
        rig.time = THEN["time"]
        rig.redis.delete("cardhockey:outages")  # the rig started on a later date
        mark_interruption(rig.service.db)
        if request.param == "rebuilt data folder":
            upkeep.rebuild(rig.service)
        if request.param == "packed data folder":
            migrate_with_kills(rig, monkeypatch)
        yield rig
        rig.close()  # before its Redis stops


def test_it_serves_what_it_served_and_plays_on(rig):
    """One test, because opening the store is most of its cost."""
    for sent in THEN["resends"]:
        key = {"Idempotency-Key": sent["key"]} if sent["key"] else {}
        again = user(rig, sent["as"]).post(
            sent["path"], sent["body"], headers=key, expect=sent["status"]
        )
        assert_as_it_was(sent, again)
    rig.wait(seconds=5)  # work that was left due must change nothing
    for page in THEN["pages"]:
        assert_as_it_was(page, user(rig, page["as"]).get(page["path"]))

    assert user(rig, "away").post(f"{PATHS['waiting']}/join")["status"] == "playing"
    finish_the_live_match(user(rig, "home"))
    finish_the_running_tournament(user(rig, "timed"))
    let_the_clock_run_out(user(rig, "timed"))


def finish_the_live_match(player):
    assert player.finish(PATHS["live"])["status"] == "finished"
    replay = player.get(f"{PATHS['live']}/replay")
    assert verify(read_replay(json.dumps(replay).encode()))[-1].match.over


def finish_the_running_tournament(player):
    for _ in "both", "rounds":
        for match in player.get("/v1/me/matches?status=playing")["items"]:
            if match["tournament"]:
                player.resign(f"/v1/matches/{match['id']}")
        player.rig.wait(seconds=5)
    cup = player.get(PATHS["running"])
    assert (cup["status"], cup["played"]) == ("finished", 8)


def let_the_clock_run_out(player):
    def timeouts():
        plays = player.events(PATHS["clocked"], "card_played")
        return [play["seat"] for play in plays if play["substitute"] == "timeout"]

    assert timeouts() == []
    player.rig.wait(seconds=3600)
    player.rig.wait(seconds=3600)  # the stop of the service may have earned the player more time
    assert timeouts()[:1] == [0]


@pytest.mark.parametrize("kind", ["redis", "embedded"])
def test_serve_opens_a_data_folder(tmp_path, kind):
    """This runs on today's date, so it leaves out what has a clock, and lets no match go idle."""

    def get(name, path):
        reply = service.http.get(path, headers=bearer(name)).raise_for_status()
        return reply.json() if reply.headers["Content-Type"] == "application/json" else reply.text

    def bearer(name):
        return {"Authorization": f"Bearer {TOKENS[name]}"} if name else {}

    if kind == "redis":
        need_redis()
    unpack_data_folder(kind, tmp_path)
    settings = {"CARDHOCKEY_IDLE_DAYS": "50000"}
    with serve(tmp_path, env=settings, embedded=kind == "embedded") as service:
        for page in THEN["pages"]:
            if not page["clocked"]:
                assert_as_it_was(page, get(page["as"], page["path"]))

        live = PATHS["live"]
        before = get("home", live)
        move = {**before["legal_moves"][-1], "version": before["version"]}
        service.http.post(f"{live}/moves", json=move, headers=bearer("home")).raise_for_status()
        wait_for(lambda: get("home", live)["legal_moves"], "the bots to answer")
        assert len(get("home", live)["played"]) == len(before["played"]) + 4
