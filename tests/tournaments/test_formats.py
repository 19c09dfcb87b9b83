from collections import Counter
from itertools import combinations
from random import Random

import pytest

from cardhockey.contests.rules.results import crosstable
from cardhockey.engine import Score
from cardhockey.tournaments.rules import decisions
from cardhockey.tournaments.rules.events import RoundPaired
from cardhockey.tournaments.rules.formats import format_of, total_of
from cardhockey.tournaments.rules.standings import standings
from cardhockey.tournaments.use_cases.changes import TOURNAMENT
from tests.tournaments.simulation import Sim, better_seed, bots


def rounds_of(sim):
    return [event for event in sim.events if isinstance(event, RoundPaired)]


def seeds(pairings):
    return [tuple(int(entrant[4:]) for entrant in pairing) for pairing in pairings]


def at_random(seed):
    rng = Random(seed)
    return lambda home, away: rng.choice(("home", "away", "home", "away", "draw"))


@pytest.mark.parametrize("format_", ["round_robin", "swiss", "knockout"])
@pytest.mark.parametrize("entrants", [2, 3, 6, 11])
def test_every_pairing_plays_both_sides_equally_often(format_, entrants):
    sim = Sim(bots(entrants), format=format_, matches_per_pairing=6)
    promised = total_of(sim.t)
    t = sim.play_out(at_random(entrants))
    sides = Counter(tuple(t.sides_of(number).values()) for number in t.finished)
    assert all(times == sides[away, home] for (home, away), times in sides.items())
    assert t.played == promised
    assert sum(standing.record.tally.matches for standing in standings(t)) == 2 * promised


@pytest.mark.parametrize("entrants", range(2, 10))
def test_in_a_round_robin_everyone_meets_everyone_once(entrants):
    (only,) = rounds_of(Sim(bots(entrants)))
    assert sorted(only.pairings) == sorted(combinations(bots(entrants), 2))


def test_the_crosstable_reads_row_against_column():
    sim = Sim(bots(2))
    sim.end(1, "home", score=Score(5, 2))
    sim.end(2, "draw", score=Score(4, 4))
    cells = crosstable(TOURNAMENT.tallies(sim.t))
    assert cells["bot:1", "bot:2"][:5] == (1, 1, 0, 9, 6)
    assert cells["bot:2", "bot:1"][:5] == (0, 1, 1, 6, 9)


def can_avoid_repeats(entrants, met):
    if not entrants:
        return True
    first, *rest = entrants
    return any(
        frozenset((first, other)) not in met
        and can_avoid_repeats([each for each in rest if each != other], met)
        for other in rest
    )


@pytest.mark.parametrize("entrants", range(3, 11))
def test_a_swiss_repeats_a_pairing_only_when_it_must_and_shares_byes_out(entrants):
    forced = 0
    for seed in range(12):
        sim = Sim(bots(entrants), format="swiss", rounds=entrants + 1)
        sim.play_out(at_random(seed))
        met, byes = set(), Counter(dict.fromkeys(bots(entrants), 0))
        for paired in rounds_of(sim):
            playing = [entrant for pairing in paired.pairings for entrant in pairing]
            assert sorted(playing + list(paired.byes)) == sorted(bots(entrants))
            due = [who for who in byes if byes[who] == min(byes.values())]
            assert set(paired.byes) <= set(due)
            if met & set(map(frozenset, paired.pairings)):
                forced += 1
                for bye in due if entrants % 2 else [None]:
                    assert not can_avoid_repeats([who for who in byes if who != bye], met)
            met |= set(map(frozenset, paired.pairings))
            byes.update(paired.byes)
    assert forced


def test_a_swiss_pairs_like_scores_top_half_against_bottom_half():
    sim = Sim(bots(8), format="swiss")
    sim.play_out(better_seed)
    first, second, third = (seeds(paired.pairings) for paired in rounds_of(sim))
    assert first == [(1, 5), (2, 6), (3, 7), (4, 8)]
    assert second == [(1, 3), (2, 4), (5, 7), (6, 8)]
    assert (1, 2) in third


def test_a_swiss_bye_goes_to_the_last_and_scores_as_a_won_pairing():
    sim = Sim(bots(9), format="swiss", rounds=1, matches_per_pairing=4)
    records = {each.entrant: each.record for each in standings(sim.play_out(better_seed))}
    assert (records["bot:9"].byes, records["bot:9"].points) == (1, 4)
    assert records["bot:9"].tally.matches == 0


def test_a_swiss_leaves_out_whoever_has_withdrawn():
    sim = Sim(bots(6), format="swiss")
    sim.do(decisions.withdraw, "bot:2")
    assert total_of(sim.t) == 6 + 4 + 4
    sim.play_out(better_seed)
    assert not any("bot:2" in pairing for each in rounds_of(sim)[1:] for pairing in each.pairings)
    assert sim.t.played == 14


def test_the_largest_swiss_is_paired_the_same_way_every_time():
    first, second = (Sim(bots(255), format="swiss", rounds=2) for _ in range(2))
    assert first.play_out(at_random(1)) == second.play_out(at_random(1))


def test_in_a_knockout_the_best_seeds_get_the_byes_and_meet_last():
    sim = Sim(bots(6), format="knockout")
    sim.play_out(better_seed)
    assert rounds_of(sim)[0].byes == ("bot:1", "bot:2")
    assert [seeds(paired.pairings) for paired in rounds_of(sim)] == [
        [(4, 5), (3, 6)],
        [(1, 4), (2, 3)],
        [(1, 2)],
    ]


@pytest.mark.parametrize(
    ("first", "second", "through"),
    [
        (("bot:1", "full_time", Score(9, 0)), ("bot:2", "full_time", Score(1, 0)), "bot:1"),
        (("bot:1", "full_time", Score(1, 0)), ("bot:2", "full_time", Score(2, 0)), "bot:2"),
        (("draw", "full_time", Score(3, 3)), ("bot:2", "full_time", Score(1, 0)), "bot:2"),
        (("bot:1", "full_time", Score(9, 0)), ("bot:2", "forfeit", Score(0, 0)), "bot:2"),
        (("bot:1", "full_time", Score(9, 0)), ("bot:2", "resignation", Score(0, 0)), "bot:2"),
        (("bot:2", "full_time", Score(0, 1)), ("bot:1", "full_time", Score(0, 1)), "bot:1"),
    ],
)
def test_a_tie_goes_by_points_then_giving_up_then_goals_then_seeding(first, second, through):
    sim = Sim(["bot:1", "bot:3", "bot:4", "bot:2"], format="knockout")
    sim.end(1, *first)
    sim.end(2, *second)
    [[tie, _]] = format_of(sim.t).ties(sim.t)
    assert [tie.winner] == [through] == sim.order[:1]


def test_a_knockout_ranks_by_the_round_reached_before_points():
    sim = Sim(bots(3), format="knockout")
    sim.play_round(lambda home, away: "bot:3")
    sim.play_round(lambda home, away: "draw")
    assert sim.order == ["bot:1", "bot:3", "bot:2"]


def test_a_replayed_forfeit_undoes_only_the_ties_that_depended_on_it():
    sim = Sim(bots(8), format="knockout")
    sim.end(1, "bot:8", "forfeit")
    sim.end(2, "bot:8", "forfeit")
    sim.play_out(better_seed)
    assert sim.order[0] == "bot:2"

    sim.do(decisions.replay_forfeits)
    t = sim.play_out(better_seed)
    assert [seeds(paired.pairings) for paired in rounds_of(sim)[3:]] == [[(1, 4)], [(1, 2)]]
    assert seeds(pairing[1:3] for pairing in t.pairings if pairing.annulled) == [(4, 8), (2, 4)]
    assert (sim.order[:2], t.played) == (["bot:1", "bot:2"], 14)
    assert sum(standing.record.tally.matches for standing in standings(t)) == 28
