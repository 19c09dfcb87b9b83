"""Equal results share a rank, and the seeding decides none."""

from dataclasses import replace
from random import Random

import pytest

from cardhockey.cli.contest import scoreboard
from cardhockey.client import Tournament
from cardhockey.client.reading import read
from cardhockey.engine import Score
from cardhockey.tournaments.rules import decisions
from cardhockey.tournaments.rules.evolution import fold
from cardhockey.tournaments.rules.formats import format_of
from cardhockey.tournaments.rules.progress import advance
from cardhockey.tournaments.rules.standings import standings, winner, winners
from tests.tournaments.playing import rows_of, start_with
from tests.tournaments.simulation import Sim, better_seed, bots


def ranks(t):
    return {row.entrant: row.rank for row in standings(t)}


def test_the_seeding_changes_no_rank_in_a_round_robin():
    shared = 0
    for seed in range(100):
        rng, field = Random(seed), bots(5)
        results = {(h, a): rng.choice(("home", "away", "draw")) for h in field for a in field}
        ends = [
            Sim(rng.sample(field, 5)).play_out(lambda *sides, results=results: results[sides])
            for _ in range(3)
        ]
        assert ranks(ends[0]) == ranks(ends[1]) == ranks(ends[2]), seed
        assert len({frozenset(winners(t, standings(t))) for t in ends}) == 1, seed
        table = standings(ends[0])
        merits = [(row.record.points, row.record.tally.goal_difference) for row in table]
        assert [row.rank for row in table] == [1 + sum(m > own for m in merits) for own in merits]
        shared += len(set(merits)) < 5
    assert shared > 20


@pytest.mark.parametrize("format_", ["round_robin", "swiss", "knockout", "head_to_head"])
def test_a_shared_first_place_has_winners_and_no_winner(format_):
    t = Sim(bots(2), format=format_).play_out(lambda *_: "home")
    assert ranks(t) == {"bot:1": 1, "bot:2": 1}
    assert (winner(t, standings(t)), winners(t, standings(t))) == (None, bots(2))


def test_a_dead_heat_sends_the_better_seed_on_but_a_final_is_shared():
    t = Sim(bots(3), format="knockout").play_out(lambda *_: "draw")
    assert [[tie.winner for tie in ties] for ties in format_of(t).ties(t)] == [bots(2), [None]]
    assert ranks(t) == {"bot:1": 1, "bot:2": 1, "bot:3": 3}  # though a bye brought no points


@pytest.mark.parametrize(("leaver", "other"), [bots(2), bots(2)[::-1]])
def test_one_who_has_withdrawn_shares_the_rank_and_not_the_win(leaver, other):
    sim = Sim(bots(3))
    *early, last = sorted(sim.t.waiting, key=lambda n: leaver not in sim.t.sides_of(n).values())
    for number in early:
        sides = set(sim.t.sides_of(number).values())
        sim.end(number, min(sides) if "bot:3" in sides else "draw")
    sim.do(decisions.withdraw, leaver)
    sim.end(last, other)
    assert ranks(sim.t) == {"bot:1": 1, "bot:2": 1, "bot:3": 3}
    assert winner(sim.t, standings(sim.t)) == other


@pytest.mark.parametrize("format_", ["round_robin", "knockout"])
def test_what_an_earlier_release_finished_stays_until_it_is_played_again(format_):
    sim = Sim(bots(2), format=format_)
    for number in 1, 2:
        sim.end(number, "home", "forfeit", Score())
    old = fold([*sim.events[:-1], replace(sim.events[-1], passed_over=(), shared_ranks=False)])
    assert (ranks(old), winner(old, standings(old))) == ({"bot:1": 1, "bot:2": 2}, "bot:1")

    sim.t = advance(old, decisions.replay_forfeits(old)).tournament
    assert ranks(sim.play_out(lambda *_: "draw")) == {"bot:1": 1, "bot:2": 1}


def test_unequal_results_have_one_winner():
    t = Sim(bots(3)).play_out(better_seed)
    assert (list(ranks(t).values()), winners(t, standings(t))) == ([1, 2, 3], ["bot:1"])


def test_the_view_the_spreadsheet_and_the_command_agree(rig, me):
    ann, bob = rig.register("Ann"), rig.register("Bob")
    cup = start_with(me, [ann, bob], partner="self")
    for player, listed in zip((ann, bob), me.get(f"{cup}/matches")["items"], strict=True):
        player.resign(f"/v1/matches/{listed['id']}")
    rig.work()
    view = me.get(cup)
    assert (view["winner"], view["winners"]) == (None, [f"player:{ann.id}", f"player:{bob.id}"])
    assert [row["rank"] for row in view["standings"]] == [1, 1]
    assert [row["rank"] for row in rows_of(me.get(f"{cup}/standings.csv"))] == ["1", "1"]
    printed = scoreboard.table(read(Tournament, view))
    assert [line.split()[:2] for line in printed.splitlines()[3:5]] == [["1", "Ann"], ["1", "Bob"]]
    assert "The win is shared by Ann, Bob." in printed
