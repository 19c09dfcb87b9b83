"""Nobody is stuck because the host has gone, and nobody who is there loses a seat or a win."""

import pytest

from cardhockey.store.outages import mark_interruption

HOST_TO_PLAY = ["open", "bot:random", "me", "bot:random"]


@pytest.fixture
def friend(rig):
    return rig.register("Friend")


def joined(host, friend, seats=HOST_TO_PLAY, **terms):
    match = host.create(seats=seats, **terms)
    friend.post(f"{match}/join")
    return match


def powers(user, match):
    absence = user.get(f"{match}/absence")
    return absence["may_send_bot"], absence["may_end"]


def stay(rig, user, seconds):
    """Let time pass with the user's page open."""
    for _ in range(seconds // 10):
        rig.wait(10)
        user.get("/v1/me")


def test_a_host_who_has_gone_gets_a_stand_in_after_30_seconds(rig, me, friend):
    match = joined(me, friend)
    rig.wait(29)
    assert friend.get(f"{match}/absence") == {
        "player": me.id,
        "seat": 2,
        "bot_seconds": 30,
        "end_seconds": 120,
        "may_send_bot": False,
        "may_end": False,
    }
    friend.post(f"{match}/hand-over", {"seat": 2}, expect="not_the_creator")
    rig.wait(1)
    assert powers(friend, match) == (True, False)
    stranger = rig.register()
    assert powers(stranger, match) == (False, False)
    stranger.post(f"{match}/hand-over", {"seat": 2}, expect="not_the_creator")
    friend.post(f"{match}/hand-over", {"seat": 2, "bot": "random"}, expect="invalid")

    seat = friend.post(f"{match}/hand-over", {"seat": 2})["seats"][2]
    assert (seat["player"]["id"], seat["stand_in"]["id"], seat["hand"]) == (me.id, "greedy", None)
    assert friend.finish(match)["status"] == "finished"


def test_after_two_minutes_the_match_can_be_ended_and_nobody_wins(rig, me, friend):
    match = joined(me, friend)
    rig.wait(119)
    friend.post(f"{match}/abandon", expect="seat_not_absent")
    rig.wait(1)
    rig.register().post(f"{match}/abandon", expect="not_your_seat")
    view = friend.post(f"{match}/abandon")
    assert (view["status"], view["winner"]) == ("abandoned", None)
    rig.work()
    assert friend.get("/v1/players/me/statistics")["classic"]["matches"] == 0
    friend.post(f"{match}/abandon", expect="match_over")


def test_a_host_who_is_only_thinking_gets_longer_and_keeps_the_match(rig, me, friend):
    match = joined(me, friend)
    stay(rig, me, 110)
    assert powers(friend, match) == (False, False)
    stay(rig, me, 600)
    assert powers(friend, match) == (True, False)
    friend.post(f"{match}/abandon", expect="seat_not_absent")


def test_a_page_that_has_left_the_table_is_gone_although_it_is_still_open(rig, me, friend):
    match = joined(me, friend)
    for _ in range(6):
        rig.wait(10)
        me.get(f"{match}/absence")
    assert powers(friend, match) == (False, False)
    stay(rig, me, 30)
    assert powers(friend, match) == (True, False)


def test_nobody_gets_out_of_a_match_by_stalling_in_it(rig, me, friend):
    match = joined(me, friend)
    rig.wait(600)
    me.post(f"{match}/abandon", expect="seat_not_absent")
    assert powers(me, match) == (False, False)


def test_a_second_absentee_does_not_need_the_host_either(rig, me, friend):
    match = joined(me, rig.register(), ["me", "bot:random", "open", "open"])
    friend.post(f"{match}/join")
    rig.wait(30)
    assert friend.post(f"{match}/hand-over", {"seat": 2})["seats"][2]["stand_in"]


def test_a_clock_or_downtime_gives_the_others_no_power(rig, me, friend):
    timed, untimed = joined(me, friend, turn_seconds=1000), joined(me, friend)
    rig.wait(600)
    assert powers(friend, timed) == (False, False)
    mark_interruption(rig.service.db)
    assert powers(friend, untimed) == (False, False)


@pytest.mark.parametrize(("action", "status"), [("fill", "playing"), ("cancel", "abandoned")])
def test_a_waiting_room_passes_to_those_seated_once_its_host_has_gone(
    rig, me, friend, action, status
):
    match = joined(me, friend, ["me", "open", "open", "open"])
    stay(rig, me, 600)
    rig.wait(99)
    friend.post(f"{match}/{action}", expect="not_the_creator")
    rig.wait(21)
    assert powers(friend, match) == (True, True)
    rig.register().post(f"{match}/{action}", expect="not_the_creator")
    view = friend.post(f"{match}/{action}")
    assert (view["status"], view["seats"][0]["player"]["id"]) == (status, me.id)
