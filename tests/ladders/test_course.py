"""A ladder's whole life, through the API."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from cardhockey.cli.contest.times import read_time
from cardhockey.engine.forms import time_to_json
from cardhockey.ladders.jobs import directing
from cardhockey.ladders.rules.standings import Placing
from cardhockey.ladders.store import Fit
from cardhockey.operations import backups, rebuilding, retention
from cardhockey.store.repository import Request
from cardhockey.submissions.rules.events import Checked
from cardhockey.tournaments.rules import decisions, progress
from cardhockey.tournaments.rules.standings import standings, winners
from tests.rig import User, id_of
from tests.runners.uploads import bot
from tests.submissions.handing import CHATTY, PLAIN, path_of, upload
from tests.tournaments.playing import rows_of
from tests.tournaments.simulation import Sim

HOUR = 3_600_000
BROKEN = b"def choose(:\n"
SMALL = {"ladder_pairs_to_settle": 1, "ladder_final_matches": 2}


@pytest.fixture
def rig(make_rig):
    return make_rig(**SMALL)


@pytest.fixture
def teacher(rig):
    return rig.register("Teacher")


def create(organiser, **terms):
    terms = {"registration": "open", "house_bots": [], **terms}
    return f"/v1/ladders/{organiser.post('/v1/ladders', terms, expect=201)['id']}"


def enrol(teacher, ladder, *labels):
    roster = "label\n" + "\n".join(labels)
    rows = teacher.post(f"{ladder}/roster", roster, expect=201)["items"]
    return [User(teacher.rig, row["token"], row["id"]) for row in rows]


def enter(user, ladder, file=PLAIN, **options):
    made = user.send("POST", "/v1/me/submissions?ruleset=classic", file).json
    user.post(f"{ladder}/entries", {"submission": made["id"]}, **options)
    return made


def settle(rig):
    rig.work()
    rig.wait(5)


def versions_on(rig, ladder):
    return [row["submission"] for row in rig.anyone.get(ladder)["standings"] if row["submission"]]


def grades(user, ladder):
    return {row["label"]: row for row in rows_of(user.get(f"{ladder}/grades.csv"))}


def test_a_course_from_roster_to_grades(rig, teacher):
    ladder = create(teacher, registration="invited", closes_at=time_to_json(rig.time + HOUR))
    early, late, idle = enrol(teacher, ladder, "=1+1", "../late", "idle")
    enter(rig.register(), ladder, expect="not_invited")
    old = upload(early, CHATTY, ruleset="classic")
    until = time_to_json(rig.time + 2 * HOUR)
    teacher.post(f"{ladder}/extensions", {"entrant": "../LATE", "until": until})

    rig.time += HOUR - 1
    first = enter(early, ladder)  # its check ends after the deadline
    rig.time += 1
    early.post(f"{ladder}/entries", {"submission": old["id"]}, expect="ladder_closed")
    settle(rig)
    assert (teacher.get(ladder)["status"], teacher.get(ladder)["final"]) == ("closing", None)
    second = enter(late, ladder)
    rig.time += HOUR
    settle(rig)

    view = rig.anyone.get(ladder)
    final = teacher.get(f"/v1/tournaments/{view['final']}")
    assert (view["status"], final["status"], final["played"]) == ("closed", "finished", 2)
    assert {row["submission"] for row in final["standings"]} == {first["id"], second["id"]}
    assert {row["label"] for row in view["standings"]} == {None}
    assert {row["label"] for row in late.get(ladder)["standings"]} == {None, "../late"}
    rows = grades(teacher, ladder)
    assert [row["rank"] for row in rows.values()] == ["1", "1", ""]  # they entered the same bot
    assert (rows["idle"]["status"], rows["'=1+1"]["sha256"]) == ("no_entry", first["sha256"])
    assert (rows["../late"]["result_from"], rows["../late"]["final_matches"]) == ("final", "2")
    assert 0 <= float(rows["../late"]["score_vs_greedy"]) <= 1
    with ZipFile(BytesIO(teacher.send("GET", f"{ladder}/sources.zip", buffered=True).data)) as got:
        files = {name: got.read(name) for name in got.namelist()}
    assert files == {f"1_1-{first['id']}.py": PLAIN, f"late-{second['id']}.py": PLAIN}
    idle.get(f"{ladder}/grades.csv", expect="not_the_organiser")
    teacher.post(f"{ladder}/reschedule", {"closes_at": None}, expect="ladder_closed")
    early.delete(path_of(first), expect="submission_in_use")


def test_the_same_bytes_keep_their_results_and_a_settled_ladder_is_still(rig, teacher, me):
    ladder = create(teacher)
    first = enter(me, ladder)
    settle(rig)
    second = enter(me, ladder, CHATTY)
    settle(rig)
    assert versions_on(rig, ladder) == [second["id"]]
    played = me.get(ladder)["played"]
    enter(me, ladder)
    rejected = enter(me, ladder, BROKEN)
    settle(rig)
    assert (versions_on(rig, ladder), me.get(ladder)["played"]) == ([first["id"]], played)
    history = me.get(f"{ladder}/versions")["items"]
    assert [(each["id"], each["current"], each["rating"] is None) for each in history] == [
        (rejected["id"], False, True),
        (first["id"], True, False),
        (second["id"], False, False),
    ]
    assert history[0]["problem"] == "Rejected: the bot did not load."
    assert not any(row["provisional"] for row in me.get(ladder)["standings"])
    assert not rig.redis.zcard(rig.service.db.key("due", "background"))
    me.delete(path_of(second))


def test_a_version_that_was_deleted_while_its_owner_was_away_does_not_come_back(rig, teacher, me):
    ladder = create(teacher)
    made = enter(me, ladder)
    settle(rig)
    played = me.post(f"{ladder}/withdraw")["played"]
    me.delete(path_of(made))
    me.post(f"{ladder}/join")
    assert versions_on(rig, ladder) == []
    enter(me, ladder)
    settle(rig)
    assert (versions_on(rig, ladder), me.get(ladder)["played"]) == ([made["id"]], played)


@pytest.mark.parametrize("way_back", ["entrants", "roster"])
def test_a_student_who_is_let_back_in_has_their_version_in_the_final(rig, teacher, way_back):
    ladder = create(teacher)
    away, other = enrol(teacher, ladder, "a1", "b2")
    made = enter(away, ladder)
    enter(other, ladder)
    settle(rig)
    leaver = away if way_back == "roster" else teacher  # a list does not undo the teacher's choice
    leaver.post(f"{ladder}/withdraw", {"entrant": f"player:{away.id}"})
    assert made["id"] not in versions_on(rig, ladder)
    if way_back == "roster":
        enrol(teacher, ladder, "a1")
    else:
        teacher.post(f"{ladder}/entrants", {"entrants": [f"player:{away.id}"]})
    assert made["id"] in versions_on(rig, ladder)
    away.delete(path_of(made), expect="submission_in_use")
    teacher.post(f"{ladder}/close")
    settle(rig)
    row = grades(teacher, ladder)["a1"]
    assert (row["status"], row["submission"], row["final_matches"]) == ("entered", made["id"], "2")


def test_a_version_keeps_its_number_and_says_when_it_is_deleted(rig, teacher, me):
    ladder = create(teacher, house_bots=["bot:random"])
    first, second = (settle(rig) or enter(me, ladder, file) for file in (PLAIN, CHATTY))
    settle(rig)
    me.post(f"{ladder}/entries", {"submission": first["id"]})
    settle(rig)
    me.delete(path_of(second))
    for path in (f"{ladder}/versions", f"/v1/players/{me.id}/ratings"):
        listed = me.get(path)["items"]
        assert [(it["number"], it["deleted"]) for it in listed] == [(1, False), (2, True)]


def test_only_versions_that_were_not_rejected_count_against_the_daily_limit(make_rig):
    rig = make_rig(ladder_entries_per_day=2, **SMALL)
    me = rig.register()
    ladder = create(me)
    for number in range(3):
        enter(me, ladder, BROKEN + b"#" * number)
        settle(rig)
    enter(me, ladder)
    enter(me, ladder, CHATTY)
    enter(me, ladder, PLAIN + b"# third", expect="rate_limited")
    enter(me, ladder)  # going back is no new version
    rig.time += 24 * HOUR
    enter(me, ladder, CHATTY)
    enter(me, ladder)
    enter(me, ladder, PLAIN + b"# third")


@pytest.mark.parametrize("later", [3 * HOUR, None])
def test_an_extension_that_was_overtaken_does_not_come_back(rig, teacher, later):
    ladder = create(teacher, closes_at=time_to_json(rig.time + HOUR))
    [student] = enrol(teacher, ladder, "a1")
    extension = {"entrant": "a1", "until": time_to_json(rig.time + 2 * HOUR)}
    teacher.post(f"{ladder}/extensions", extension)
    teacher.post(f"{ladder}/reschedule", {"closes_at": later and time_to_json(rig.time + later)})
    assert teacher.post(f"{ladder}/close")["status"] == "closed"
    enter(student, ladder, expect="ladder_closed")


def test_a_date_alone_means_the_end_of_that_day(teacher):
    ladder = create(teacher, closes_at="2036-05-02")
    assert teacher.get(ladder)["closes_at"] == "2036-05-02T23:59:59.999Z"
    enrol(teacher, ladder, "a1")
    teacher.post(f"{ladder}/extensions", {"entrant": "a1", "until": " 2036-05-03 "})
    assert teacher.get(f"{ladder}/entries")["items"][0]["deadline"] == "2036-05-03T23:59:59.999Z"
    assert read_time("2036-05-02", "Europe/Oslo") == "2036-05-02T23:59:59.999000+02:00"


def test_equal_ratings_share_a_rank_in_the_standings_and_the_grades(rig, teacher):
    ladder = create(teacher)
    bots = [f"bot:upload.{enter(u, ladder)['id']}" for u in enrol(teacher, ladder, "a", "b", "c")]
    settle(rig)
    ratings = {"bot:greedy": 0, **dict(zip(bots, (-5, -9, -5), strict=True))}
    placings = {each: Placing(elo, elo - 50, elo + 50) for each, elo in ratings.items()}
    rig.service.ladders.save_placings(id_of(ladder), placings, Fit("made up"))
    rows = teacher.get(ladder)["standings"]
    assert [(r["rank"], r["member_rank"]) for r in rows] == [(1, None), (2, 1), (2, 1), (4, 3)]
    assert [row["ladder_rank"] for row in grades(teacher, ladder).values()] == ["1", "3", "1"]


def test_a_faulting_version_is_marked_and_only_its_owner_sees_why(make_rig):
    rig = make_rig(ladder_pairs_to_settle=2)
    teacher, me, other = rig.register(), rig.register(), rig.register()
    ladder = create(teacher, move_fuel=100_000_000)
    made = upload(me, bot("print('hand', *view.hand); sum(range(3_000_000))"), ruleset="classic")
    stored = rig.service.submissions.get(made["id"])
    rig.service.submissions.commit(made["id"], stored, Request([Checked(("classic",))]))
    me.post(f"{ladder}/entries", {"submission": made["id"]})
    settle(rig)

    assert [row["faulting"] for row in other.get(ladder)["standings"]] == [False, True]
    [version] = me.get(f"{ladder}/versions")["items"]
    assert (version["faults"], "fuel" in version["problem"]) == (24, True)
    losses = me.get(f"{ladder}/losses")["items"]
    assert (len(losses), len(rig.keys("match"))) == (8, 8)
    matches = [f"/v1/matches/{each['id']}" for each in losses]
    seeds = [me.get(match)["seed"] for match in matches]
    assert seeds[0] == seeds[1] != seeds[2]
    assert me.get(f"{matches[0]}/replay")["events"]
    assert me.get(f"{matches[0]}/logs")["items"]
    assert other.get(f"{matches[0]}/logs")["items"] == other.get(f"{ladder}/entries")["items"] == []
    for route in ("versions", "losses"):
        other.get(f"{ladder}/{route}?entrant=player:{me.id}", expect="not_the_organiser")

    teacher.delete(ladder)
    rig.work()
    assert rig.keys("match") == rig.keys("ladder") == rig.keys("index", "ladders") == []
    assert rig.keys("index", "sheet") == []


@pytest.mark.parametrize("dies_at", ["_begin_last_tournaments", "LadderClosed"])
def test_a_kill_at_the_close_leaves_one_final(rig, teacher, monkeypatch, dies_at):
    ladder = create(teacher)
    for user in enrol(teacher, ladder, "a1", "b2"):
        enter(user, ladder)
    assert teacher.post(f"{ladder}/close")["status"] == "closing"
    rig.time += directing.GRACE_MS
    with monkeypatch.context() as patched, pytest.raises(ZeroDivisionError):  # noqa: PT012
        patched.setattr(directing, dies_at, lambda *_: 1 / 0)
        settle(rig)
    assert teacher.get(ladder)["final"] is None
    rig.wait(60)
    closed = teacher.post(f"{ladder}/close")
    assert rig.keys("tournament") == sorted([closed["final"], closed["baseline_tournament"]])


def test_one_version_has_no_final_and_an_assistant_can_grade_it(rig, teacher, me):
    empty, ladder = create(teacher), create(teacher, visibility="public")
    assert teacher.post(f"{empty}/close")["status"] == "closed"
    [student] = enrol(teacher, ladder, "only")
    enter(student, ladder)
    settle(rig)
    teacher.post(f"{ladder}/assistants", {"assistants": [f"player:{me.id}"]})
    me.post(f"{ladder}/close", expect="not_the_organiser")
    assert teacher.post(f"{ladder}/close")["final"] is None
    row = grades(me, ladder)["only"]
    assert (row["rank"], row["result_from"]) == ("1", "ladder")
    for user, path in ((me, "/v1/me/ladders"), (rig.anyone, "/v1/ladders?status=closed")):
        assert [each["id"] for each in user.get(path)["items"]] == [id_of(ladder)]
    assert 'cardhockey_ladders{state="closed"} 2' in rig.metrics()


def test_accounts_carry_over_between_ladders_and_tournaments(teacher):
    ladder = create(teacher)
    [student] = enrol(teacher, ladder, "s1")
    cup = teacher.post("/v1/tournaments", {"accounts_from": id_of(ladder)}, expect=201)
    again = teacher.post(f"{create(teacher)}/roster?accounts_from={cup['id']}", b"", expect=201)
    assert [row["id"] for row in again["items"]] == [student.get("/v1/me")["id"]]


def test_a_restore_and_a_rebuild_give_the_same_standings(rig, make_rig, teacher, me, tmp_path):
    ladder = create(teacher)
    enter(me, ladder)
    settle(rig)
    before, other = rig.anyone.get(ladder), make_rig()
    backups.back_up(rig.service, tmp_path / "backup")
    backups.restore(other.service, tmp_path / "backup")
    rebuilding.rebuild(rig.service)
    for each in (rig, other):
        settle(each)
        assert each.anyone.get(ladder) == before


def test_deleted_accounts_leave_and_retention_removes_a_closed_ladder(make_rig):
    rig = make_rig(retention_days=1, **SMALL)
    teacher, me = rig.register(), rig.register()
    ladder = create(teacher)
    enter(me, ladder)
    settle(rig)
    me.delete("/v1/me")
    teacher.delete("/v1/me")
    settle(rig)
    assert (versions_on(rig, ladder), rig.anyone.get(ladder)["status"]) == ([], "closed")
    rig.wait(days=2)
    retention.retire_old_matches(rig.service)
    rig.work()
    assert rig.keys("ladder") == []


def test_the_house_bot_in_a_stored_swiss_final_takes_no_place_even_if_it_beats_everyone():
    sim = Sim.started(["bot:greedy", "player:a", "player:b", "player:c"], format="swiss")
    sim.t = sim.t._replace(ladder="ladder")
    while not sim.t.over:
        sim.do(progress.launch)
        sim.do(
            decisions.record, [sim.result(n, min(sim.t.sides_of(n).values())) for n in sim.t.live]
        )
    table = standings(sim.t)
    assert table[-1].record.points == max(row.record.points for row in table)
    assert [(row.rank, row.entrant) for row in (table[0], table[-1])] == [
        (1, "player:a"),
        (4, "bot:greedy"),
    ]
    assert winners(sim.t, table) == ["player:a", "player:b"]
