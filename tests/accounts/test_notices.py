"""Who is told what."""

import pytest

from tests.accounts.reading import Reader, invite
from tests.ladders.test_course import create
from tests.rig import ME, id_of
from tests.tournaments.playing import organise, resign_all, start_with


@pytest.fixture
def friend(rig):
    return rig.register("Friend")


def test_a_match_from_the_invitation_to_the_rematch(rig, me, friend):
    mine, theirs, strangers = Reader(me), Reader(friend), Reader(rig.register())
    match = invite(me, friend, visibility="public")
    assert (mine.news(), theirs.news()) == ([], [("invited", id_of(match))])
    friend.post(f"{match}/join")
    assert mine.news() == theirs.news() == [("match_started", id_of(match))]
    me.move(match)
    assert mine.news() == theirs.news() == []
    friend.resign(match)
    assert mine.news() == theirs.news() == [("match_ended", id_of(match))]
    rematch = me.send("POST", f"{match}/rematch").json["id"]
    assert (mine.news(), theirs.news()) == ([], [("rematch_offered", rematch, id_of(match))])
    assert strangers.news() == []


def test_an_invitation_closes_when_it_is_declined_cancelled_or_filled(me, friend):
    declined, cancelled, filled = (invite(me, friend) for _ in range(3))
    mine, theirs = Reader(me), Reader(friend)
    friend.post(f"{declined}/decline")
    me.post(f"{cancelled}/cancel")
    me.post(f"{filled}/fill", {})
    assert theirs.news() == [("invitation_closed", id_of(m)) for m in (declined, cancelled, filled)]
    assert mine.news() == [
        ("invitation_declined", id_of(declined), friend.id),
        ("match_ended", id_of(cancelled)),
        ("match_started", id_of(filled)),
    ]


def test_a_branch_starts_and_an_import_does_not(me):
    match = me.create(seats=ME)
    me.move(match)
    me.resign(match, seat=0)
    mine = Reader(me)
    me.post("/v1/replays", me.get(f"{match}/replay"), expect=201)
    branch = me.post(f"{match}/forks", {"at": 3, "seats": ME}, expect=201)
    assert mine.news() == [("match_started", branch["id"])]


def test_an_entrant_who_plays_hears_of_each_match(rig, me, friend):
    late = rig.register()
    mine, theirs, lates = Reader(me), Reader(friend), Reader(late)
    cup = organise(me, ["bot:random", friend, late])
    friend.post(f"{cup}/join")
    me.post(f"{cup}/start")
    rig.work()
    while resign_all(friend):
        pass
    first, second, *matches, last = theirs.kinds()
    assert (first, second, last) == ("tournament_invited", "tournament_started", "tournament_ended")
    assert sorted(matches) == ["match_ended"] * 2 + ["match_started"] * 2
    assert mine.news() == [("tournament_started", id_of(cup)), ("tournament_ended", id_of(cup))]
    assert lates.kinds() == ["tournament_invited", "tournament_invitation_closed"]


def test_a_late_entrant_is_told_what_an_early_one_is(rig, me, friend):
    cup = start_with(me, ["bot:random", friend])
    taker, decliner, _ = guests = [rig.register() for _ in range(3)]
    mine, readers = Reader(me), [Reader(guest) for guest in guests]
    me.post(f"{cup}/entrants", {"entrants": [f"player:{guest.id}" for guest in guests]})
    assert [each.news() for each in readers] == [[("tournament_invited", id_of(cup))]] * 3
    taker.post(f"{cup}/join")
    decliner.post(f"{cup}/withdraw", {})
    closed = ["tournament_invitation_closed"]
    assert [each.kinds() for each in readers] == [["tournament_started"], closed, []]
    me.post(f"{cup}/cancel")
    assert [each.kinds() for each in readers] == [["tournament_ended"], [], closed]
    assert mine.kinds() == ["tournament_ended"]


def test_a_tournament_ends_once_whether_it_is_cancelled_or_deleted(rig, me, friend):
    cup = organise(me, ["bot:random", friend])
    mine, theirs = Reader(me), Reader(friend)
    me.post(f"{cup}/cancel")
    me.delete(cup)
    rig.work()
    assert (mine.kinds(), theirs.kinds()) == (
        ["tournament_ended"],
        ["tournament_invitation_closed"],
    )


def test_a_tournament_whose_forfeits_are_played_again_ends_twice(rig, me, friend):
    cup = start_with(me, ["bot:random", friend])
    mine = Reader(me)

    def run_out():
        while me.get(cup)["status"] == "running":
            rig.wait(days=1)

    run_out()
    me.post(f"{cup}/replay-forfeits", {})
    run_out()
    assert mine.kinds() == ["tournament_ended", "tournament_reopened", "tournament_ended"]


def test_an_invitation_to_a_ladder_is_taken_declined_or_outlived(rig, me):
    taker, decliner, _ = guests = [rig.register() for _ in range(3)]
    readers = [Reader(guest) for guest in guests]
    ladder = create(me, registration="invited")
    me.post(f"{ladder}/entrants", {"entrants": [f"player:{guest.id}" for guest in guests]})
    assert [each.news() for each in readers] == [[("ladder_invited", id_of(ladder))]] * 3
    taker.post(f"{ladder}/join")
    decliner.post(f"{ladder}/withdraw", {})
    closed = ["ladder_invitation_closed"]
    assert [each.kinds() for each in readers] == [["ladder_started"], closed, []]
    me.delete(ladder)
    assert [each.kinds() for each in readers] == [["ladder_ended"], [], closed]
