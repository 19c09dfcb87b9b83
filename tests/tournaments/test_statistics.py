from math import isfinite, log, log10, sqrt
from random import Random

import numpy as np
import pytest

from cardhockey.contests.rules.ratings import rate
from cardhockey.tournaments.rules import decisions
from cardhockey.tournaments.rules.formats import total_of
from cardhockey.tournaments.rules.sprt import expected_score, log_likelihood_ratio
from cardhockey.tournaments.rules.standings import standings
from cardhockey.tournaments.rules.terms import Sprt
from tests.tournaments.simulation import Sim, better_seed, bots, coverage, sequential_test


@pytest.mark.parametrize(
    ("runs", "entrants", "gap", "mirroring", "terms"),
    [
        (600, 2, 0, 0.0, {"format": "head_to_head", "matches_per_pairing": 50}),
        (600, 2, 400, 0.7, {"format": "head_to_head", "matches_per_pairing": 50}),
        (200, 4, 400, 0.0, {"matches_per_pairing": 10}),
        (200, 4, 100, 0.7, {"matches_per_pairing": 20}),
        (60, 12, 400, 0.5, {"matches_per_pairing": 2}),
        (60, 13, 400, 0.5, {"format": "swiss", "matches_per_pairing": 10}),
        (60, 16, 50, 0.0, {"format": "swiss", "matches_per_pairing": 10}),
        (80, 8, 50, 0.0, {"format": "knockout", "matches_per_pairing": 10}),
        (80, 8, 400, 0.6, {"format": "knockout", "matches_per_pairing": 10}),
    ],
)
def test_intervals_cover_the_truth_about_95_times_in_100(runs, entrants, gap, mirroring, terms):
    assert 0.92 <= coverage(Random(1), runs, entrants, gap, mirroring, **terms) <= 0.98


def test_ratings_are_on_the_elo_scale_and_average_zero():
    ratings = rate({("a", "b"): (1000, 0, 6000, 0, 9000), ("c", "b"): (9000, 0, 6000, 0, 1000)})
    gap = 400 * log10(3)  # a score of 75%
    assert [ratings[who].rating for who in "abc"] == pytest.approx([gap, 0, -gap], abs=0.1)


def test_a_mirrored_pair_is_one_observation():
    def margin(counts):
        rating = rate({("a", "b"): counts})["a"]
        return rating.high - rating.rating

    # Each is 1,000 wins and 1,000 losses, and only the pairs differ.
    independent = margin((250, 0, 500, 0, 250))
    assert independent == pytest.approx(1.96 * 400 / log(10) / sqrt(2000 / 4) / 2, rel=0.01)
    assert margin((500, 0, 0, 0, 500)) == pytest.approx(independent * sqrt(2), rel=0.01)
    assert margin((50, 0, 900, 0, 50)) == pytest.approx(independent / sqrt(5), rel=0.01)


@pytest.mark.parametrize(("entrants", "matches"), [(2, 2), (2, 20_000), (3, 1000), (40, 2)])
def test_a_perfect_score_has_a_finite_rating(entrants, matches):
    table = standings(Sim(bots(entrants), matches_per_pairing=matches).play_out(better_seed))
    ratings = [standing.rating for standing in table]
    assert all(isfinite(low + high) and low < rating < high for rating, low, high in ratings)
    assert ratings == sorted(ratings, reverse=True)
    assert sum(rating.rating for rating in ratings) == pytest.approx(0, abs=0.2)


def test_groups_that_have_not_met_are_not_told_apart():
    ratings = rate({("a", "b"): (0, 0, 5, 0, 0), ("c", "d"): (0, 0, 5, 0, 0)})
    assert ratings["a"].low < -1000 < 1000 < ratings["a"].high


def test_half_a_pair_gives_no_rating():
    sim = Sim(bots(2))
    sim.end(1, "home")
    assert [standing.rating for standing in standings(sim.t)] == [None, None]


@pytest.mark.parametrize("counts", [(3, 9, 40, 12, 8), (0, 0, 30, 0, 0), (0, 0, 1, 0, 7)])
def test_the_likelihood_ratio_agrees_with_a_search_over_distributions(counts):
    def best_fit(elo):
        # The likeliest distribution has this form, with any mass left over on an unseen extreme.
        mean = expected_score(elo)
        tilts = np.linspace(-1 / (1 - mean), 1 / mean, 200_001)[1:-1, None]
        chances = np.array(counts) / sum(counts) / (1 + tilts * (np.linspace(0, 1, 5) - mean))
        seen = np.array(counts) > 0
        return (np.log(chances[:, seen]) @ np.array(counts)[seen]).min()

    llr = log_likelihood_ratio(Sprt(-10, 50), counts)
    assert llr == pytest.approx(best_fit(50) - best_fit(-10), abs=1e-3)


@pytest.mark.parametrize("mirroring", [0.0, 0.8])
@pytest.mark.parametrize("test", [Sprt(0, 120), Sprt(-100, 100, alpha=0.02, beta=0.2)])
def test_false_verdicts_stay_within_the_stated_rates(test, mirroring):
    rng, runs = Random(2), 1000
    for elo, false, allowed in ((test.elo0, "h1", test.alpha), (test.elo1, "h0", test.beta)):
        verdicts = [sequential_test(rng, test, elo, mirroring)[0] for _ in range(runs)]
        assert verdicts.count(false) / runs <= allowed


def head_to_head():
    return Sim(bots(2), format="head_to_head", matches_per_pairing=200, sprt=Sprt(0, 100))


def test_a_verdict_ends_the_tournament_early():
    sim = head_to_head()
    while not sim.t.over:
        sim.end(sim.t.played + 1, "bot:1")
    # Each won pair multiplies the odds by 0.64 / 0.5, and 1.28 ** 13 is the first past the bound.
    assert (sim.t.reason, sim.t.test.verdict, sim.t.played) == ("verdict", "h1", 26)
    assert total_of(sim.t) == 26


def test_pairs_are_tested_in_schedule_order_whatever_order_they_end_in():
    sim = head_to_head()
    sim.do(decisions.record, [sim.result(number, "bot:1") for number in range(2, 101)])
    assert (sim.t.status, sum(sim.t.test.pairs)) == ("running", 0)
    sim.end(1, "bot:1")
    assert (sim.t.test.verdict, sim.t.test.pairs) == ("h1", (0, 0, 0, 0, 13))


def test_a_test_that_runs_out_of_matches_gives_no_verdict():
    t = Sim(bots(2), format="head_to_head", sprt=Sprt()).play_out(better_seed)
    assert (t.reason, t.test.verdict) == ("completed", None)
