"""A ladder's ratings: anchored, finite, free of the order of play, and sound when grouped."""

from math import isfinite
from random import Random
from statistics import mean

import pytest

from cardhockey.contests.rules import ratings as tournament_ratings
from cardhockey.ladders.rules import ratings
from cardhockey.ladders.rules.ratings import Rating, rate, told_apart
from tests.ladders.simulation import ANCHOR, Sim, long_history

EVEN, THREE_IN_FOUR = [25, 0, 50, 0, 25], [6, 0, 38, 0, 56]
ALL_LOST, ALL_WON = [100, 0, 0, 0, 0], [0, 0, 0, 0, 100]


def margin(rating):
    return rating.high - rating.rating


@pytest.fixture(scope="module")
def big():
    return long_history(Random(1), members=100, versions=400).pairs


def test_the_anchor_is_zero_and_odds_of_three_to_one_are_191_elo():
    rated = rate({("a", ANCHOR): THREE_IN_FOUR}, ANCHOR)
    assert rated[ANCHOR][:3] == (0, 0, 0)
    assert rated["a"].rating == pytest.approx(191, abs=2)
    # The binomial margin of 200 matches, on the Elo scale.
    assert margin(rated["a"]) == pytest.approx(1.96 * 173.7 / (200 * 3 / 16) ** 0.5, rel=0.03)


def test_nobody_is_rated_until_the_anchor_has_played():
    assert rate({}, ANCHOR) == {}
    assert rate({("a", "b"): EVEN, ("a", ANCHOR): [0] * 5}, ANCHOR) == {}


def test_a_version_with_no_link_to_the_anchor_is_known_to_be_unknown():
    assert margin(rate({("a", ANCHOR): EVEN, ("b", "c"): EVEN}, ANCHOR)["b"]) > 1000


def test_a_replaced_version_still_links_its_opponents_to_the_anchor():
    rated = rate({("old", ANCHOR): THREE_IN_FOUR, ("new", "old"): THREE_IN_FOUR}, ANCHOR)
    assert rated["new"].rating == pytest.approx(2 * 191, abs=4)


def test_gaps_are_those_of_a_tournament_with_the_same_results():
    pairs = long_history(Random(2), members=8, versions=12).pairs
    centred = tournament_ratings.rate(pairs)
    for version, rating in rate(pairs, ANCHOR).items():
        gap = centred[version].rating - centred[ANCHOR].rating
        assert rating.rating == pytest.approx(gap, abs=0.05)


def test_beating_a_weak_opponent_again_and_again_gains_next_to_nothing():
    pairs = {("a", ANCHOR): EVEN, ("weak", ANCHOR): ALL_LOST}
    farmed = rate({**pairs, ("a", "weak"): [0, 0, 0, 0, 1000]}, ANCHOR)
    assert farmed["a"].rating == pytest.approx(0, abs=5)


@pytest.mark.parametrize("size", [10, 400])
def test_scores_of_none_and_all_have_finite_ratings_at_the_ends(size):
    pairs = long_history(Random(3), members=size // 4, versions=size).pairs
    for opponent in (ANCHOR, "expert", "random"):
        pairs["faulty", opponent], pairs["perfect", opponent] = ALL_LOST, ALL_WON
    rated = rate(pairs, ANCHOR)
    assert all(isfinite(figure) for rating in rated.values() for figure in rating)
    assert (min(rated, key=rated.get), max(rated, key=rated.get)) == ("faulty", "perfect")
    assert rated["faulty"].high < rated["random"].rating


def test_the_order_of_play_changes_nothing(big):
    assert rate(dict(Random(4).sample(list(big.items()), len(big))), ANCHOR) == rate(big, ANCHOR)


def test_grouping_versions_gives_nearly_the_exact_fit(big, monkeypatch):
    monkeypatch.setattr(ratings, "_ALONE", 20)
    grouped = rate(big, ANCHOR)
    monkeypatch.setattr(ratings, "_ALONE", 1000)
    for version, exact in rate(big, ANCHOR).items():
        assert grouped[version].rating == pytest.approx(exact.rating, abs=1)
        assert margin(grouped[version]) == pytest.approx(margin(exact), rel=0.05)


def test_intervals_hold_the_truth_under_the_real_scheduler():
    rng, held = Random(5), []
    for _ in range(60):
        sim = Sim(rng, batch=200)
        for member in range(8):
            sim.enter(member, rng.gauss(0, 150))
        sim.settle()
        held += [sim.ratings[v].low <= sim.truth[v] <= sim.ratings[v].high for v in sim.playing]
    assert 0.91 < mean(held) < 0.985


def test_doubt_about_the_anchor_does_not_hide_a_gap_between_neighbours():
    rated = rate({("a", "b"): THREE_IN_FOUR, ("b", ANCHOR): [1, 0, 1, 0, 1]}, ANCHOR)
    assert rated["a"].low < rated["b"].rating
    assert told_apart(rated["a"], rated["b"])


def test_equals_are_not_told_apart():
    rated = rate({("a", "b"): [23, 0, 50, 0, 27], ("b", ANCHOR): EVEN}, ANCHOR)
    assert not told_apart(rated["a"], rated["b"])


def test_a_version_is_told_from_the_anchor_when_its_interval_leaves_out_zero():
    anchor = Rating(0, 0, 0, 30)
    assert told_apart(Rating(51, 1, 101, 45), anchor)
    assert not told_apart(Rating(49, -1, 99, 20), anchor)
