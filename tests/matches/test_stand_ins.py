"""A match that a stand-in plays for someone is not theirs to win."""

import pytest

from cardhockey.operations import rebuilding
from tests.tournaments.playing import rows_of

AGAINST_RANDOM = ["me", "bot:random", "bot:counter", "bot:random"]


def record(user):
    return user.get("/v1/players/me/statistics")["classic"]


def play(user, match, moves):
    for _ in range(moves):
        user.rig.work()
        user.move(match)


def test_a_match_that_a_stand_in_plays_out_is_left(rig, me):
    won = me.create(seats=["me", "open", "me", "open"])
    rival = rig.register()
    for seat in (1, 3):
        rival.post(f"{won}/join", {"seat": seat})
    rival.resign(won)
    rig.wait(1)
    match = me.create(seats=AGAINST_RANDOM)
    play(me, match, 30)
    me.post(f"{match}/hand-over", {"seat": 0})
    rig.work()

    assert me.get(match)["status"] == "finished"
    counts = {"matches": 2, "wins": 1, "left": 1, "goals_for": 0, "win_streak": 0}
    assert record(me).items() >= counts.items()
    [listed] = me.get("/v1/players/me/matches?result=left")["items"]
    assert [seat["left"] for seat in listed["seats"]] == [True, False, False, False]
    assert [row["result"] for row in rows_of(me.get("/v1/players/me/matches.csv"))] == [
        "left",
        "win",
    ]
    rebuilding.rebuild(rig.service)
    assert record(me).items() >= counts.items()


@pytest.mark.parametrize(
    ("stood_in", "resigns", "left"), [(5, False, 0), (30, False, 1), (30, True, 0)]
)
def test_coming_back_counts_if_the_player_makes_most_moves(rig, me, stood_in, resigns, left):
    friend = rig.register()
    match = me.create(seats=["me", "bot:random", "open", "bot:random"])
    friend.post(f"{match}/join")
    me.post(f"{match}/hand-over", {"seat": 0})
    play(friend, match, stood_in)
    me.post(f"{match}/reclaim")
    if resigns:
        me.resign(match)
    while (view := rig.work() or me.get(match))["status"] == "playing":
        (me if view["turn"] == 0 else friend).move(match)
    assert [(record(user)["matches"], record(user)["left"]) for user in (me, friend)] == [
        (1, left),
        (1, 0),
    ]
