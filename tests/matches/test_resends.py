import itertools
from concurrent.futures import ThreadPoolExecutor

import pytest

from cardhockey.engine import DECK
from cardhockey.http.routing import ROUTES
from tests.rig import ME, id_of


def key(text):
    return {"headers": {"Idempotency-Key": text}}


def evening(rig, ruleset, sends, *, keyed):
    """Two players' match, with each request sent so many times. Returns its events."""
    host, guest, keys = rig.register(), rig.register(), itertools.count()

    def post(user, path, body=None, expect=200, with_key=True):
        options = key(str(next(keys))) if with_key else {}
        first, *again = (user.post(path, body, expect=expect, **options) for _ in range(sends))
        assert all(each == first for each in again)
        return first

    seats = ["me", f"player:{guest.id}", "open", "open"]
    made = post(host, "/v1/matches", {"ruleset": ruleset, "seed": "s", "seats": seats}, 201)
    match = f"/v1/matches/{made['id']}"
    for action in ("decline", "join", "leave", "join"):
        post(guest, f"{match}/{action}")
    post(host, f"{match}/fill", {"bot": "greedy"})
    post(host, f"{match}/hand-over", {"seat": 0})
    post(host, f"{match}/reclaim")
    while host.get(match)["status"] == "playing":
        for user in (guest, host):
            rig.work()
            for view in user.get("/v1/me/turns")["items"]:
                move = view["legal_moves"][0] | ({} if keyed else {"version": view["version"]})
                post(user, f"{match}/moves", move, with_key=keyed)
    post(host, f"{match}/forks", {"at": 9}, 201)
    post(host, "/v1/replays", host.get(f"{match}/replay"), 201)
    post(guest, f"{match}/rematch")
    assert len(rig.keys("match")) == 4
    return (
        str(host.get(f"{match}/replay")["events"])
        .replace(host.id, "host")
        .replace(guest.id, "guest")
    )


@pytest.mark.parametrize(("ruleset", "keyed"), [("classic", True), ("pub", False)])
def test_sending_every_request_twice_gives_the_same_stream_as_once(make_rig, ruleset, keyed):
    assert evening(make_rig(), ruleset, 2, keyed=keyed) == evening(
        make_rig(), ruleset, 1, keyed=keyed
    )


def test_a_resend_gets_the_first_answer_however_far_the_match_has_gone(rig, me):
    match = me.create(decks=[DECK], seats=ME)
    first = me.post(f"{match}/moves", {"type": "play", "card": "9H", "seat": 2, "version": 3})
    me.move(match)
    me.resign(match, seat=0)
    rig.restart()
    assert me.post(f"{match}/moves", {"type": "play", "card": "9♥", "version": 3}) == first
    me.post(f"{match}/moves", {"type": "play", "card": "AH", "version": 3}, expect="stale_version")


def test_two_seats_touching_at_one_version_are_two_moves(me):
    match = me.create(ruleset="pub", seats=ME)
    me.move(match)
    version = me.move(match)["match"]["version"]
    for seat in (0, 2, 0, 2):
        me.post(f"{match}/moves", {"type": "clean_ice", "seat": seat, "version": version})
    assert [event["seat"] for event in me.events(match, "ice_touched")] == [0, 2]


def test_a_move_of_the_original_is_no_resend_in_its_branch(me):
    match = me.create(decks=[DECK], seats=ME)
    move = {"type": "play", "card": "AH", "version": 3}
    me.post(f"{match}/moves", move)
    me.resign(match, seat=0)
    branch = me.post(f"{match}/forks", {"at": 4, "seats": ME}, expect=201)
    me.post(f"/v1/matches/{branch['id']}/moves", move, expect="stale_version")


def test_a_key_is_the_players_own_and_serves_one_request(rig, me):
    mine = me.post("/v1/matches", {"ruleset": "pub"}, expect=201, **key('"k"'))
    assert me.post("/v1/matches", '{ "ruleset" : "PUB" }', expect=201, **key("k")) == mine
    assert (
        rig.register().post("/v1/matches", {"ruleset": "pub"}, expect=201, **key("k"))["id"]
        != mine["id"]
    )
    me.post("/v1/matches", {}, expect="idempotency_key_reused", **key("k"))
    me.post("/v1/matches", {}, expect="invalid", **key("k" * 256))


def test_a_refused_request_does_not_use_up_its_key(rig, me):
    match = me.create(decks=[DECK])
    move = {"type": "play", "card": "3H"}
    me.post(f"{match}/moves", move, expect="not_your_turn", **key("k"))
    rig.work()
    me.post(f"{match}/moves", move, **key("k"))


def test_twins_that_race_all_get_the_one_answer(either_rig):
    rig, me = either_rig, either_rig.register()

    def race(path, body, **options):
        with ThreadPoolExecutor(8) as pool:
            first, *others = pool.map(lambda _: me.post(path, body, **options), range(8))
        assert all(each == first for each in others)
        return first

    made = race("/v1/matches", {"seats": ME, "decks": [DECK]}, expect=201, **key("a"))
    match = f"/v1/matches/{made['id']}"
    race(f"{match}/moves", {"type": "play", "card": "AH"}, **key("b"))
    race(f"{match}/moves", {"type": "play", "card": "2H", "version": 4})
    assert rig.keys("match") == [id_of(match)]
    assert me.get(match)["played"] == ["AH", "2H"]


def test_every_post_that_changes_a_match_or_tournament_takes_a_key(rig):
    changing = [
        route
        for route in ROUTES
        if route.method == "POST"
        and route.path.split("/")[2] in ("matches", "replays", "tournaments")
    ]
    assert [route.path for route in changing if not route.resendable] == [
        "/v1/matches/<match_id>/tickets",
        "/v1/tournaments/<tournament_id>/rename",  # these three change nothing the second time
        "/v1/tournaments/<tournament_id>/hide-names",
        "/v1/tournaments/<tournament_id>/erase",
        "/v1/tournaments/<tournament_id>/links",  # a link that nobody got does no harm
        "/v1/tournaments/<tournament_id>/folder",  # the same file is the same submission anyway
    ]
