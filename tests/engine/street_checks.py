"""The third game over HTTP. test_rulesets.py runs these in a process that has registered it."""

import json

import pytest

from cardhockey.api.openapi import describe
from cardhockey.engine import DECK, read_replay, verify, view_from_json
from tests.engine.street import Shout, StreetBoard
from tests.runners.uploads import STARTER

SEATS = ["me", "bot:random", "bot:random", "bot:random"]


@pytest.fixture
def match(me):
    """Seat 0 holds the ace of hearts, and has just shouted."""
    path = me.create(ruleset="street", seats=SEATS, decks=[DECK])
    assert view_from_json(me.get(path)).legal_moves[-1] == Shout(0, 2)
    me.post(f"{path}/moves", {"type": "shout", "loudness": 3, "version": 3})
    return path


def test_it_plays_to_the_end_and_its_replay_verifies(me, match):
    last = me.finish(match)
    assert (last["status"], sum(last["score"].values())) == ("finished", 4)
    assert last["seats"][0]["shouted"] is True
    assert sum(seat["dribble"] for seat in me.get(f"{match}/box-score")["total"]["calls"]) == 4

    replay = me.get(f"{match}/replay")
    assert (replay["events"][3]["dropped"], replay["events"][4]["card"]) == ("AH", "AH")
    steps = verify(read_replay(json.dumps(replay).encode()))
    assert steps[-1].match.score._asdict() == last["score"]
    assert me.post("/v1/replays", replay, expect=201)["ruleset"] == "street"


def test_its_move_is_checked_and_described(me, match):
    me.post(f"{match}/moves", {"type": "shout", "loudness": 1}, expect="hoarse")
    me.post(f"{match}/moves", {"type": "shout", "loudness": 4}, expect="invalid")
    me.post(f"{match}/moves", {"type": "deal", "size": 4}, expect="move_not_in_ruleset")
    classic = me.create(seats=["me"] * 4)
    me.post(f"{classic}/moves", {"type": "shout", "loudness": 1}, expect="move_not_in_ruleset")
    described = describe()["components"]
    assert {"StreetMatch", "ShoutMove", "LegalShout", "Shouted"} <= set(described["schemas"])
    assert "hoarse" in described["examples"]


def test_a_field_an_event_and_a_part_of_the_board_that_are_not_listed_are_hidden(rig, match):
    rig.restart()
    seen, events = rig.anyone.get(match), rig.anyone.events(match)
    assert "AH" not in json.dumps([seen, events])
    assert (events[3]["loudness"], events[3]["dropped"]) == (3, None)
    assert events[4] == {"version": 5, "at": events[3]["at"], "type": "hidden"}
    assert view_from_json(seen).board == StreetBoard((True, False, False, False), peeked=None)


def test_a_follower_goes_on_past_a_hidden_event(rig, me, match):
    version = rig.anyone.get(f"{match}/events")["version"]
    me.post(f"{match}/moves", {"type": "play", "card": "AH", "version": version})
    later = rig.anyone.get(f"{match}/events?after={version}")["events"]
    assert [(each["version"], each["call"]) for each in later] == [(6, "goal")]
    assert [each["version"] for each in rig.anyone.events(match)] == [1, 2, 3, 4, 5, 6]


def test_it_has_no_analysis_and_no_expert(rig, me, match):
    me.finish(match)
    assert "has no analysis" in me.get(f"{match}/analysis", expect="not_found")["detail"]
    terms = {"ruleset": "street", "seats": ["me", *["bot:expert"] * 3]}
    assert "expert cannot play street" in me.post("/v1/matches", terms, expect="invalid")["detail"]


def test_uploaded_bots_cannot_play_it(make_rig):
    me = (rig := make_rig(uploads=True)).register()
    upload = me.post("/v1/me/submissions", data=STARTER, expect=201)
    assert rig.service.submissions.get(upload["id"]).requested == ("classic", "pub")
    street = {"ruleset": "street"}
    for path, body in [
        ("/v1/ladders", street),
        ("/v1/tournaments", {**street, "uploads_only": True, "registration": "open"}),
        ("/v1/matches", {**street, "seats": ["me", *[upload["entrant"]] * 3]}),
    ]:
        assert "the sandbox lacks it" in me.post(path, body, expect="invalid")["detail"]
    refused = me.post("/v1/me/submissions?ruleset=street", data=STARTER, expect="invalid")
    assert "the sandbox lacks it" in refused["detail"]
