"""Whom a ladder pairs, and that it stops."""

from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from cardhockey.ladders.rules.scheduling import PAIRS_A_MEETING, Planner
from cardhockey.ladders.rules.terms import SETTLED_PAIRS
from tests.ladders.simulation import HOUSE, Sim


def ladder_of(members):
    sim = Sim(Random(1), batch=200)
    for member in range(members):
        sim.enter(member, 40 * (member - members // 2))
    return sim


@pytest.fixture(scope="module")
def settled():
    sim = ladder_of(30)
    sim.settle()
    return sim


@pytest.fixture
def sim(settled):
    return deepcopy(settled)


def test_a_ladder_with_no_versions_plays_nothing():
    assert Planner([], list(HOUSE), {}, {}).next_pairs(10) == []


def test_a_version_with_no_opponent_plays_nothing():
    assert Planner(["a"], [], {}, {}).next_pairs(10) == []


@pytest.mark.parametrize("members", [1, 2, 30])
def test_it_comes_to_rest_with_nobody_provisional_and_every_house_bot_met(members):
    sim = ladder_of(members)
    asked = sim.settle()
    assert all(sim.played[each] >= 100 for each in [*sim.playing, *HOUSE])
    assert max(Counter(version for version, _ in asked).values()) <= SETTLED_PAIRS
    assert all(version != opponent for version, opponent in asked)
    for version in sim.playing:
        for bot in HOUSE:
            assert sum(sim.pairs[min(version, bot), max(version, bot)]) >= PAIRS_A_MEETING


@pytest.mark.parametrize("elo", [-5000, 0, 5000])
def test_a_new_version_causes_only_its_own_hundred_pairs(sim, elo):
    replaced, new = sim.current[3], sim.enter(3, elo)
    asked = sim.settle()
    assert [version for version, _ in asked] == [new] * SETTLED_PAIRS
    assert replaced not in {opponent for _, opponent in asked}


def test_a_strong_version_meets_many_strong_opponents_and_no_weak_ones(sim):
    sim.enter("new", 450)
    met = Counter(opponent for _, opponent in sim.settle() if opponent not in HOUSE)
    assert len(met) >= 8
    assert min(sim.truth[opponent] for opponent in met) > -100


def test_the_version_with_the_fewest_pairs_goes_first(sim):
    sim.enter("early", 0)
    for pairing in sim.due():
        sim.play(*pairing)
    late = sim.enter("late", 0)
    assert [version for version, _ in sim.due()[:16]] == [late] * 16


def test_an_unrated_version_meets_only_the_house_bots(sim):
    sim.enter("new", 0)
    assert Counter(opponent for _, opponent in sim.due()) == dict.fromkeys(HOUSE, PAIRS_A_MEETING)


def test_newcomers_share_their_pairs_among_the_settled(sim):
    before = sim.played.copy()
    for _ in range(10):
        sim.enter("busy", 0)
        sim.settle()
    assert max(sim.played[v] - before[v] for v in sim.playing if v in before) <= 80


def test_it_settles_with_no_ratings_and_at_any_number_of_pairs():
    pairs = {}
    while due := Planner(["a", "b"], ["house"], pairs, {}, 10).next_pairs(7):
        for pairing in due:
            pairs.setdefault(pairing, [0] * 5)[2] += 1
    played = [sum(n[2] for two, n in pairs.items() if who in two) for who in ("a", "b", "house")]
    assert min(played) >= 10
    assert sum(played) / 2 <= 3 * 10


@pytest.mark.parametrize("count", [0, 1, 33])
def test_the_choice_does_not_depend_on_the_order_of_its_arguments(sim, count):
    for member in range(3):
        sim.enter(member, 0)
    chosen = Planner(sim.playing, list(HOUSE), sim.pairs, sim.ratings).next_pairs(count)
    backwards = dict(reversed(sim.pairs.items()))
    assert len(chosen) == count
    assert (
        Planner(sim.playing[::-1], list(HOUSE)[::-1], backwards, sim.ratings).next_pairs(count)
        == chosen
    )
