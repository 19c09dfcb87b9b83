"""A match that a stand-in plays for someone is not theirs to win."""

import pytest

from cardhockey.operations import rebuilding
from tests.accounts.reading import Reader
from tests.rig import id_of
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


def miss_turns(rig, turns=3):
    rig.work()
    for _ in range(turns):
        rig.wait(10)


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
def test_a_match_with_nobody_left_waits_at_the_turn_of_whoever_missed_it(rig, me, ruleset):
    match = me.create(ruleset=ruleset, turn_seconds=10)
    mine = Reader(me)
    miss_turns(rig)
    rig.wait(days=29)
    view = me.get(match)
    assert (view["status"], view["period"], view["deadline"]) == ("playing", 1, None)
    assert [turn["id"] for turn in me.get("/v1/me/turns")["items"]] == [id_of(match)]
    assert mine.news() == [("seat_taken_over", id_of(match))]

    me.post(f"{match}/reclaim")
    assert me.finish(match)["status"] == "finished"
    counts = me.get("/v1/players/me/statistics")[ruleset]
    assert (counts["matches"], counts["left"]) == (1, 0)


def test_it_goes_on_for_either_of_two_who_missed_it_and_is_abandoned_in_the_end(rig, me):
    friend = rig.register()
    match = me.create(turn_seconds=10, seats=["me", "open", "bot:random", "bot:random"])
    friend.post(f"{match}/join")
    miss_turns(rig, 6)
    assert me.get(match)["turn"] == 0
    friend.post(f"{match}/reclaim")
    rig.work()
    assert me.get(match)["turn"] == 1
    miss_turns(rig)
    rig.wait(days=30)
    assert (me.get(match)["status"], me.get(match)["reason"]) == ("abandoned", "idle")


def test_only_a_stand_in_that_someone_else_sent_is_news(rig, me):
    friend = rig.register()
    match = me.create(seats=["me", "me", "me", "open"])
    friend.post(f"{match}/join")
    mine, theirs = Reader(me), Reader(friend)
    me.move(match)
    rig.wait(30)
    me.post(f"{match}/hand-over", {"seat": 3})
    me.post(f"{match}/hand-over", {"seat": 1})
    assert (mine.news(), theirs.news()) == ([], [("seat_taken_over", id_of(match))])
