"""A client's own data on a match."""

import json
from io import BufferedReader, BytesIO

import pytest

from cardhockey.matches.rules.replay_files import matches_in
from cardhockey.operations import rebuilding, retention
from tests.rig import id_of

ROOM = {"room": "blue\tline\n🏒", "seats": [1, None, {"big": 2**70, "on": True}]}


def test_it_is_in_every_view_and_list_for_as_long_as_the_match_is(make_rig):
    rig = make_rig(retention_days=10)
    me = rig.register()
    match = me.create(metadata=ROOM, visibility="public")
    rig.work()
    assert me.get("/v1/me/turns")["items"][0]["metadata"] == ROOM
    assert me.move(match)["match"]["metadata"] == ROOM
    assert rig.anyone.get("/v1/matches")["items"][0]["metadata"] == ROOM
    me.resign(match)
    rig.restart()
    assert rig.anyone.get(match)["metadata"] == ROOM

    rig.wait(days=11)
    retention.retire_old_matches(rig.service)
    me.get(match, expect="match_expired")
    rebuilding.rebuild(rig.service)
    assert me.get("/v1/players/me/matches")["items"][0]["metadata"] == ROOM


def test_a_rematch_inherits_it_and_a_branch_has_its_own(me):
    match = me.create(metadata=ROOM)
    me.resign(match)
    assert me.post(f"{match}/rematch")["metadata"] == ROOM
    plain = me.post(f"{match}/forks", {"at": 3}, expect=201)
    assert "metadata" not in plain | me.get(f"/v1/matches/{plain['id']}?at=1")
    own = me.post(f"{match}/forks", {"at": 3, "metadata": {"try": 2}}, expect=201)
    assert me.get(f"/v1/matches/{own['id']}")["metadata"] == {"try": 2}


def test_events_and_replay_files_never_hold_it(me):
    match = me.create(metadata=ROOM)
    me.resign(match)
    replay = me.get(f"{match}/replay")
    assert "metadata" not in json.dumps([replay, me.events(match)])
    replay["events"][0]["metadata"] = "not even JSON"
    assert "metadata" not in me.post("/v1/replays", replay, expect=201)


def test_a_match_without_it_stores_and_sends_no_trace_of_it(rig, me):
    match = me.create(metadata=None)
    summary = rig.redis.hget(rig.service.db.key("index", "summaries"), id_of(match))
    assert "metadata" not in f"{rig.stream(id_of(match))} {summary} {me.get(match)}"
    assert b"branched_from" not in summary


def test_the_limit_is_in_bytes_however_the_request_is_spelt(me):
    fits = {"a": "é" * 1020}
    me.post("/v1/matches", json.dumps({"metadata": fits}, indent=8), expect=201)
    refusal = me.post("/v1/matches", {"metadata": {"ab": fits["a"]}}, expect=422)
    assert refusal["errors"] == {"metadata": ["give at most 2,048 bytes, not 2,049"]}


def test_it_is_never_so_deep_that_a_download_cannot_be_read(me):
    deepest = {"a": [[[[[[["[{"]]]]]]]}
    refusal = me.post("/v1/matches", {"metadata": {"b": deepest}}, expect=422)
    assert refusal["errors"] == {"metadata": ["nest it at most 8 levels deep"]}
    me.resign(me.create(metadata=deepest))
    with me.send("GET", "/v1/players/me/matches.ndjson") as download:
        [found] = matches_in(BufferedReader(BytesIO(download.get_data())), 100_000)
    assert found.document["match"]["metadata"] == deepest


@pytest.mark.parametrize("wrong", ['"text"', "[]", '{"n": 1e999}'])
def test_it_is_an_object_that_json_can_hold(me, wrong):
    assert [*me.post("/v1/matches", f'{{"metadata": {wrong}}}', expect=422)["errors"]] == [
        "metadata"
    ]
