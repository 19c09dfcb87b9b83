"""What the owner of an upload is told."""

from tests.accounts.reading import Reader
from tests.contests.test_handing_in import hand_in
from tests.ladders.test_course import BROKEN, SMALL, create, enter, settle
from tests.rig import id_of
from tests.submissions.conftest import make_rig, sandbox
from tests.submissions.handing import checked, upload
from tests.tournaments.playing import organise, resign_all

__all__ = ["make_rig", "sandbox"]


def test_a_verdict_is_told_and_the_matches_that_an_upload_plays_are_not(rig, me):
    mine = Reader(me)
    bad, good = checked(me, BROKEN), checked(me)
    upload(me, ruleset="classic", expect=200)
    assert mine.news() == [("submission_rejected", bad["id"]), ("submission_accepted", good["id"])]
    cup = organise(me, [good["entrant"], "bot:random"], matches_per_pairing=4)
    rig.work()
    assert me.get(cup)["played"] == 4
    assert mine.kinds() == ["tournament_started", "tournament_ended"]


def test_a_member_is_not_told_of_the_live_matches_that_their_upload_plays(rig, me):
    owner, person = rig.register(), rig.register()
    cup = organise(me, ["bot:random"], registration="open", uploads_only=False)
    for member in (owner, person):
        member.post(f"{cup}/join")
    hand_in(owner, cup, checked(owner))
    owners, persons = Reader(owner), Reader(person)
    me.post(f"{cup}/start")
    rig.work()
    while resign_all(person):
        pass
    assert me.get(cup)["played"] == 6
    assert persons.kinds().count("match_started") == 4
    assert owners.kinds() == ["tournament_started", "tournament_ended"]


def test_a_ladder_from_joining_to_its_close(make_rig):
    rig = make_rig(**SMALL)
    teacher, first, second = (rig.register() for _ in range(3))
    teachers, firsts = Reader(teacher), Reader(first)
    ladder = create(teacher)
    version = enter(first, ladder)["id"]
    settle(rig)
    assert firsts.news() == [
        ("ladder_started", id_of(ladder)),
        ("submission_accepted", version),
        ("rating_settled", id_of(ladder), version),
    ]
    enter(second, ladder)  # whose matches against the first settle it no further
    settle(rig)
    teacher.post(f"{ladder}/close")
    settle(rig)
    ending = ["ladder_ended", *["tournament_ended"] * 2, *["tournament_started"] * 2]
    assert sorted(firsts.kinds()) == ending
    assert sorted(teachers.kinds()) == sorted([*ending, "ladder_started"])
