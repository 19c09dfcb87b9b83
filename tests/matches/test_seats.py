"""Changing seats, and inviting someone to one."""

import json

import pytest

from cardhockey.engine import read_replay, verify
from tests.rig import id_of


@pytest.fixture
def friend(rig):
    return rig.register("Friend")


def table(view):
    def sitter(seat):
        if seat["invited"]:
            return f"for {seat['invited']['name']}"
        return (seat["player"] or seat["bot"] or {}).get("name")

    return [sitter(seat) for seat in view["seats"]]


def test_a_change_of_seat_is_one_commit_or_nothing(rig, me, friend):
    match = me.create(seats=["me", "open", "me", "bot:random"])
    me.post(f"{match}/leave", {"seat": 2})
    friend.post(f"{match}/join", {"seat": 1})
    commits = len(rig.stream(id_of(match)))
    friend.post(f"{match}/change-seat", {"seat": 0}, expect="seat_taken")
    assert table(friend.post(f"{match}/change-seat", {"seat": 1}))[:3] == ["Me", "Friend", None]

    moved = friend.post(f"{match}/change-seat", {"seat": 2})
    assert (table(moved)[:3], moved["status"]) == (["Me", None, "Friend"], "waiting")
    assert len(rig.stream(id_of(match))) == commits + 1
    me.post(f"{match}/fill")
    friend.post(f"{match}/change-seat", {"seat": 1}, expect="match_started")


@pytest.mark.parametrize("action", ["join", "change-seat"])
def test_an_invited_friend_who_takes_another_seat_frees_the_kept_one(me, friend, action):
    match = me.create(seats=["me", f"player:{friend.id}", "open", "open"])
    assert table(friend.post(f"{match}/{action}", {"seat": 2})) == ["Me", None, "Friend", None]
    assert friend.get("/v1/me/invitations")["items"] == []


def test_two_kept_seats_can_still_be_taken_one_at_a_time(me, friend):
    match = me.create(seats=["me", f"player:{friend.id}"] * 2)
    assert table(friend.post(f"{match}/join", {"seat": 1}))[3] == "for Friend"


def test_a_declined_seat_can_be_kept_for_someone_else(rig, me, friend):
    match = me.create(seats=["me", f"player:{friend.id}", "bot:random", "bot:random"])
    other = rig.register("Other")
    me.post(f"{match}/invite", {"player": other.id}, expect="seat_taken")
    friend.post(f"{match}/decline")
    for spelling in (other.id, f" Player:{other.id.upper()}"):  # the second changes nothing
        view = me.post(f"{match}/invite", {"player": spelling})
        assert (table(view)[1], view["version"]) == ("for Other", 3)
    assert [each["id"] for each in other.get("/v1/me/invitations")["items"]] == [id_of(match)]
    friend.post(f"{match}/join", expect="seat_taken")

    assert other.post(f"{match}/join")["status"] == "playing"
    me.resign(match)
    file = json.dumps(me.get(f"{match}/replay")).encode()
    assert verify(read_replay(file))[-1].match.over
    imported = f"/v1/matches/{me.post('/v1/replays', file, expect=201)['id']}"
    assert verify(read_replay(json.dumps(me.get(f"{imported}/replay")).encode()))


def test_naming_a_kept_seat_passes_the_invitation_on(rig, me, friend):
    match = me.create(seats=["me", f"player:{friend.id}", "open", "open"])
    view = me.post(f"{match}/invite", {"player": rig.register("Other").id, "seat": 1})
    assert table(view) == ["Me", "for Other", None, None]
    assert friend.get("/v1/me/invitations")["items"] == []


def test_what_an_invitation_cannot_do(rig, me, friend):
    match, other = me.create(seats=["me", "open", "open", "open"]), rig.register().id
    friend.post(f"{match}/join")
    friend.post(f"{match}/invite", {"player": other}, expect="not_the_creator")
    me.post(f"{match}/invite", {"player": other, "seat": 1}, expect="seat_taken")
    for wrong in ("nobody", "bot:random", me.id, friend.id):
        assert [*me.post(f"{match}/invite", {"player": wrong}, expect=422)["errors"]] == ["player"]
    me.post(f"{me.create()}/invite", {"player": other}, expect="match_started")
