import pytest

from cardhockey.bots.turns import random_move
from cardhockey.engine import read_replay, verify
from tests.rig import ME, id_of
from tests.tournaments.playing import row_of, start_with


def report(user, match, reason="crash", **options):
    fault = {"reason": reason, "version": user.get(match)["version"]}
    return user.post(f"{match}/faults", fault, **options)


@pytest.mark.parametrize("reason", ["crash", "timeout", "illegal_move"])
def test_the_server_makes_the_move_that_it_would_for_a_hosted_bot(rig, me, reason):
    match = me.create(seats=ME)
    expected = random_move(rig.service.matches.get(id_of(match)).match, 2)
    [event] = report(me, match, reason)["events"]
    assert (event["seat"], event["card"], event["substitute"]) == (2, expected.card, reason)


def test_each_report_of_a_pub_match_can_be_sent_again(me):
    match, kinds = me.create(seats=ME, ruleset="pub"), set()
    while len(kinds) < 3:
        fault = {"reason": "crash", "version": me.get(match)["version"]}
        first = me.post(f"{match}/faults", fault)
        assert me.post(f"{match}/faults", fault) == first
        assert me.get(match) == first["match"]
        kinds.add(first["events"][0]["type"])
    assert kinds == {"size_chosen", "card_played", "ice_cleaned"}


def test_only_a_seat_that_has_a_move_can_fail_to_make_it(rig, me):
    match = me.create()
    report(me, match, expect="not_your_turn")
    rig.work()
    report(rig.register(), match, expect="not_your_seat")
    report(me, match, "stand_in", expect=422)
    me.post(f"{match}/faults", {"reason": "crash"}, expect=422)
    fault = {"reason": "crash", "version": me.get(match)["version"]}
    me.post(f"{match}/faults", {**fault, "seat": 1}, expect="not_your_seat")
    me.move(match)
    me.post(f"{match}/faults", fault, expect="stale_version")
    me.resign(match)
    report(me, match, expect="match_over")
    report(me, me.create(seats=["me", "open"] * 2), expect="match_not_started")


def test_faults_never_earn_a_stand_in(rig, me):
    match = me.create()
    rig.work()
    while me.get(match)["status"] == "playing":
        report(me, match)
        rig.work()
    own = [play["substitute"] for play in me.events(match, "card_played") if play["seat"] == 0]
    assert own == ["crash"] * 39
    verify(read_replay(me.send("GET", f"{match}/replay").data))


def test_the_third_fault_forfeits_a_tournament_match_and_the_report_shows_each(rig, me):
    entrant = rig.register("Crasher")
    cup = start_with(me, [entrant, "bot:random"])
    while turns := entrant.get("/v1/me/turns")["items"]:
        report(entrant, f"/v1/matches/{turns[0]['id']}")
        rig.work()
    row = row_of(me, cup, entrant)
    assert (row["rank"], row["points"], row["forfeits"]) == (2, 0, 2)
    conduct = me.get(f"{cup}/entrants/player:{entrant.id}/report")["items"]
    assert [[fault["reason"] for fault in each["faults"]] for each in conduct] == [
        ["crash"] * 3
    ] * 2


def test_a_report_can_be_sent_again_after_the_match_is_over(me):
    match = me.create(seats=ME)
    me.move(match)
    fault = {"reason": "crash", "version": me.get(match)["version"]}
    first = me.post(f"{match}/faults", fault)
    me.resign(match, seat=0)
    assert me.post(f"{match}/faults", fault) == first
