"""Asking for a match's analysis."""

import pytest

from cardhockey.bots.analysis import analyse
from cardhockey.matches.store.attachments import find_analysis, save_analysis
from cardhockey.matches.use_cases import analyses
from cardhockey.tournaments.jobs import batches
from tests.rig import id_of
from tests.submissions.handing import cup, matches_of


def short_match(rig, me, **terms):
    match = me.create(**terms)
    rig.work()
    me.move(match)
    me.resign(match)
    return match


def analysis_of(rig, reader, match):
    reader.get(f"{match}/analysis", expect=202)
    rig.work()
    return reader.get(f"{match}/analysis")


def test_analysis_is_worked_out_once_off_the_live_queue(rig, me):
    match = short_match(rig, me)
    for _ in range(2):
        assert me.send("GET", f"{match}/analysis").status_code == 202
        rig.work(["live"])
    assert rig.service.due.queues["background"].count == 1
    rig.work()
    analysis = rig.anyone.get(f"{match}/analysis")
    assert [play["version"] for play in analysis["plays"]] == [4, 5, 6]
    assert [chance["version"] for chance in analysis["chances"]] == [4, 5, 6]
    assert rig.keys("due") == []


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
def test_the_summary_speaks_from_the_readers_side(rig, me, ruleset):
    match = short_match(rig, me, ruleset=ruleset, seats=["bot:greedy", "me"] + ["bot:greedy"] * 2)
    mine, anyones = analysis_of(rig, me, match), rig.anyone.get(f"{match}/analysis")
    assert mine.pop("summary").startswith("Your side was")
    assert anyones.pop("summary").startswith("Home was")
    assert mine == anyones


def test_an_analysis_of_the_first_release_gains_the_new_parts(rig, me):
    match = short_match(rig, me)
    whole = analysis_of(rig, rig.anyone, match)
    save_analysis(rig.service.db, id_of(match), {name: whole[name] for name in ("plays", "seats")})
    assert analysis_of(rig, rig.anyone, match) == whole
    assert find_analysis(rig.service.db, id_of(match)) == whole


def test_a_match_that_is_removed_while_it_is_analysed_leaves_nothing(rig, me, monkeypatch):
    match, matches = short_match(rig, me), rig.service.matches

    def remove_meanwhile(events):
        matches.discard(matches.get(id_of(match)))
        return analyse(events)

    monkeypatch.setattr(analyses, "analyse", remove_meanwhile)
    me.get(f"{match}/analysis", expect=202)
    rig.work()
    me.get(match, expect="not_found")
    assert rig.keys("analysis") == []


def test_an_import_has_the_analysis_of_its_original(rig, me):
    match = short_match(rig, me)
    copy = me.post("/v1/replays", me.get(f"{match}/replay"), expect=201)
    assert analysis_of(rig, me, f"/v1/matches/{copy['id']}") == analysis_of(rig, rig.anyone, match)


def test_a_branch_waits_for_its_own_end_and_keeps_the_deal(rig, me):
    match = short_match(rig, me)
    deal = analysis_of(rig, me, match)["margin"]["deal"]
    branch = "/v1/matches/" + me.post(f"{match}/forks", {"at": 4}, expect=201)["id"]
    me.get(f"{branch}/analysis", expect="match_not_over")
    me.resign(branch)
    assert analysis_of(rig, me, branch)["margin"]["deal"] == deal


def test_an_analysis_waits_for_the_mirrored_twin_and_for_no_other_match(rig, me, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_SECONDS", 0)
    tournament = cup(me, "bot:greedy", "bot:random", matches_per_pairing=6)
    while len(played := matches_of(me, tournament)) < 3:
        rig.worker.perform(rig.take_job("background"))
    assert "mirrored" in me.get(f"{played[2]}/analysis", expect="match_not_over")["detail"]
    me.get(f"{played[1]}/analysis", expect=202)
