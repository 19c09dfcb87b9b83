"""Moving the start, late entrants, and who is connected."""

import time
from dataclasses import replace
from unittest.mock import Mock

import click
import pytest

from cardhockey.accounts.use_cases import presence
from cardhockey.cli.contest import commands, scoreboard
from cardhockey.cli.contest.times import describe_start, read_time
from cardhockey.client import Tournament
from cardhockey.client.reading import read
from cardhockey.engine.forms import time_to_json
from cardhockey.store import backups
from cardhockey.tournaments.rules import decisions
from cardhockey.tournaments.rules.decisions import TournamentStarted
from cardhockey.tournaments.rules.formats import total_of
from cardhockey.tournaments.rules.standings import standings
from cardhockey.tournaments.rules.tournament_file import read_tournament_file
from tests.tournaments.playing import organise, resign_all, row_of, start_with
from tests.tournaments.simulation import Sim, better_seed, bots


@pytest.fixture
def ann(rig):
    return rig.register("Ann", bot=True)


def test_the_command_waits_with_a_start_that_waits_for_checks(me):
    full = read(Tournament, me.get(organise(me, ["me", "bot:greedy"])))
    client = Mock()
    client.tournaments.get.side_effect = full, replace(full, status="running")
    assert scoreboard._once_started(client, full, start=True).status == "running"
    asked = [name for name, *_ in client.tournaments.method_calls]
    assert asked == ["start", "events", "get"] * 2


def test_the_command_waits_for_no_verdict_once_it_is_cancelled(me, monkeypatch):
    cup, contests = organise(me, ["me", "bot:greedy"]), Mock()
    contests.get.side_effect = (
        read(Tournament, me.get(cup)),
        read(Tournament, me.post(f"{cup}/cancel")),
    )
    contests.entries.return_value = unchecked = [Mock(latest=Mock(status="checking"))]
    monkeypatch.setattr(commands, "contests", lambda client: contests)
    assert commands._once_checked(client := Mock(), cup) == unchecked
    assert client.submissions.get.call_count == 1


def test_the_start_can_be_moved_cleared_and_set(rig, me, ann):
    def move(seconds, user=me, **options):
        at = seconds and time_to_json(rig.time + seconds * 1000)
        return user.post(f"{cup}/reschedule", {"starts_at": at}, **options)

    cup = organise(me, starts_at=time_to_json(rig.time + 100_000))
    move(200, ann, expect="not_the_organiser")
    move(-3600, expect=422)
    me.post(f"{cup}/reschedule", {}, expect=422)
    at = move(200)["starts_at"]
    assert me.get(f"{cup}/events")["events"][-1]["starts_at"] == at
    assert me.get("/v1/me/tournaments")["items"][0]["starts_at"] == at
    rig.wait(150)
    assert move(None)["starts_at"] is None
    rig.wait(1000)
    assert move(50)["status"] == "registering"
    rig.wait(50)
    assert me.get(cup)["status"] == "finished"
    move(50, expect="tournament_over")


def test_a_round_robin_admits_bots_invited_players_and_rosters_late(rig, me, ann):
    bob, cat = rig.register("Bob"), rig.register("Cat")
    cup = start_with(me, [ann, "bot:random"], registration="open")
    me.post(f"{cup}/reschedule", {"starts_at": None}, expect="tournament_started")
    bob.post(f"{cup}/join", expect="tournament_started")
    late = ["bot:greedy", f"player:{bob.id}", f"player:{cat.id}"]
    assert me.post(f"{cup}/entrants", {"entrants": late})["total"] == 6
    assert cat.post(f"{cup}/withdraw")["entrant_count"] == 3
    assert bob.post(f"{cup}/join")["total"] == 12
    assert me.send("POST", f"{cup}/roster", "name\nDan").status_code < 300
    while me.get(cup)["status"] == "running":
        rig.work()
        if not resign_all(ann) + resign_all(bob):
            rig.wait(10)
    assert [row["matches"] for row in me.get(cup)["standings"]] == [8] * 5
    assert row_of(me, cup, bob)["name"] == "Bob"
    assert [len(each["pairings"]) for each in me.get(f"{cup}/rounds")["items"]] == [10]


def test_a_late_entrant_joins_a_swiss_in_the_next_round_with_no_points():
    sim = Sim(bots(5), format="swiss", rounds=3)
    sim.do(decisions.add, ["bot:6"])
    assert total_of(sim.t) == 4 + 6 + 6
    for _ in range(2):
        sim.play_round(better_seed)
    with pytest.raises(TournamentStarted, match="last round"):
        sim.do(decisions.add, ["bot:7"])
    late = next(row for row in standings(sim.play_out(better_seed)) if row.entrant == "bot:6")
    assert (late.record.tally.matches, late.record.points) == (4, 0)


@pytest.mark.parametrize(
    ("format_", "entrant", "why"),
    [
        ("knockout", "bot:3", "bracket is drawn"),
        ("head_to_head", "bot:3", "the two who began"),
        ("round_robin", "player:ann", "each deal is played twice"),
        ("round_robin", "bot:2", "withdrew"),
    ],
)
def test_a_late_entrant_that_cannot_be_admitted_is_told_why(format_, entrant, why):
    sim = Sim(bots(2), format=format_)
    sim.do(decisions.withdraw, "bot:2")
    for decide, *named in (decisions.add, [entrant]), (decisions.enrol, (entrant,), None, {}):
        with pytest.raises(TournamentStarted, match=why):
            sim.do(decide, *named)


def test_the_organiser_sees_who_is_connected_to_any_process(rig, me, ann):
    def connected():
        return [each["connected"] for each in me.get(f"{cup}/presence")["entrants"]]

    invited = rig.register("Bob")
    cup = organise(me, [ann, invited, "bot:random"])
    ann.post(f"{cup}/join")
    ann.get(f"{cup}/presence", expect="not_the_organiser")
    rig.anyone.get(f"{cup}/presence", expect=401)
    rig.wait(91)
    assert connected() == [False, False, True]
    for player in ann, invited:
        player.get("/v1/me/turns")
    seen = time_to_json(rig.time)
    rig.restart()
    rig.wait(90)
    assert connected() == [True, False, True]
    times = [each["last_seen"] for each in me.get(f"{cup}/presence")["entrants"]]
    assert times == [seen, None, None]


def test_presence_is_written_seldom_never_for_a_move_and_not_backed_up(rig, ann):
    match, first = ann.create(seats=["me"] * 4), rig.time
    move = ann.get(match)["legal_moves"][0]
    rig.wait(14)
    presence.note(rig.service, ann.id)
    rig.wait(60)
    ann.post(f"{match}/moves", move)
    assert rig.service.presence.last_seen([ann.id]) == [first]
    assert not any(piece.key.startswith(b"seen") for piece in backups.export(rig.service.db))


@pytest.fixture
def _new_york(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EST5EDT,M3.2.0,M11.1.0")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.usefixtures("_new_york")
@pytest.mark.parametrize(
    ("typed", "zone", "meant"),
    [
        ("2027-01-10t18:00z", None, "2027-01-10T18:00:00+00:00"),
        ("2027-01-10 18:00", "utc", "2027-01-10T18:00:00+00:00"),
        ("2027-01-10 18:00", "local", "2027-01-10T18:00:00-05:00"),
        ("2027-07-10 18:00", "Local", "2027-07-10T18:00:00-04:00"),
        ("2027-07-10 18:00", " america/los angeles", "2027-07-10T18:00:00-07:00"),
        ("2027-11-07 01:30-05:00", "local", "2027-11-07T01:30:00-05:00"),
    ],
)
def test_a_start_is_in_the_zone_that_is_named(typed, zone, meant):
    assert read_time(typed, zone) == meant


@pytest.mark.usefixtures("_new_york")
def test_a_start_with_no_zone_is_refused_where_the_clock_is_not_on_utc():
    with pytest.raises(click.ClickException, match="--time-zone local or --time-zone UTC"):
        read_time("2027-01-10 18:00", None)


@pytest.mark.usefixtures("_new_york")
@pytest.mark.parametrize(
    ("typed", "zone", "why"),
    [
        *(("2027-03-14 02:30", zone, "go forward") for zone in ("local", "America/New_York")),
        *(("2027-11-07 01:30", zone, "-04:00 or .*-05:00") for zone in ("local", "US/Eastern")),
        ("2027-01-10 18:00Z", "local", "has an offset"),
        ("2027-01-10 18:00", "../etc", "not a time zone"),
        ("tomorrow", None, "not a time like"),
    ],
)
def test_a_start_that_could_mean_no_time_or_two_is_refused(typed, zone, why):
    with pytest.raises(click.ClickException, match=why):
        read_time(typed, zone)


@pytest.mark.usefixtures("_new_york")
def test_the_start_is_shown_in_utc_and_on_this_machines_clock():
    shown = describe_start("2027-01-10T18:00:00.000Z", None)
    assert shown == "It starts at 2027-01-10 18:00 UTC, which is 2027-01-10 13:00 EST."


def test_a_start_that_is_a_date_alone_means_the_end_of_that_day(me):
    cup = organise(me, starts_at="2036-05-02")
    assert me.get(cup)["starts_at"] == "2036-05-02T23:59:59.999Z"
    moved = me.post(f"{cup}/reschedule", {"starts_at": "2036-05-03"})
    assert moved["starts_at"] == "2036-05-03T23:59:59.999Z"
    in_a_file = read_tournament_file(b"starts_at = 2036-05-02")["starts_at"]
    assert read_time(in_a_file, "Europe/Oslo") == "2036-05-02T23:59:59.999000+02:00"
