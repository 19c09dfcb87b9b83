"""Nobody earns anything without playing."""

import json
from random import Random

import pytest

from cardhockey.engine import read_replay, verify
from cardhockey.tournaments.rules import decisions, progress
from cardhockey.tournaments.rules.events import RoundPaired
from cardhockey.tournaments.rules.evolution import fold
from cardhockey.tournaments.rules.fixtures import fixture_of
from cardhockey.tournaments.rules.formats import format_of, total_of
from cardhockey.tournaments.rules.standings import standings, winner, winners
from cardhockey.tournaments.rules.terms import Sprt
from tests.tournaments.playing import lines_of, matches_of, organise, row_of, rows_of, start_with
from tests.tournaments.simulation import Sim, as_stored, better_seed, bots

FORMATS = ["round_robin", "swiss", "knockout"]


def run_out(rig, user, cup):
    for _ in range(100):
        if (view := user.get(cup))["status"] == "finished":
            return view
        rig.wait(10)
    raise AssertionError("it does not end")


def players(rig, count):
    return [rig.register(f"Absent {number}", bot=True) for number in range(count)]


@pytest.mark.parametrize(
    ("format_", "count", "terms"),
    [
        ("round_robin", 5, {"matches_per_pairing": 4}),
        ("swiss", 3, {}),
        ("knockout", 5, {}),
        ("head_to_head", 2, {"partner": "self", "ruleset": "pub", "sprt": {}}),
    ],
)
def test_when_nobody_comes_nobody_scores(rig, me, format_, count, terms):
    absent = players(rig, count)
    cup = start_with(me, absent, format=format_, matches_at_once=1, **terms)
    view = run_out(rig, me, cup)
    assert view["winner"] is None
    for row in view["standings"]:
        assert [row[key] for key in ("points", "wins", "byes", "goals_for")] == [0] * 4
        assert (row["forfeits"], row["rating"]) == (row["matches"], None)
    results = rows_of(me.get(f"{cup}/results.csv"))
    assert {(row["winner"], row["reason"]) for row in results} == {("", "forfeit")}
    cells = [cell for row in me.get(f"{cup}/crosstable")["cells"] for cell in row if cell]
    pairings = [each for one in me.get(f"{cup}/rounds")["items"] for each in one["pairings"]]
    assert {cell["points"] for cell in cells} == {0}
    assert {points for each in pairings for points in each["points"]} == {0}
    assert {match["winner"] for match in absent[0].get("/v1/me/matches")["items"]} == {None}
    for line in lines_of(me.get(f"{cup}/replays.ndjson"))[:-1]:
        assert verify(read_replay(json.dumps(line).encode()))[-1].match.winner is None


def test_in_a_knockout_absentees_finish_below_those_who_played(rig, me):
    first, last = players(rig, 2)
    cup = start_with(me, [first, "bot:counter", "bot:greedy", last], format="knockout")
    view = run_out(rig, me, cup)
    assert {row["name"] for row in view["standings"][:2]} == {"Counter", "Greedy"}
    assert (view["winner"], view["played"]) == (view["standings"][0]["entrant"], 4)


def test_a_player_with_only_byes_wins_a_knockout_by_turning_up_for_a_final(rig, me):
    ann, *absent = players(rig, 3)
    cup = start_with(me, [ann, *absent], format="knockout")
    while me.get(cup)["status"] == "running":
        for turn in ann.get("/v1/me/turns")["items"]:
            ann.move(f"/v1/matches/{turn['id']}")
        rig.wait(5)
    assert me.get(cup)["winner"] == f"player:{ann.id}"
    assert row_of(me, cup, ann)["forfeit_wins"] == 2


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize("count", [3, 4])
def test_when_everyone_withdraws_nobody_wins(rig, me, format_, count):
    entrants = ["bot:counter", "bot:greedy", "bot:random", "me"][:count]
    cup = organise(me, entrants, format=format_, registration="open")
    for action in "start", "pause":
        me.post(f"{cup}/{action}")
    for entrant in entrants:
        me.post(f"{cup}/withdraw", {"entrant": entrant})
    me.post(f"{cup}/resume")
    view = run_out(rig, me, cup)
    assert (view["winner"], {row["points"] for row in view["standings"]}) == (None, {0})
    assert {(match["round"], match["winner"]) for match in matches_of(me, cup)} == {(1, None)}


def test_an_absentee_loses_the_walkovers_that_it_was_given_before_it_was_missed(rig, me):
    (ann,) = players(rig, 1)
    cup = start_with(me, [ann, "bot:random"], matches_per_pairing=4, matches_at_once=1)
    me.post(f"{cup}/withdraw", {"entrant": "bot:random"})
    assert run_out(rig, me, cup)["winner"] is None
    assert row_of(me, cup, ann)["points"] == 0
    for listed in matches_of(me, cup):
        assert me.get(f"/v1/matches/{listed['id']}")["winner"] == listed["winner"]


@pytest.mark.parametrize("idle", range(3))
def test_a_player_who_never_moved_does_not_win_when_the_others_withdraw(rig, me, idle):
    three = players(rig, 3)
    cup = start_with(me, three, matches_at_once=1)
    for leaver in three[:idle] + three[idle + 1 :]:
        leaver.post(f"{cup}/withdraw")
    view = run_out(rig, me, cup)
    assert (view["winner"], {row["points"] for row in view["standings"]}) == (None, {0})


def test_resigning_before_the_opponents_first_turn_does_not_rob_them():
    sim = Sim.started(["player:1", "player:2"])
    sim.do(progress.launch)
    for number, side in (1, "home"), (2, "away"):
        sim.end(number, side, "resignation", idle=(side,))
    assert (champion(sim), standings(sim.t)[0].record.points) == ("player:1", 2)


def test_either_side_of_a_double_forfeit_can_have_it_played_again(rig, me):
    ann, bob = players(rig, 2)
    cup = start_with(me, [ann, bob])
    run_out(rig, me, cup)
    assert me.post(f"{cup}/replay-forfeits", {"entrant": f"player:{bob.id}"})["played"] == 0
    while me.get(cup)["status"] == "running":
        ann.get("/v1/me")  # she is there, and does not move
        for turn in bob.get("/v1/me/turns")["items"]:
            bob.move(f"/v1/matches/{turn['id']}")
        rig.wait(5)
    assert (me.get(cup)["winner"], row_of(me, cup, bob)["points"]) == (f"player:{bob.id}", 2)


def champion(sim):
    return winner(sim.t, standings(sim.t))


def test_a_leader_who_withdraws_keeps_the_points_but_does_not_win():
    sim = Sim(bots(4), format="swiss", rounds=3)
    for _ in range(2):
        sim.play_round(better_seed)
    for number in list(sim.t.waiting)[:-1]:
        sim.end(number, better_seed(*sim.t.sides_of(number).values()))
    sim.do(decisions.withdraw, "bot:1")
    sim.play_out(better_seed)
    assert (sim.order[0], champion(sim)) == ("bot:1", "bot:2")


def test_no_final_is_drawn_between_two_who_have_left():
    sim = Sim.started(["player:1", "player:2", "player:3", "player:4"], format="knockout")
    sim.do(progress.launch)
    sim.do(decisions.pause)
    for number in sim.t.live:
        sim.end(number, better_seed(*sim.t.sides_of(number).values()))
    for finalist in "player:1", "player:2":
        sim.do(decisions.withdraw, finalist)
    sim.do(decisions.resume)
    assert (sim.t.status, sim.t.played, champion(sim)) == ("finished", 4, None)


def test_the_sequential_test_passes_over_pairs_with_a_double_forfeit():
    sim = Sim(bots(2), format="head_to_head", matches_per_pairing=10, sprt=Sprt())
    for number in range(1, 11):
        sim.end(number, *((None, "forfeit") if number in (1, 6) else ("bot:1",)))
    assert sim.t.test.pairs == sim.t.pairings[0].pairs == (0, 0, 0, 0, 3)


def end_one(sim, rng, absent):
    """End some match as the service would, if these never move. Returns who moved in it."""
    sim.do(progress.launch)
    fixture = fixture_of(sim.t, rng.choice(list(sim.t.live | progress.share_of(sim.t, 0, 1))))
    teams = {"home", "away"}
    silent = tuple(team for team in teams if fixture.entrant_on(team) in absent)
    out = fixture.forfeiting or silent
    how = (min(teams - set(out), default=None), "forfeit") if out else (rng.choice(sorted(teams)),)
    sim.end(fixture.number, *how, silent=out, walkover=bool(fixture.forfeiting))
    return set() if fixture.forfeiting else {fixture.home, fixture.away} - absent


@pytest.mark.parametrize("format_", FORMATS)
def test_whoever_stays_away_or_leaves_only_those_who_play_earn(format_):
    for seed in range(30):
        rng = Random(seed)
        remote = [f"player:{n}" for n in range(rng.randint(2, 7))]
        entrants = rng.sample(field := remote + bots(rng.randint(0, 2)), len(field))
        absent = set(rng.sample(remote, rng.randint(0, len(remote))))
        terms = {"matches_per_pairing": 4, "matches_at_once": rng.randint(1, 2)}
        sim = Sim.started(entrants, format=format_, **terms)
        leavers, replays = rng.sample(entrants, seed % 2), seed % 3
        while not sim.t.over:
            if leavers and rng.random() < 0.1:
                sim.do(decisions.withdraw, leavers.pop())
            else:
                end_one(sim, rng, absent)
            assert sim.t.played <= total_of(sim.t), seed
            t = sim.t
            if replays and t.over and t.forfeited - t.annulled - t.matches_of(t.withdrawn):
                replays -= 1
                sim.do(decisions.replay_forfeits)

        t, table = sim.t, standings(sim.t)
        champions = set(winners(t, table))
        earners = {row.entrant for row in table if row.record.points} | champions
        assert not earners & absent, seed
        assert champions.isdisjoint(t.withdrawn), seed
        if not t.withdrawn:
            assert set(sim.order[len(entrants) - len(absent) :]) == absent, seed
            assert (not champions) == (absent == set(entrants)), seed
        for ties in format_of(t).ties(t):
            played = {tie.winner for tie in ties if tie.second}
            assert not played & absent, seed
        assert fold(as_stored(sim.events)) == t


@pytest.mark.parametrize("format_", [*FORMATS, "head_to_head"])
def test_nobody_who_never_moved_wins_or_gets_points(format_):
    """Any number stay away, and any number withdraw, often before the others have had a match."""
    for seed in range(200):
        rng, duel = Random(seed), format_ == "head_to_head"
        remote = [f"player:{n}" for n in range(2 if duel else rng.randint(2, 6))]
        terms = {"matches_at_once": rng.randint(1, 2), "matches_per_pairing": rng.choice((2, 4))}
        if duel and seed % 2:
            terms |= {"sprt": Sprt(elo0=0, elo1=200), "matches_per_pairing": 60}
        sim, moved = Sim.started(remote, format=format_, **terms), set()
        absent, leavers = (rng.sample(remote, rng.randint(0, len(remote))) for _ in range(2))
        haste = rng.choice((0.1, 0.5, 1))
        while not sim.t.over:
            if leavers and rng.random() < haste:
                sim.do(decisions.withdraw, leavers.pop())
            else:
                moved |= end_one(sim, rng, set(absent))
        table = standings(sim.t)
        earners = {row.entrant for row in table if row.record.points}
        assert earners | set(winners(sim.t, table)) <= moved, seed
        assert fold(as_stored(sim.events)) == sim.t, seed


@pytest.mark.parametrize("entrants", range(3, 13))
def test_a_small_swiss_repeats_nothing_while_a_schedule_without_repeats_exists(entrants):
    longest = entrants - 1 + entrants % 2
    for seed in range(8):
        rng = Random(seed)
        sim = Sim(bots(entrants), format="swiss", rounds=longest - (seed == 0))
        sim.play_out(lambda home, away, rng=rng: rng.choice(("home", "away", "draw")))
        rounds = [event for event in sim.events if isinstance(event, RoundPaired)]
        met = [frozenset(two) for each in rounds for two in (*each.pairings, each.byes) if two]
        assert len(set(met)) == len(met) == sim.t.terms.rounds * ((entrants + 1) // 2)
