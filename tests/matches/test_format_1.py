"""What was stored and exported in format 1 opens for good. Never write these fixtures again."""

import json

import pytest

from cardhockey.engine import read_replay, verify
from cardhockey.ids import new_id
from cardhockey.operations import backups, rebuilding
from tests.engine.games import FIXTURES
from tests.rig import User

FOLDER = FIXTURES / "format-1"
REPLAYS = sorted(FOLDER.glob("*.json"))


def lines(name):
    return [json.loads(line) for line in (FOLDER / name).read_text(encoding="utf-8").splitlines()]


def holds(new, old):
    """Whether the new value says all that the old one did. It may have gained fields."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("file", REPLAYS, ids=lambda file: file.stem)
def test_an_exported_file_verifies_and_imports(me, file):
    assert verify(read_replay(file.read_bytes()))[-1].match.over
    assert me.post("/v1/replays", file.read_bytes(), expect=201)["imported"]


@pytest.mark.parametrize("rebuilt", [False, True])
def test_a_store_serves_what_it_served_and_plays_on(make_rig, any_redis, rebuilt):
    prefix = new_id()
    for command, key, *arguments in lines("store.ndjson"):
        any_redis.execute_command(command, key.replace("cardhockey", prefix, 1), *arguments)
    then, *served = lines("served.ndjson")
    rig = make_rig(any_redis, key_prefix=prefix)
    rig.time, me = then["time"], User(rig, then["token"])
    if rebuilt:
        rebuilding.rebuild(rig.service)

    for page in served:
        assert holds(me.get(page["path"]), page["reply"]), page["path"]
    assert len(REPLAYS) == 5
    for file in REPLAYS:
        exported = json.loads(file.read_bytes())
        assert holds(me.get(f"/v1/matches/{exported['id']}/replay"), exported)
    [unfinished] = me.get("/v1/me/turns")["items"]
    assert me.finish(f"/v1/matches/{unfinished['id']}")["status"] == "finished"


def test_a_backup_of_tournaments_serves_what_it_served_and_plays_on(either_rig):
    rig = either_rig
    then, *served = lines("tournaments-served.ndjson")
    rig.time, me = then["time"], User(rig, then["token"])
    backups.restore(rig.service, FOLDER / "tournaments.ndjson.gz")

    for page in served:
        assert holds(me.get(page["path"]), page["reply"]), page["path"]
    rig.wait(seconds=5)
    *replays, end = me.get(f"{then['unfinished']}/replays.ndjson").splitlines()
    assert json.loads(end) == {"end": True, "count": 4}
    assert all(verify(read_replay(line.encode())) for line in replays)
