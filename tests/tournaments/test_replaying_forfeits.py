"""Forfeits that are played again: on which deals, at what pace, and when it would be unfair."""

import pytest

from cardhockey.operations import backups, rebuilding, retention
from cardhockey.tournaments.rules import decisions
from cardhockey.tournaments.rules import events as e
from cardhockey.tournaments.rules.fixtures import fixture_of, match_for, seed_of
from cardhockey.tournaments.rules.progress import advance
from tests.processes import wait_for
from tests.sockets import Socket
from tests.tournaments.playing import lines_of, matches_of, organise, row_of, rows_of, start_with
from tests.tournaments.simulation import Sim, better_seed, bots
from tests.tournaments.test_among_bots import ERRATIC


def deals(t, *numbers):
    return [match_for(t, fixture_of(t, number), "fresh").seed for number in numbers]


def let_it_end(rig, user, cup):
    while user.get(cup)["status"] == "running":
        rig.wait(10)


def test_a_mirrored_forfeit_gets_a_new_deal_each_time_and_other_matches_keep_theirs():
    sim = Sim(bots(2), matches_per_pairing=4)
    seen, later = deals(sim.t, 1), deals(sim.t, 3, 4)
    for _ in range(2):
        sim.end(1, "bot:1", "forfeit")
        sim.end(2, "bot:1", "forfeit")
        sim.do(decisions.replay_forfeits)
        first, mirror = deals(sim.t, 1, 2)
        assert first == mirror not in seen
        seen.append(first)
    assert deals(sim.t, 3, 4) == later


def test_once_the_seed_was_shown_no_deal_follows_from_it():
    sim = Sim(bots(4), format="knockout", seed="spring")
    sim.end(1, "bot:1", "forfeit")
    sim.end(2, "bot:1", "forfeit")
    sim.play_out(better_seed)
    sim.do(decisions.replay_forfeits)
    sim.play_round(lambda *_: "bot:4")
    again = [1, 2, *sim.t.waiting]
    assert again == [1, 2, 7, 8]  # the final is drawn anew
    by_seed = Sim(bots(2), matches_per_pairing=8, seed=seed_of(sim.t)).t
    assert not set(deals(sim.t, *again)) & set(deals(by_seed, *range(1, 9)))


def test_what_an_earlier_release_reopened_keeps_its_deal():
    sim = Sim(bots(2))
    before = deals(sim.t, 1)
    sim.end(1, "bot:1", "forfeit")
    assert deals(advance(sim.t, (e.MatchesReopened((1,)),)).tournament, 1) == before


def test_a_swiss_keeps_its_later_rounds():
    sim = Sim(bots(4), format="swiss")
    sim.end(1, "home", "forfeit")
    sim.play_out(better_seed)
    met = [pairing[:3] for pairing in sim.t.pairings]
    sim.do(decisions.replay_forfeits)
    sim.end(1, "away")
    assert (sim.t.status, [pairing[:3] for pairing in sim.t.pairings]) == ("finished", met)


def test_a_knockout_is_not_redrawn_around_an_entrant_who_is_gone():
    sim = Sim(bots(4), format="knockout")
    sim.end(1, "bot:1", "forfeit")
    sim.play_out(better_seed)
    with pytest.raises(decisions.NoForfeits, match="fairly"):
        sim.do(decisions.replay_forfeits, None, ["bot:2"])  # a finalist
    assert sim.do(decisions.replay_forfeits, None, ["bot:3"])[0] == e.MatchesReopened((1,))


def test_a_person_plays_again_at_a_pace_that_suits_them_and_on_new_deals(rig, me):
    ann = rig.register()
    cup = start_with(me, [ann, "bot:random"], matches_per_pairing=4)
    let_it_end(rig, me, cup)
    seen = {
        ann.events(f"/v1/matches/{each['id']}")[0]["commitment"] for each in matches_of(me, cup)
    }
    me.post(f"{cup}/replay-forfeits", {"turn_seconds": 0}, expect=422)
    view = me.post(f"{cup}/replay-forfeits", {"turn_seconds": 60, "matches_at_once": 1})
    assert (view["turn_seconds"], view["matches_at_once"], view["played"]) == (60, 1, 0)
    rig.work()
    [match] = ann.get("/v1/me/matches?status=playing")["items"]
    assert match["turn_seconds"] == 60
    assert ann.events(f"/v1/matches/{match['id']}")[0]["commitment"] not in seen


def test_a_replay_waits_for_a_program_that_has_gone_whatever_page_is_open(rig, me):
    ann = rig.register()
    cup = start_with(me, [ann, "bot:random"])
    let_it_end(rig, me, cup)

    def state():
        ann.get("/v1/me")  # as her page does
        rig.wait(1)
        playing = ann.get("/v1/me/matches?status=playing")["items"]
        seen = me.get(f"{cup}/presence")["entrants"][0]
        return seen["connected"], me.get(cup)["awaits_entrants"], bool(playing)

    def connect():
        socket = Socket(ann)
        wait_for(lambda: rig.service.presence.sightings([f"{ann.id}:turns"]) == [(rig.time, False)])
        return socket

    with connect():
        rig.wait(1)
        with connect():
            pass
        assert state() == (True, False, False)
    me.post(f"{cup}/replay-forfeits")
    assert state() == (False, True, False)
    rig.wait(3600)
    assert state() == (False, True, False)
    with connect():
        rig.wait(10)
        assert state() == (True, False, True)


def test_each_replay_begins_once_its_sides_have_been_heard_from_since_the_order(rig, me):
    ann, bob = rig.register(), rig.register()
    cup = start_with(me, [ann, bob, "bot:random", "bot:greedy"], format="knockout")
    let_it_end(rig, me, cup)
    bob.get("/v1/me/turns")  # a poll from before the order proves nothing
    rig.wait(1)
    me.post(f"{cup}/replay-forfeits")
    ann.get("/v1/me/turns")
    rig.wait(1)
    playing = "/v1/me/matches?status=playing"
    assert (len(ann.get(playing)["items"]), len(bob.get(playing)["items"])) == (2, 0)
    bob.get("/v1/me/turns")
    rig.wait(1)
    assert len(bob.get(playing)["items"]) == 2


def test_an_opponent_who_has_since_deleted_their_account_keeps_the_win(rig, me):
    ann, bob = rig.register(), rig.register()
    cup = start_with(me, [ann, bob])
    while me.get(cup)["status"] == "running":
        while turns := bob.get("/v1/me/turns")["items"]:
            bob.move(f"/v1/matches/{turns[0]['id']}")
        rig.wait(10)
    assert row_of(me, cup, bob)["forfeit_wins"] == 2
    bob.delete("/v1/me")
    me.post(f"{cup}/replay-forfeits", expect="no_forfeits")


def test_a_hosted_bot_that_is_no_longer_installed_is_not_asked_again(make_rig, tmp_path):
    (tmp_path / "lost.py").write_text(ERRATIC)
    before = make_rig(bots_dir=str(tmp_path))
    me = before.register()
    cup = organise(me, ["bot:lost", "bot:random"])
    me.rig = make_rig(before.redis, key_prefix=before.config.key_prefix)
    me.rig.work()
    assert row_of(me, cup, "bot:lost")["forfeits"] == 2
    me.post(f"{cup}/replay-forfeits", expect="no_forfeits")


def record_in_every_form(player):
    """The ids of a player's matches and their record, on which every list and file must agree."""
    past = "/v1/players/me/matches"
    listed = [match["id"] for match in player.get(past)["items"]]
    sheet = rows_of(player.get(f"{past}.csv"))
    assert [row["id"] for row in sheet] == listed
    assert [line["id"] for line in lines_of(player.get(f"{past}.ndjson?end=false"))] == listed
    assert {row["match"] for row in rows_of(player.get("/v1/players/me/plays.csv"))} <= {*listed}
    assert {match["id"] for match in player.get("/v1/me/matches")["items"]} == {*listed}
    record, results = (
        player.get("/v1/players/me/statistics")["classic"],
        [r["result"] for r in sheet],
    )
    assert (record["wins"], record["losses"]) == (results.count("win"), results.count("loss"))
    return {*listed}, [record[key] for key in ("matches", "wins", "losses", "best_win_streak")]


def test_forfeits_that_were_played_again_are_on_no_record(make_rig, any_redis, tmp_path):
    rig = make_rig(any_redis, retention_days=1)
    me, ann, bob = (rig.register() for _ in range(3))
    cup = start_with(me, [ann, bob])
    while me.get(cup)["status"] == "running":
        for turn in ann.get("/v1/me/turns")["items"]:
            ann.move(f"/v1/matches/{turn['id']}")
        rig.wait(4)
    assert record_in_every_form(ann)[1] == [2, 2, 0, 2]

    me.post(f"{cup}/replay-forfeits")
    for each in (ann, bob):
        each.get("/v1/me/turns")
    rig.work()
    again = {match["id"] for match in matches_of(me, cup)}
    for each in again:
        ann.resign(f"/v1/matches/{each}")
    rig.work()
    rig.wait(5)
    right = [(again, [2, 0, 2, 0]), (again, [2, 2, 0, 2])]
    assert list(map(record_in_every_form, (ann, bob))) == right

    me.delete(cup)
    rig.wait(5)
    backups.back_up(rig.service, tmp_path / "backup")
    backups.restore(rig.service, tmp_path / "backup", replacing=True)
    assert list(map(record_in_every_form, (ann, bob))) == right

    rig.wait(days=2)
    retention.retire_old_matches(rig.service)
    rebuilding.rebuild(rig.service)
    assert ann.get("/v1/players/me/statistics")["classic"]["matches"] == 2
    assert {match["id"] for match in ann.get("/v1/players/me/matches")["items"]} == again


def test_a_match_that_a_cancellation_cut_short_stays_in_the_history(rig, me):
    ann = rig.register()
    cup = start_with(me, [ann, "bot:random"])
    me.post(f"{cup}/cancel")
    rig.wait(5)
    assert len(ann.get("/v1/players/me/matches")["items"]) == 2
