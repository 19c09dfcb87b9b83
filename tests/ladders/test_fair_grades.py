"""Identical play gets an identical grade, and each figure comes with an honest interval."""

from collections import Counter
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardhockey.bots.base import Bot, BotFault
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.bots.turns import play_out, settled
from cardhockey.config import Config
from cardhockey.contests.rules.hand_ins import HandIn
from cardhockey.contests.rules.members import Enrolled
from cardhockey.contests.rules.ratings import design_effect, rate
from cardhockey.contests.rules.results import pair_counts, share_of
from cardhockey.ladders.jobs import playing
from cardhockey.ladders.rules import final
from cardhockey.ladders.rules.state import Version
from cardhockey.ladders.rules.terms import Terms
from cardhockey.tournaments.rules import decisions, progress
from cardhockey.tournaments.rules.fixtures import deal_of, fixture_of, match_for, result_of
from cardhockey.tournaments.rules.standings import standings
from cardhockey.tournaments.rules.styles import alike
from tests.ladders.simulation import Sim
from tests.ladders.test_course import SMALL, create, enrol, enter, grades, settle
from tests.submissions.handing import PLAIN, path_of, upload

COPY = b"""from cardhockey.bots.simple import GreedyBot

class Mine(GreedyBot):
    pass
"""
LAST = b"""from cardhockey.bots import Bot

class Last(Bot):
    def choose(self, view, rng):
        return view.legal_moves[rng.randrange(len(view.legal_moves)) // 2]
"""
RESULTS = ("rank", "rating", "rating_low", "rating_high", "final_matches", "final_points")


class Mixed(Bot):
    """Counter, but for a share of random moves. With a share above 1 it only crashes."""

    def __init__(self, share):
        self.share = share

    def choose(self, view, rng):
        if self.share > 1:
            raise BotFault("crash", "")
        return (
            HOUSE_BOTS["random" if rng.random() < self.share else "counter"]
            .make()
            .choose(view, rng)
        )


def opened(field, matches_each=400, most=100_000, secret="secret", ruleset="classic"):
    current = {f"player:{n}": Version(HandIn(f"s{n}", "", 0), 0, "accepted") for n in range(field)}
    ladder = SimpleNamespace(
        id="ladder",
        organiser="t",
        baselines=("bot:greedy",),
        terms=Terms(ruleset=ruleset),
        current=current,
        enrolled=Enrolled(),
    )
    config = Config(ladder_final_matches=matches_each, max_tournament_matches=most)
    terms, _ = final.last_tournaments(ladder, [each.bot for each in current.values()], config)
    return progress.advance(None, final.opening(ladder, terms, (), secret)).tournament


def played_out(t, shares):
    while t.waiting:
        results = []
        for fixture in [fixture_of(t, number) for number in t.waiting]:
            create = match_for(t, fixture, "unused")
            bots = [Mixed(shares[int(seat.rpartition(".s")[2])]) for seat in create.seats]
            events = [event for step in settled(play_out(create, bots)) for event in step.events]
            results.append(result_of(t, fixture, events))
        t = progress.advance(t, decisions.record(t, results)).tournament
    return t


@settings(max_examples=12)
@given(
    st.lists(st.sampled_from([0.2, 0.5, 0.9, 2]), min_size=3, max_size=5),
    st.sampled_from(["classic", "pub"]),
    st.booleans(),
    st.text(min_size=1, max_size=4),
)
def test_identical_entries_get_the_same_row_of_a_final(shares, ruleset, by_panel, secret):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(final, "LARGEST_ROUND_ROBIN", 2 if by_panel else 32)
        patch.setattr(final, "PANEL", 2)
        t = played_out(opened(len(shares), 8, secret=secret, ruleset=ruleset), shares)
    assert (t.status, t.terms.format) == ("finished", "panel" if by_panel else "round_robin")
    rows = {row.entrant: row._replace(entrant="") for row in standings(t)}
    copies = {}
    for number, share in enumerate(shares):
        copies.setdefault(share, []).append(f"player:{number}")
    for same in copies.values():
        assert len({rows[who] for who in same}) == 1
    assert [each.entrants for each in alike([t])] == sorted(s for s in copies.values() if s[1:])


@pytest.mark.parametrize("field", [2, 3, 32, 33, 250, 512])
def test_the_work_of_a_final_follows_the_class_and_its_deals_are_common(field):
    t = opened(field)
    each = {len(t.matches[who]) for who in t.entries if who not in t.panel}
    assert len(each) == 1
    assert min(400, 100_000 // field - 20) <= min(each) <= 440
    assert t.scheduled <= 100_000
    first, last = ([deal_of(t, n) for n in t.matches_at(at)] for at in (0, len(t.pairings) - 1))
    assert first == last
    assert len(set(first)) == t.terms.matches_per_pairing / 2


def test_the_grades_of_a_class_with_copies(make_rig, monkeypatch):
    rig = make_rig(**SMALL)
    monkeypatch.setattr(playing, "_plan", lambda *_: [])  # only the close matters here
    teacher = rig.register()
    own = upload(teacher, PLAIN, ruleset="classic", name="Pass mark!")
    rig.work()
    ladder = create(teacher, baselines=[own["id"], "bot:counter"], baseline_pairs=2)
    students = enrol(teacher, ladder, "a", "b", "copy")
    for student, file in zip(students, [LAST, LAST + b"# mine", COPY], strict=True):
        enter(student, ladder, file)
    rig.work()
    closed = teacher.post(f"{ladder}/close")
    assert teacher.get(f"{ladder}/same-play")["items"] == []
    teacher.post(f"/v1/tournaments/{closed['baseline_tournament']}/pause")
    settle(rig)
    assert {row["result_from"] for row in grades(teacher, ladder).values()} == {"unfinished_final"}
    teacher.post(f"/v1/tournaments/{closed['baseline_tournament']}/resume")
    settle(rig)

    a, b, copy = grades(teacher, ladder).values()
    scores = [column for column in a if column.startswith("score_vs_")]
    assert scores[::4] == ["score_vs_pass_mark", "score_vs_counter"]
    assert [a[column] for column in (*RESULTS, *scores)] == [b[it] for it in (*RESULTS, *scores)]
    assert (a["result_from"], a["score_vs_pass_mark_matches"]) == ("final", "4")
    assert [row["same_play_as"] for row in (a, b, copy)] == ["b", "a", "bot:greedy"]
    groups = teacher.get(f"{ladder}/same-play")["items"]
    assert sorted(
        (sorted(it["label"] for it in g["entrants"]), g["house_bots"]) for g in groups
    ) == [
        (["a", "b"], []),
        (["copy"], ["bot:greedy"]),
    ]
    students[0].get(f"{ladder}/same-play", expect="not_the_organiser")
    students[0].get(f"{path_of(own)}/source", expect="not_the_owner")
    teacher.delete(path_of(own), expect="submission_in_use")


def test_a_baseline_is_a_house_bot_or_the_organisers_own(rig, me):
    teacher, theirs = rig.register(), upload(me, PLAIN, ruleset="classic")
    rig.work()
    me.patch(path_of(theirs), {"public": True})
    for baselines in [theirs["id"]], ["bot:nobody"], [], ["bot:counter"] * 9:
        teacher.post("/v1/ladders", {"baselines": baselines}, expect="invalid")
    ladder = create(me, baselines=[theirs["entrant"]])
    me.post(f"{ladder}/entries", {"submission": theirs["id"]}, expect="invalid")
    assert me.get(create(me, house_bots=["bot:counter"]))["baselines"] == [
        "bot:greedy",
        "bot:counter",
    ]


def test_a_member_sees_their_score_against_each_baseline_before_the_close(make_rig, monkeypatch):
    rig = make_rig(**SMALL)
    monkeypatch.setattr(Terms, "practice_pairs", 6)
    me = rig.register()
    ladder = create(me, baselines=["counter"])
    enter(me, ladder)
    settle(rig)
    [score] = me.get(f"{ladder}/versions")["items"][0]["baselines"]
    assert (score["baseline"], score["name"], score["matches"]) == ("bot:counter", "Counter", 12)
    assert score["low"] <= score["score"] < score["high"]


@pytest.mark.parametrize("pairs", [4, 20, 100])
@pytest.mark.parametrize("chance", [0.05, 0.3, 0.5, 0.9])
def test_the_interval_of_a_score_holds_the_truth(pairs, chance):
    draw = np.random.default_rng(1)
    tallies = (Counter(2 * row) for row in draw.binomial(2, chance, (1000, pairs)))
    shares = [share_of(pair_counts([each[score] for score in range(5)])) for each in tallies]
    assert np.mean([each.low <= chance <= each.high for each in shares]) > 0.9


def test_a_finals_intervals_allow_for_the_luck_of_common_deals():
    """Equal bots, each of which has good and bad deals whomever it meets."""
    rng, held = Random(1), Counter()
    pairings = [(str(a), str(b)) for a in range(12) for b in range(a)]
    for _ in range(20):
        scores, pairs = [], {two: [0] * 5 for two in pairings}
        for _ in range(10):
            form = {str(who): rng.gauss(0, 0.6) for who in range(12)}
            for a, b in pairings:
                scores.append(min(max(round(2 + form[a] - form[b] + rng.gauss(0, 0.6)), 0), 4))
                pairs[a, b][scores[-1]] += 1
        for name, inflation in ("plain", 1), ("allowing", design_effect(pairings, scores, ())):
            held[name] += sum(
                r.low <= 0 <= r.high for r in rate(pairs, inflation=inflation).values()
            )
    assert held["plain"] / 240 < 0.75
    assert held["allowing"] / 240 > 0.9


def test_the_margin_compares_members_however_far_they_are_from_the_anchor():
    held, margins, from_anchor = [], [], []
    for seed in range(6):
        sim = Sim(Random(seed))
        versions = [sim.enter(member, sim.rng.gauss(900, 60)) for member in range(12)]
        sim.settle()
        rated = [sim.ratings[version] for version in versions]
        errors = np.array([it.rating - sim.truth[v] for v, it in zip(versions, rated, strict=True)])
        margins += (own := [each.own_margin for each in rated])
        held += list(abs(errors - errors.mean()) <= own)
        from_anchor += [each.high - each.rating for each in rated]
    assert np.mean(held) > 0.9
    assert np.mean(margins) < 60 < 100 < np.mean(from_anchor)


def test_a_contest_does_not_show_the_name_of_a_students_file(make_rig):
    rig = make_rig(**SMALL)
    teacher = rig.register()
    ladder = create(teacher, visibility="public")
    [student] = enrol(teacher, ladder, "s1001")
    made = upload(student, PLAIN, ruleset="classic", filename="s1001.py")
    student.post(f"{ladder}/entries", {"submission": made["id"]})
    settle(rig)
    [match] = rig.anyone.get(f"{path_of(made)}/matches?limit=1")["items"]
    for path in path_of(made), f"/v1/matches/{match['id']}", f"/v1/players/{student.id}/ratings":
        assert "s1001" not in rig.anyone.send("GET", path).text
        assert "'s bot" in rig.anyone.send("GET", path).text
    assert student.get(path_of(made))["name"] == "s1001.py"
    student.patch(path_of(made), {"name": "Slapshot"})
    assert rig.anyone.get(path_of(made))["name"] == "Slapshot"
