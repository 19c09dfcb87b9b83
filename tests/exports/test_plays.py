"""`plays.csv`: its rows, and who gets them."""

import pytest

from cardhockey.contests.rules.numbers import Numbers
from cardhockey.exports.tables import PLAYS
from cardhockey.operations import retention
from cardhockey.tournaments.use_cases.changes import TOURNAMENT
from tests.rig import ME, id_of
from tests.tournaments.playing import lines_of, matches_of, organise, rows_of, start_with

BOTS = ["bot:counter", "bot:greedy"]


def cards_in(rows):
    return [(int(r["version"]), int(r["seat"]), r["card"], r["call"] or None) for r in rows]


def cards_played(events):
    plays = (event for event in events if event["type"] == "card_played")
    return [(play["version"], play["seat"], play["card"], play["call"]) for play in plays]


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
def test_a_tournament_has_a_row_for_each_card(either_rig, ruleset):
    me = either_rig.register()
    cup = organise(me, BOTS, ruleset=ruleset, matches_per_pairing=4)
    either_rig.work()
    rows = rows_of(either_rig.anyone.get(f"{cup}/plays.csv"))
    assert list(rows[0]) == list(PLAYS.columns)

    for line in lines_of(me.get(f"{cup}/replays.ndjson?end=false")):
        match, own = line["match"], [row for row in rows if row["match"] == line["id"]]
        assert cards_in(own) == cards_played(line["events"])
        assert {(row["number"], row["pair"], row["ruleset"]) for row in own} == {
            (str(match["number"]), "1" if match["number"] < 3 else "2", ruleset)
        }
        assert [row["entrant"] for row in own] == [match[row["team"]] for row in own]
        assert [row["period"] for row in own[51:53]] == ["1", "2"]
        assert {team: int(own[-1][f"{team}_goals"]) for team in ("home", "away")} == match["score"]
    assert {row["number"] for row in rows_of(me.get(f"{cup}/plays.csv?after=3"))} == {"4"}


def test_times_and_faults_agree_with_the_entrants_report(rig, me):
    cup = start_with(me, [me, "bot:greedy"], turn_seconds=10)
    match = f"/v1/matches/{matches_of(me, cup)[0]['id']}"
    for seconds in (1.5, 0.25):
        rig.wait(seconds)
        me.move(match)
        rig.work()
    rig.wait(10.5)
    me.resign(match)
    rig.work()

    rows = rows_of(me.get(f"{cup}/plays.csv"))
    own = [row for row in rows if row["entrant"] == f"player:{me.id}"]
    assert [(row["time_ms"], row["fault"], row["name"]) for row in own] == [
        ("1500", "", "Me"),
        ("250", "", "Me"),
        ("10500", "timeout", "Me"),
    ]
    report = me.get(f"{cup}/entrants/me/report")["items"][0]
    assert (report["response_ms"], len(report["faults"])) == ([1500, 250], 1)
    assert {row["entrant"] for row in rows if row["seat"] in "23"} == {"bot:counter"}


def test_a_stand_ins_cards_are_marked_and_are_no_faults(rig, me):
    match = me.create(turn_seconds=5)
    rig.work()
    rig.wait(6)
    me.post(f"{match}/hand-over", {"seat": 0})
    rig.work()
    own = [row for row in rows_of(me.get(f"{match}/plays.csv")) if row["seat"] == "0"]
    assert (own[0]["fault"], own[0]["stand_in"]) == ("timeout", "")
    [handed] = me.events(match, "seat_handed_over")
    assert (own[-1]["fault"], own[-1]["stand_in"]) == ("", f"bot:{handed['bot']}")


def test_a_branchs_earlier_cards_belong_to_those_who_played_them(rig, me):
    match, other = me.create(seats=ME), rig.register("Other")
    for _ in range(3):
        me.move(match)
    me.resign(match, seat=0)
    fork = other.post(f"{match}/forks", {"at": 5, "seats": ME}, expect=201)
    branch = f"/v1/matches/{fork['id']}"
    other.move(branch)
    other.resign(branch, seat=0)
    assert [row["name"] for row in rows_of(me.get(f"{branch}/plays.csv"))] == ["Me", "Me", "Other"]


def test_a_match_in_play_is_refused_and_others_get_only_public_history(rig, me):
    unlisted, public = me.create(seats=ME), me.create(seats=ME, visibility="public")
    for match in (unlisted, public):
        me.move(match)
        me.get(f"{match}/plays.csv", expect="match_not_over")
        me.resign(match, seat=0)
        rig.wait(1)
    me.move(me.create(seats=ME, visibility="public"))

    def matches(user, path):
        return [row["match"] for row in rows_of(user.get(f"/v1/players/{path}"))]

    assert matches(me, "me/plays.csv") == [id_of(public), id_of(unlisted)]
    assert matches(me, "me/plays.csv?ruleset=pub") == []
    assert matches(rig.anyone, f"{me.id}/plays.csv") == [id_of(public)]
    rig.anyone.get("/v1/players/me/plays.csv", expect="unauthorized")


@pytest.mark.parametrize(("finished", "shown"), [([1], [1]), ([1, 2, 4], [1, 2]), ([2, 3], [])])
def test_the_rows_stop_at_the_first_unfinished_match(rig, me, finished, shown):
    t = rig.service.tournaments.get(id_of(organise(me, BOTS, matches_per_pairing=4)))
    t = t._replace(finished=Numbers(finished), waiting=t.waiting - Numbers(finished))
    assert list(TOURNAMENT.open_among(t._replace(started=("self", False)), iter(finished))) == shown


@pytest.mark.parametrize(
    ("name", "cell"),
    [("=1+1", "'=1+1"), ('a,"b";=c', 'a,"b";=c'), ("\uff1dx", "'\uff1dx"), ("李 🏒", "李 🏒")],
)
def test_a_name_stays_text(rig, name, cell):
    player = rig.register(name)
    match = player.create(seats=ME)
    player.move(match)
    player.resign(match, seat=0)
    assert [row["name"] for row in rows_of(player.get(f"{match}/plays.csv"))] == [cell]


def test_matches_that_retention_has_removed_have_no_rows(make_rig):
    rig = make_rig(retention_days=1)
    me = rig.register()
    match = me.create(seats=ME)
    me.move(match)
    me.resign(match, seat=0)
    rig.work()
    assert len(rows_of(me.get("/v1/players/me/plays.csv"))) == 1
    rig.wait(days=2)
    retention.retire_old_matches(rig.service)
    assert me.get("/v1/players/me/plays.csv") == ",".join(PLAYS.columns) + "\r\n"
