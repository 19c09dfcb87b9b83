"""What one account can make the server store is bounded."""

from itertools import count

import pytest

from cardhockey.engine import DECK
from cardhockey.engine.forms import time_from_json, time_to_json
from cardhockey.operations import retention
from cardhockey.store.connection import connect
from tests.rig import id_of
from tests.tournaments.playing import organise, resign_all, start_with

BOTS = ["bot:random"] * 4


def keyed(user, path, body, keys=count()):  # noqa: B008
    return user.send("POST", path, body, {"Idempotency-Key": str(next(keys))})


def bots_matches(user):
    terms = {"ruleset": "pub", "seats": BOTS, "seed": "🏒" * 256, "decks": [DECK] * 13}
    return keyed(user, "/v1/matches", terms | {"visibility": "public"})


def moves_with_keys(user):
    made = keyed(user, "/v1/matches", {"seats": ["me"] * 4})
    view = made.json
    while made.status_code == 201 and view["status"] == "playing":
        view = keyed(user, f"/v1/matches/{view['id']}/moves", view["legal_moves"][0]).json["match"]
    return made


def changes_of_seat(user):
    made = keyed(user, "/v1/matches", {"seats": ["open"] * 4})
    for action in ["join", "leave"] * 5 + ["cancel"] if made.status_code == 201 else ():
        keyed(user, f"/v1/matches/{made.json['id']}/{action}", {})
    return made


def tournaments(user):
    terms = {"ruleset": "pub", "entrants": ["bot:random", "bot:greedy"], "matches_per_pairing": 8}
    return keyed(user, "/v1/tournaments", terms)


def rosters(user):
    made = keyed(user, "/v1/tournaments", {})
    if made.status_code != 201:
        return made
    roster = "label,bot name\n" + "".join(f"{n:0200},{'é' * 39}{chr(65 + n)}\n" for n in range(10))
    return keyed(user, f"/v1/tournaments/{made.json['id']}/roster", roster)


@pytest.mark.parametrize(
    "grow", [bots_matches, moves_with_keys, changes_of_seat, tournaments, rosters]
)
def test_one_account_stores_no_more_in_a_day_than_its_allowance(make_rig, shared_redis, grow):
    def memory():
        keys = map(rig.service.db.key, rig.keys())
        return sum(rig.redis.memory_usage(key, 0) or 0 for key in keys)

    rig = make_rig(connect(shared_redis.url), storage_mb_per_day=0.15)
    user, before = rig.register(), memory()
    while (answer := grow(user)).status_code == 201:
        rig.work()
    assert "0.15 MB stored a day" in answer.json["detail"]
    assert 15_000 < memory() - before <= 150_000
    assert grow(rig.register()).status_code == 201


def test_play_goes_on_when_the_allowance_is_used_up(make_rig):
    rig = make_rig(storage_mb_per_day=0.005)
    me = rig.register()
    match = me.create()
    me.post("/v1/matches", expect="rate_limited")
    assert me.finish(match)["status"] == "finished"


def test_a_tournament_that_does_not_fit_is_refused_or_its_timed_start_is_put_off(make_rig):
    rig = make_rig(storage_mb_per_day=0.1)
    me, terms = rig.register(), {"matches_per_pairing": 10}
    later = organise(me, **terms, starts_at=time_to_json(rig.time + 1000))
    me.post(f"{later}/start", expect="rate_limited")
    rig.wait(1)
    view = me.get(later)
    assert view["status"] == "registering"
    assert time_from_json(view["starts_at"]) > rig.time + 23 * 3600 * 1000


def test_joining_and_withdrawing_cannot_go_on_for_ever(rig, me):
    cup, ann = organise(me, [], registration="open"), rig.register()
    for _ in range(100):
        ann.post(f"{cup}/join")
        ann.post(f"{cup}/withdraw")
    assert "100 changes" in ann.post(f"{cup}/join", expect="rate_limited")["detail"]
    rig.register().post(f"{cup}/join")


def test_retention_removes_old_tournaments_and_keeps_players_results(make_rig):
    rig = make_rig(retention_days=2)
    me, ann = rig.register(), rig.register()
    old, waiting = start_with(me, [ann, "bot:random"]), organise(me, [])
    resign_all(ann)
    rig.wait(days=1.5)
    recent = organise(me)
    rig.work()
    rig.service.due.schedule(retention.RETENTION, rig.time)
    rig.wait(days=1)
    me.get(old, expect="not_found")
    assert [me.get(cup)["status"] for cup in (waiting, recent)] == ["registering", "finished"]
    assert len(rig.keys("tournament")) == 2
    assert len(ann.get("/v1/players/me/matches")["items"]) == 2


def test_a_tournament_that_ends_early_gives_back_its_room(rig, me):
    terms = {"format": "head_to_head", "matches_per_pairing": 100_000}
    for _ in range(5):
        me.post(f"{organise(me, ['bot:random', 'bot:greedy'], **terms)}/cancel")


def test_a_damaged_match_does_not_stop_retention(make_rig):
    rig = make_rig(retention_days=1)
    me = rig.register()
    damaged, sound = me.create(), me.create()
    for match in damaged, sound:
        me.resign(match)
        rig.wait(1)
    key = rig.service.db.key("match", id_of(damaged))
    rig.redis.set(key, b"9-9 9\nnot zlib")
    rig.time += 2 * 86_400_000
    retention.retire_old_matches(rig.another_process())
    me.get(sound, expect="match_expired")
