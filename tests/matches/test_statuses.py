"""Several values for `status=`, in every list that has it."""

from itertools import combinations

import pytest

from cardhockey import paging
from tests.contract import description
from tests.rig import ME, id_of


def listed(user, path):
    """Every id, read two at a time."""
    ids, cursor = [], ""
    while cursor is not None:
        page = user.get(f"{path}&limit=2&cursor={cursor}")
        ids, cursor = ids + [item["id"] for item in page["items"]], page["next"]
    return ids


def make_match(user, status):
    user.rig.time += 1
    seats = ME if status in ("playing", "finished") else ["me", "open", "open", "open"]
    match = user.create(seats=seats, visibility="public")
    if status == "finished":
        user.resign(match, seat=0)
    if status == "abandoned":
        user.post(f"{match}/cancel")
    return id_of(match)


def test_matches_of_any_statuses_come_in_one_order_across_pages(me):
    statuses = ["waiting", "finished", "playing", "abandoned"]
    newest_first = [(make_match(me, status), status) for status in statuses * 2][::-1]
    for wanted in (*combinations(statuses, 2), statuses):
        expected = [match for match, status in newest_first if status in wanted]
        assert listed(me, f"/v1/matches?status={','.join(wanted)}") == expected
        assert listed(me, f"/v1/me/matches?status={'&status='.join(wanted)}") == expected


@pytest.mark.parametrize(
    "query", ["Waiting, PLAYING", "waiting,playing,", "playing&status=waiting,playing"]
)
def test_they_may_be_typed_loosely(me, query):
    _, *wanted = [make_match(me, status) for status in ("finished", "waiting", "playing")]
    assert listed(me, f"/v1/me/matches?status={query}") == wanted[::-1]


@pytest.mark.parametrize(("query", "named"), [("playing,over", "'over'"), (",", "','"), ("", "''")])
def test_the_one_that_is_wrong_is_named(me, query, named):
    [error] = me.get(f"/v1/me/matches?status={query}", expect="invalid")["errors"]["status"]
    assert error == f"{named} is not one of waiting, playing, finished, abandoned"


def test_unfinished_matches_are_found_without_looking_at_finished_ones(me, monkeypatch):
    wanted = [make_match(me, "waiting"), make_match(me, "playing")]
    for _ in range(4):
        make_match(me, "finished")
    monkeypatch.setattr(paging, "SCAN_LIMIT", 3)
    page = me.get("/v1/me/matches?status=waiting,playing")
    assert ([item["id"] for item in page["items"]], page["next"]) == (wanted[::-1], None)
    assert listed(me, "/v1/me/matches?status=waiting,abandoned") == wanted[:1]


def test_tournaments_and_their_matches(rig, me):
    def create(**terms):
        rig.time += 1
        return me.post("/v1/tournaments", {"visibility": "public", **terms}, expect=201)["id"]

    registering, cancelled = create(registration="open"), create(registration="open")
    me.post(f"/v1/tournaments/{cancelled}/cancel")
    finished = create(entrants=["bot:greedy", "bot:random"], matches_per_pairing=4)
    rig.work()
    assert listed(me, "/v1/tournaments?status=registering,finished") == [finished, registering]
    assert listed(me, "/v1/me/tournaments?status=running&status=cancelled") == [cancelled]
    matches = f"/v1/tournaments/{finished}/matches?status=playing"
    assert (len(listed(me, matches)), len(listed(me, f"{matches},finished"))) == (0, 4)


def test_ladders(rig, me):
    ladder = me.post("/v1/ladders", {"visibility": "public"}, expect=201)["id"]
    assert listed(me, "/v1/ladders?status=closed,open") == [ladder]
    assert listed(me, "/v1/me/ladders?status=closing&status=closed") == []


def test_no_list_takes_only_one():
    forms = [
        parameter["schema"]
        for operations in description()["paths"].values()
        for parameter in operations.get("get", {}).get("parameters", ())
        if parameter["name"] == "status"
    ]
    assert len(forms) >= 7
    assert all(form["anyOf"][1]["type"] == "array" for form in forms)
