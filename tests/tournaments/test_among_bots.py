"""Tournaments in which the server runs every entrant."""

import json
from collections import Counter

import pytest
from redis import ConnectionError as Disconnected

from cardhockey.engine import read_replay, verify
from cardhockey.operations.retention import retire_old_matches
from cardhockey.tournaments.jobs import batches, directing
from cardhockey.tournaments.rules.fixtures import match_id
from cardhockey.tournaments.use_cases import reading
from tests.rig import id_of
from tests.tournaments.playing import (
    SIMPLE,
    lines_of,
    matches_of,
    moves_of,
    organise,
    row_of,
    rows_of,
)
from tests.tournaments.simulation import Sim, bots

TWO = ["bot:greedy", "bot:random"]
ERRATIC = """
import random
from cardhockey.bots import Bot

class Erratic(Bot):
    def choose(self, view, rng):
        return random.choice(view.legal_moves)
"""
BROKEN = ERRATIC.replace("return random.choice(view.legal_moves)", "raise KeyError('no plan')")


@pytest.fixture
def one_match_a_batch(monkeypatch):
    monkeypatch.setattr(batches, "BATCH_SECONDS", 0)


def run_one_batch(rig):
    while (task := rig.take_job("background")).kind == "batch":  # which sets shares to work
        rig.worker.perform(task)
    rig.worker.perform(task)


def replays_of(user, cup):
    return lines_of(user.get(f"{cup}/replays.ndjson"))


@pytest.mark.parametrize(
    ("format_", "ruleset", "total"),
    [("round_robin", "classic", 6), ("swiss", "pub", 4), ("knockout", "pub", 4)],
)
def test_it_runs_to_the_end_and_its_standings_are_those_of_its_matches(
    either_rig, format_, ruleset, total
):
    cup = organise(either_rig.register(), format=format_, ruleset=ruleset, seed="cup")
    anyone = either_rig.anyone
    assert [anyone.get(cup)[key] for key in ("status", "played", "total")] == ["running", 0, total]
    either_rig.work()
    view = anyone.get(cup)
    assert (view["status"], view["played"], view["seed"]) == ("finished", total, "cup")

    goals, wins = Counter(), Counter()
    for listed in matches_of(anyone, cup):
        path = f"/v1/matches/{listed['id']}"
        assert anyone.get(path)["tournament"] == view["id"]
        match = verify(read_replay(json.dumps(anyone.get(f"{path}/replay")).encode()))[-1].match
        assert (match.setup.ruleset, match.winner) == (ruleset, listed["winner"])
        for seat, team in enumerate(("home", "away")):
            goals[match.places[seat].occupant] += match.score.of(team)
            wins[match.places[seat].occupant] += match.winner == team
    counted = {row["entrant"]: (row["goals_for"], row["wins"]) for row in view["standings"]}
    assert counted == {entrant: (goals[entrant], wins[entrant]) for entrant in SIMPLE}
    assert all(row["rating_low"] < row["rating"] < row["rating_high"] for row in view["standings"])


def test_the_same_seed_gives_the_same_tournament_however_many_workers_share_it(make_rig):
    def play(workers, seed):
        rig = make_rig(tournament_workers=workers)
        cup = organise(rig.register(), TWO, matches_per_pairing=4, seed=seed)
        rig.work()
        return rig.anyone.get(cup), replays_of(rig.anyone, cup)

    first, first_replays = play(1, None)
    again, again_replays = play(3, first["seed"])
    assert again["standings"] == first["standings"]
    assert [m[1:] for m in moves_of(again_replays)] == [m[1:] for m in moves_of(first_replays)]
    assert not {line.get("id") for line in first_replays[:-1]} & {again_replays[0]["id"]}
    assert moves_of(play(1, "another")[1])[0][1:] != moves_of(first_replays)[0][1:]


def test_the_seed_is_hidden_from_others_until_the_end(rig, me):
    cup = organise(me, seed="secret-seed")
    assert (me.get(cup)["seed"], rig.anyone.get(cup)["seed"]) == ("secret-seed", None)
    assert "secret" not in json.dumps(me.get(f"{cup}/events"))


def test_a_sequential_test_plays_nothing_beyond_its_verdict(rig, me):
    terms = {"format": "head_to_head", "matches_per_pairing": 1000, "seed": "cup"}
    cup = organise(me, TWO, sprt={"elo1": 200}, **terms)
    rig.work()
    view = me.get(cup)
    assert (view["reason"], view["sprt"]["verdict"]) == ("verdict", "h1")
    assert view["played"] == view["total"] == 2 * sum(view["sprt"]["pairs"]) == 16
    assert len(rig.keys("match")) == 16


def test_after_a_crash_the_stored_match_counts_though_a_bot_would_play_otherwise(
    make_rig, tmp_path, monkeypatch
):
    (tmp_path / "erratic.py").write_text(ERRATIC)
    rig = make_rig(bots_dir=str(tmp_path), bot_move_seconds=60)
    me = rig.register()
    cup = organise(me, ["bot:erratic", "bot:random"])

    def die(*arguments, **options):
        raise Disconnected

    with monkeypatch.context() as patch:
        patch.setattr(rig.worker.service.tournaments, "commit", die)
        run_one_batch(rig)
    assert (me.get(cup)["played"], bool(rig.keys("match"))) == (0, True)
    rig.wait(10)
    assert (me.get(cup)["played"], len(rig.keys("match"))) == (2, 2)
    for listed in matches_of(me, cup):
        assert me.get(f"/v1/matches/{listed['id']}")["score"] == listed["score"]


def test_a_hosted_bot_forfeits_at_its_third_fault_and_only_the_operator_reads_why(
    make_rig, tmp_path
):
    (tmp_path / "broken.py").write_text(BROKEN)
    rig = make_rig(bots_dir=str(tmp_path), bot_move_seconds=60)
    me = rig.register()
    cup = organise(me, ["bot:broken", "bot:random"])
    rig.work()
    assert row_of(me, cup, "bot:broken")["forfeits"] == 2
    report = me.get(f"{cup}/entrants/bot:broken/report")["items"]
    assert [[fault["reason"] for fault in each["faults"]] for each in report] == [["crash"] * 3] * 2
    assert "no plan" not in json.dumps(report)
    details = [fault["detail"] for fault in reading.hosted_faults(rig.service, id_of(cup))]
    assert ["no plan" in detail for detail in details] == [True] * 6


def test_of_two_bots_that_never_make_a_move_neither_wins(make_rig, tmp_path):
    for name in "broken", "wrecked":
        (tmp_path / f"{name}.py").write_text(BROKEN)
    rig = make_rig(bots_dir=str(tmp_path), bot_move_seconds=60)
    me = rig.register()
    cup = organise(me, ["bot:broken", "bot:wrecked"])
    rig.work()
    view = me.get(cup)
    assert (view["status"], view["winner"]) == ("finished", None)
    assert [(row["points"], row["forfeits"]) for row in view["standings"]] == [(0, 2)] * 2


def test_a_small_tournament_is_not_starved_by_a_large_one(rig, me, one_match_a_batch):
    large, small = organise(me, matches_per_pairing=30_000), organise(me, TWO)
    while me.get(small)["status"] == "running":
        run_one_batch(rig)
    assert me.get(large)["played"] <= 4


def test_nothing_is_counted_during_a_pause(rig, me, one_match_a_batch):
    cup = organise(me)
    run_one_batch(rig)
    assert me.post(f"{cup}/pause")["paused"]
    rig.wait(60)
    assert (me.get(cup)["status"], me.get(cup)["played"]) == ("running", 1)
    me.post(f"{cup}/resume")
    rig.work()
    assert me.get(cup)["played"] == 6


def test_cancelling_keeps_the_results_so_far(rig, me, one_match_a_batch):
    cup = organise(me)
    run_one_batch(rig)
    me.post(f"{cup}/cancel")
    rig.wait(60)
    view = me.get(cup)
    assert (view["status"], view["played"], view["winner"]) == ("cancelled", 1, None)
    me.post(f"{cup}/resume", expect="tournament_over")


def test_deleting_leaves_nothing_behind(either_rig, one_match_a_batch):
    rig, me = either_rig, either_rig.register()
    cup = organise(me, visibility="public")
    run_one_batch(rig)
    me.delete(cup)
    me.get(cup, expect="not_found")
    assert me.get("/v1/me/tournaments")["items"] == me.get("/v1/tournaments")["items"] == []
    rig.wait(60)
    assert [rig.keys(kind) for kind in ("match", "tournament", "due")] == [[]] * 3
    assert rig.keys("index") == ["revision"]


def test_matches_stored_while_it_is_being_removed_go_too(rig, me, monkeypatch):
    cup = organise(me, TWO)
    draw_seed = batches.draw_seed

    def remove_first():
        if rig.keys("tournament"):
            directing.delete_tournament(rig.service, id_of(cup))
        return draw_seed()

    monkeypatch.setattr(batches, "draw_seed", remove_first)
    rig.work()
    assert rig.keys("match") == rig.keys("tournament") == []


def test_lists_and_due_work_can_be_rebuilt_from_the_streams(rig, me, one_match_a_batch):
    cup = organise(me, visibility="public")
    run_one_batch(rig)
    lists = [me.get(path) for path in ("/v1/tournaments", "/v1/me/tournaments")]
    while rig.take_job("background"):
        pass
    for kind in ("index", "due"):
        rig.redis.delete(*(rig.service.db.key(kind, name) for name in rig.keys(kind)))
    assert [each.id for each in rig.another_process().tournaments.rebuild()] == [id_of(cup)]
    assert [me.get(path) for path in ("/v1/tournaments", "/v1/me/tournaments")] == lists
    rig.work()
    assert me.get(cup)["status"] == "finished"


def test_a_new_process_folds_a_long_stream_to_the_same_view(rig, me):
    cup = organise(me, TWO)
    for _ in range(60):
        me.post(f"{cup}/pause")
        me.post(f"{cup}/resume")
    rig.work()
    view = me.get(cup)
    rig.restart()
    assert me.get(cup) == view

    versions, after = [], 0
    while (part := me.get(f"{cup}/events?after={after}"))["events"]:
        versions, after = versions + [e["version"] for e in part["events"]], part["version"]
    streamed = me.get(f"{cup}/events", headers={"Accept": "text/event-stream"}).splitlines()
    assert [int(line[4:]) for line in streamed if line.startswith("id: ")] == versions
    assert versions == list(range(1, view["version"] + 1))
    resumed = {"Accept": "text/event-stream", "Last-Event-ID": str(after)}
    me.get(f"{cup}/events", headers=resumed, expect=204)


def test_matches_can_be_paged_and_filtered(rig, me):
    cup = organise(me, format="knockout", seed="cup")
    rig.work()
    first = me.get(f"{cup}/matches?limit=3")
    rest = me.get(f"{cup}/matches?limit=3&cursor={first['next']}")
    assert [each["number"] for each in first["items"] + rest["items"]] == [1, 2, 3, 4]
    assert rest["next"] is None
    final = matches_of(me, cup, entrant="bot:Greedy", opponent="bot:counter")
    assert final == matches_of(me, cup, round=2) == (first["items"] + rest["items"])[2:]

    rounds = me.get(f"{cup}/rounds")["items"]
    assert [[(tie["entrants"], tie["winner"]) for tie in each["pairings"]] for each in rounds] == [
        [(["bot:counter", None], "bot:counter"), (TWO, "bot:greedy")],
        [(SIMPLE[:2], "bot:counter")],
    ]
    cross = me.get(f"{cup}/crosstable")
    points = [[cell and cell["points"] for cell in row] for row in cross["cells"]]
    assert (cross["entrants"], points) == (SIMPLE, [[None, 2, None], [0, None, 2], [None, 0, None]])


def test_a_resumed_export_skips_no_match_even_while_they_end_out_of_order(
    make_rig, one_match_a_batch
):
    rig = make_rig(tournament_workers=2)
    cup = organise(me := rig.register())
    run_one_batch(rig)
    run_one_batch(rig)
    assert [match["number"] for match in matches_of(me, cup)] == [1, 3]
    assert replays_of(me, cup) == [{"end": True, "count": 0}]  # each awaits its twin
    run_one_batch(rig)
    assert [match["number"] for match in matches_of(me, cup)] == [1, 2, 3]
    *early, end = replays_of(me, cup)
    assert ([line["number"] for line in early], end) == ([1, 2], {"end": True, "count": 2})
    rig.work()
    *later, _ = lines_of(me.get(f"{cup}/replays.ndjson?after=2"))
    assert [line["number"] for line in later] == [3, 4, 5, 6]
    assert all(verify(read_replay(json.dumps(line).encode())) for line in later)

    results = rows_of(me.get(f"{cup}/results.csv"))
    assert [(row["id"], int(row["away_goals"])) for row in results] == [
        (line["id"], line["events"][-1]["score"]["away"]) for line in early + later
    ]


def test_standings_outlast_the_matches_that_retention_removes(make_rig):
    rig = make_rig(retention_days=1, tournament_retention_days=30)
    me = rig.register()
    cup = organise(me, TWO)
    rig.work()
    view = me.get(cup)
    rig.wait(days=2)
    retire_old_matches(rig.service)
    rig.restart()
    assert (rig.keys("match"), me.get(cup)) == ([], view)
    assert ["events" in line for line in replays_of(me, cup)] == [False] * 3


def test_a_match_id_is_letters_and_digits_so_no_shell_or_spreadsheet_misreads_it():
    cup = Sim(bots(2)).t
    assert all(match_id(cup, number, 0).isalnum() for number in range(1, 200))
