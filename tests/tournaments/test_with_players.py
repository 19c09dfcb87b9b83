"""Tournaments with remote entrants."""

import json

import pytest
import redis

from cardhockey.engine import read_replay, verify
from cardhockey.engine.forms import time_to_json
from cardhockey.matches.jobs import duties
from cardhockey.store.due import LEASE_MS
from cardhockey.tournaments.jobs import directing
from tests.tournaments.playing import (
    lines_of,
    matches_of,
    organise,
    resign_all,
    row_of,
    start_with,
)


@pytest.fixture
def ann(rig):
    return rig.register("Ann", bot=True)


@pytest.fixture
def bob(rig):
    return rig.register("Bob", bot=True)


def turns_of(player):
    return player.get("/v1/me/turns")["items"]


def let_clocks_run(rig, turns):
    for _ in range(turns):
        rig.wait(10)


def test_nobody_is_entered_without_accepting(rig, me, ann, bob):
    cup = organise(me, [ann, bob, "bot:random"])
    assert [listed["id"] for listed in bob.get("/v1/me/tournaments")["items"]] == [
        me.get(cup)["id"]
    ]
    me.post(f"{cup}/start", expect="too_few_entrants")
    rig.register().post(f"{cup}/join", expect=403)
    ann.post(f"{cup}/join")
    view = me.post(f"{cup}/start")
    rig.work()
    assert [each["name"] for each in view["entrants"]] == ["Ann", "Random"]
    assert bob.get("/v1/me/tournaments")["items"] == turns_of(bob) == []
    bob.post(f"{cup}/join", expect="tournament_started")


@pytest.mark.parametrize(
    ("action", "body"),
    [
        *((action, {}) for action in ("start", "pause", "resume", "cancel", "replay-forfeits")),
        ("entrants", {"entrants": ["me"]}),
        ("withdraw", {"entrant": "bot:random"}),
        ("roster", "name\nAnn"),
    ],
)
def test_only_the_organiser_manages_it(rig, me, ann, action, body):
    cup = organise(me, [ann, "bot:random"])
    before = ann.post(f"{cup}/join")
    ann.post(f"{cup}/{action}", body, expect="not_the_organiser")
    rig.anyone.post(f"{cup}/{action}", body, expect=401)
    ann.delete(cup, expect="not_the_organiser")
    assert ann.get(cup) == before


def test_it_is_unlisted_unless_made_public(rig, me):
    organise(me, [], name="Private")
    for name in ("First", "Second", "Third"):
        cup = organise(me, [], name=name, visibility="public")
        rig.wait(1)
    me.post(f"{cup}/cancel")
    first = rig.anyone.get("/v1/tournaments?status=registering&limit=1")
    rest = rig.anyone.get(f"/v1/tournaments?cursor={first['next']}")
    assert [listed["name"] for listed in first["items"] + rest["items"]] == ["Second", "First"]
    assert len(me.get("/v1/me/tournaments")["items"]) == 4


def test_an_open_tournament_fills_and_starts_at_the_set_time(rig, me, ann, bob):
    at = time_to_json(rig.time + 3_600_000)
    cup = organise(me, ["bot:random"], registration="open", max_entrants=2, starts_at=at)
    bob.post(f"{cup}/join")
    ann.post(f"{cup}/join", expect="tournament_full")
    bob.post(f"{cup}/withdraw")
    ann.post(f"{cup}/join")
    rig.wait(3599)
    assert me.get(cup)["status"] == "registering"
    rig.wait(1)
    assert len(turns_of(ann)) == 2


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        ({"entrants": ["bot:counter", "bot:nobody"]}, "entrants.1"),
        ({"entrants": ["player:nobody"]}, "entrants.0"),
        ({"entrants": ["bot:counter", "BOT:Counter"]}, "entrants"),
        (
            {"entrants": ["bot:counter", "bot:random"], "matches_per_pairing": 10**6},
            "matches_per_pairing",
        ),
        ({"partner": "player:someone"}, "partner"),
        ({"starts_at": "2001-01-01"}, "starts_at"),
        ({"name": " "}, "name"),
        ({"format": "head_to_head", "sprt": {"elo1": -5}}, "sprt.elo1"),
    ],
)
def test_bad_terms_are_refused_by_name_and_store_nothing(rig, me, terms, field):
    assert list(me.post("/v1/tournaments", terms, expect=422)["errors"]) == [field]
    assert rig.keys("tournament") == []


def test_a_null_term_is_left_at_its_default(me):
    unset = dict.fromkeys(["name", "format", "entrants", "matches_per_pairing", "turn_seconds"])
    view = me.post("/v1/tournaments", unset, expect=201)
    assert (view["format"], view["turn_seconds"]) == ("round_robin", 10)


def test_an_organiser_has_only_so_many_open_at_once(make_rig):
    me = make_rig(max_open_tournaments=1).register()
    cup = organise(me, [])
    me.post("/v1/tournaments", {}, expect="limit_reached")
    me.post(f"{cup}/cancel")
    organise(me, [])


def test_a_resend_with_the_same_key_gets_the_first_answer(rig, me):
    def send(key, path, **options):
        return me.post(path, {}, headers={"Idempotency-Key": key}, **options)

    created = send("a", "/v1/tournaments", expect=201)
    cup = f"/v1/tournaments/{created['id']}"
    me.post(f"{cup}/entrants", {"entrants": ["bot:random", "bot:greedy"]})
    me.post(f"{cup}/start")
    paused = send("b", f"{cup}/pause")
    me.post(f"{cup}/resume")
    assert send("a", "/v1/tournaments", expect=201) == created
    assert send("b", f"{cup}/pause") == paused
    assert (me.get(cup)["paused"], len(rig.keys("tournament"))) == (False, 1)


@pytest.mark.parametrize(("partner", "hands"), [(None, 1), ("self", 2)])
def test_an_entrant_sees_one_hand_unless_the_tournament_says_otherwise(
    me, ann, bob, partner, hands
):
    cup = start_with(me, [ann, bob], partner=partner, matches_at_once=1)
    assert me.get(cup)["partner"] == (partner or "bot:counter")
    (listed,) = matches_of(me, cup)
    for viewer, seen in ((ann, hands), (bob, hands), (me, 0)):
        seats = viewer.get(f"/v1/matches/{listed['id']}")["seats"]
        assert sum(seat["hand"] is not None for seat in seats) == seen


def test_no_deal_comes_twice_whatever_the_seed(me, ann):
    commitments = []
    for _ in range(2):
        cup = start_with(me, [ann, "bot:random", "bot:greedy"], seed="known")
        assert resign_all(ann) == 4
        view = me.get(cup)
        assert (view["status"], view["mirrored"], view["seed"]) == ("finished", False, None)
        lines = lines_of(me.get(f"{cup}/replays.ndjson"))[:-1]
        commitments += [line["events"][0]["commitment"] for line in lines]
    assert len(set(commitments)) == 12


def test_an_entrant_never_has_more_matches_at_once_than_the_cap(me, ann):
    cup = start_with(me, [ann, "bot:random"], matches_per_pairing=8, matches_at_once=3)
    assert [resign_all(ann) for _ in range(4)] == [3, 3, 2, 0]
    assert [row_of(me, cup, ann)[key] for key in ("losses", "forfeits")] == [8, 0]


def test_one_look_at_the_live_matches_begins_them_all(rig, me, ann, monkeypatch):
    store = rig.worker.service.matches
    stages, looks = store.stages, []
    monkeypatch.setattr(store, "stages", lambda ids: looks.append(len(ids)) or stages(ids))
    start_with(me, [ann, "bot:random"], matches_per_pairing=8, matches_at_once=8)
    assert (len(turns_of(ann)), looks.count(8)) == (8, 1)


def test_three_missed_moves_forfeit_and_the_owner_can_read_them_with_response_times(rig, me, ann):
    cup = start_with(me, [ann, "bot:random"], matches_at_once=1)
    match = f"/v1/matches/{turns_of(ann)[0]['id']}"
    for seconds in (0.25, 1.5):
        rig.wait(seconds)
        ann.move(match)
        rig.work()
    let_clocks_run(rig, 3)
    assert (ann.get(match)["reason"], row_of(me, cup, ann)["forfeits"]) == ("forfeit", 1)
    assert row_of(me, cup, "bot:random")["forfeit_wins"] == 1
    assert me.get(cup)["entrants"][0]["status"] == "entered"

    first = ann.get(f"{cup}/entrants/me/report")["items"][0]
    missed = [event["version"] for event in ann.events(match) if event.get("substitute")]
    assert first["faults"] == [{"version": at, "seat": 0, "reason": "timeout"} for at in missed]
    assert (len(missed), first["response_ms"]) == (3, [250, 1500])


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
def test_an_absent_entrant_costs_six_clocks_however_many_matches_it_has(rig, me, ann, ruleset):
    terms = {"matches_per_pairing": 12, "matches_at_once": 2, "ruleset": ruleset}
    cup = start_with(me, [ann, "bot:random"], **terms)
    let_clocks_run(rig, 6)
    view = me.get(cup)
    assert (view["status"], view["entrants"][0]["status"]) == ("finished", "absent")
    assert row_of(me, cup, ann)["forfeits"] == 12
    *lines, _ = lines_of(me.get(f"{cup}/replays.ndjson"))
    assert sum(line["match"]["walkover"] for line in lines) >= 7
    assert all(verify(read_replay(json.dumps(line).encode())) for line in lines)


def test_the_organiser_can_have_forfeits_played_again(rig, me, ann):
    cup = start_with(me, [ann, "bot:random"], matches_per_pairing=4, matches_at_once=1)
    me.post(f"{cup}/replay-forfeits", expect="no_forfeits")
    let_clocks_run(rig, 6)
    forfeited = {listed["id"] for listed in matches_of(me, cup)}
    view = me.post(f"{cup}/replay-forfeits", {"entrant": f"player:{ann.id}"})
    assert (view["status"], view["played"], view["total"]) == ("running", 0, 4)
    rig.work()
    ann.finish(f"/v1/matches/{turns_of(ann)[0]['id']}")
    while resign_all(ann):
        pass
    assert [row_of(me, cup, ann)[key] for key in ("matches", "forfeits")] == [4, 0]
    assert not forfeited & {listed["id"] for listed in matches_of(me, cup)}


def test_whoever_withdraws_forfeits_the_rest_at_once_and_the_opponent_has_no_fault(
    rig, me, ann, bob
):
    cup = start_with(me, [ann, bob], matches_per_pairing=4, matches_at_once=1)
    ann.post(f"{cup}/withdraw")
    rig.work()
    assert me.get(cup)["played"] == 3
    resign_all(ann)
    assert (me.get(cup)["winner"], row_of(me, cup, ann)["forfeits"]) == (f"player:{bob.id}", 3)
    assert not any(each["faults"] for each in bob.get(f"{cup}/entrants/me/report")["items"])


def test_cancelling_abandons_the_matches_under_way(rig, me, ann):
    cup = start_with(me, [ann, "bot:random"])
    playing = [f"/v1/matches/{view['id']}" for view in turns_of(ann)]
    me.post(f"{cup}/cancel")
    rig.work()
    assert [ann.get(match)["status"] for match in playing] == ["abandoned"] * 2


def test_a_match_created_just_after_the_cancellation_is_abandoned_too(rig, me, ann, monkeypatch):
    cup = organise(me, [ann, "bot:random"])
    begin = directing.match_for

    def cancel_first(*arguments):
        me.post(f"{cup}/cancel")
        directing.direct(rig.service, me.get(cup)["id"])
        monkeypatch.setattr(directing, "abandon_called_off", lambda *arguments: None)
        return begin(*arguments)

    monkeypatch.setattr(directing, "match_for", cancel_first)
    ann.post(f"{cup}/join")
    me.post(f"{cup}/start")
    rig.work()
    assert {match["status"] for match in ann.get("/v1/me/matches")["items"]} == {"abandoned"}


def test_a_match_that_ends_without_a_result_is_played_again(rig, me, ann):
    cup = start_with(me, [ann, "bot:random"], matches_at_once=1)
    (first,) = matches_of(me, cup)
    directing.abandon(rig.service, first["id"])
    rig.work()
    (again,) = matches_of(me, cup)
    assert (again["number"], again["id"]) == (1, turns_of(ann)[0]["id"])
    assert again["id"] != first["id"]


def test_deleting_leaves_a_players_history_alone(rig, me, ann):
    cup = start_with(me, [ann, "bot:random", "bot:greedy"])
    resign_all(ann)
    me.delete(cup)
    rig.work()
    assert len(ann.get("/v1/players/me/matches")["items"]) == len(rig.keys("match")) == 4


def move_once(*players):
    """Make the move that is awaited in the only match in play, and return its path."""
    [(player, view)] = [(each, view) for each in players for view in turns_of(each)]
    match = f"/v1/matches/{view['id']}"
    player.post(f"{match}/moves", view["legal_moves"][0] | {"version": view["version"]})
    return match


def test_quick_partners_move_without_a_worker(me, ann, bob):
    start_with(me, [ann, bob], partner="bot:greedy", matches_at_once=1)
    match = move_once(ann, bob)
    while ann.get(match)["status"] == "playing":
        move_once(ann, bob)
    assert verify(read_replay(ann.send("GET", f"{match}/replay").data))


def test_a_worker_makes_the_partners_move_that_the_api_could_not(rig, me, ann, bob, monkeypatch):
    def cut_off(*_):
        raise redis.ConnectionError

    start_with(me, [ann, bob], partner="bot:greedy", matches_at_once=1)
    with monkeypatch.context() as patch:
        patch.setattr(duties, "bot_move", cut_off)
        while turns_of(ann) or turns_of(bob):
            match = move_once(ann, bob)
    stalled = ann.get(match)
    assert stalled["status"] == "playing"
    rig.wait(LEASE_MS / 1000)
    assert ann.get(match)["version"] > stalled["version"]
