"""Several students act for one member, in one contest and in the next."""

import pytest

from cardhockey.submissions.rules.archives import zip_of
from tests.contests.test_class_lists import ROSTERS, column, create, either, send
from tests.rig import User, id_of
from tests.runners.uploads import bot
from tests.submissions.handing import CHATTY, PLAIN, checked, matches_of, path_of
from tests.tournaments.playing import rows_of

LIST = (ROSTERS / "teams.csv").read_text()


@pytest.fixture
def rig(make_rig):
    return make_rig(ladder_pairs_to_settle=1, ladder_final_matches=2, ladder_entries_per_day=2)


def in_teams(teacher, word="ladder", **terms):
    contest = create(teacher, word, **terms)
    items = send(teacher, contest, LIST, "team=Team")["items"]
    return contest, [User(teacher.rig, each["token"], each["id"]) for each in items]


def teams_in(teacher, contest):
    """The students of each member that is in, by its label."""
    entries = teacher.get(f"{contest}/entries")["items"]
    entered = (each for each in entries if each.get("status") != "withdrawn")
    return {each["label"]: column(each["students"], "label") for each in entered}


def hand_in(student, contest, file=PLAIN, **options):
    """The member's version, and their entry."""
    uploaded = student.send("POST", "/v1/me/submissions", file).json["id"]
    entry = student.post(f"{contest}/entries", {"submission": uploaded}, **options)
    student.rig.work(["checks"])
    return entry.get("latest"), entry


def move(staff, contest, student, team, **options):
    return staff.post(f"{contest}/teams", {"entrant": student, "team": team}, **options)


@either
def test_a_column_of_teams_gives_an_entry_to_each_team(me, word):
    contest = create(me, word)
    preview = send(me, contest, LIST, "preview=true", 200)
    assert preview["likely_team_column"] == "Team"
    assert "looks like a column of teams" in preview["notes"][0]
    items = send(me, contest, LIST, "team=Team")["items"]
    assert column(items, "name") == ["Team 1", "Team 1", "Team 2", "Team 2", "Team 3"]
    assert [len({*column(items, it)}) for it in ("id", "token", "entrant")] == [5, 5, 3]
    send(me, contest, LIST + "s1005,Late,,team3\ns1006,Lone,,\n")  # the heading is remembered
    assert teams_in(me, contest) == {
        "Team 1": ["s1000", "s1001"],
        "Team 2": ["s1002", "s1003"],
        "Team 3": ["s1004", "s1005"],
        "s1006": [],
    }
    assert len(me.post(f"{contest}/links", {}, expect=201)["items"]) == 7


def test_teammates_share_their_versions_logs_and_limit(rig, me, guest):
    ladder, (ann, bo, rival, *_) = in_teams(me, visibility="private", baselines=["greedy"])
    made, entry = hand_in(ann, ladder, CHATTY)
    assert entry["latest"]["handed_in_by"] == f"player:{ann.id}"
    assert hand_in(bo, ladder, CHATTY)[1]["latest"]["id"] == made["id"]
    rig.work()
    [version] = bo.get(f"{ladder}/versions")["items"]
    assert version["id"] == made["id"]
    assert version["rating"] is not None
    match = matches_of(bo, ladder)[0]
    assert bo.get(f"{match}/logs")["items"] == ann.get(f"{match}/logs")["items"] != []
    assert bo.get(path_of(made))["report"]
    assert bo.get(f"{path_of(made)}/source") == me.get(f"{path_of(made)}/source")
    assert "Team 1's bot" in str(rival.get(match))
    assert "rating_settled" in str(bo.get("/v1/me/events?after=0"))
    assert column(bo.get("/v1/me/ladders")["items"], "id") == [id_of(ladder)]
    assert bo.get(ladder)["own_team"] == entry["entrant"]
    [own] = bo.get(f"{ladder}/entries")["items"]
    assert column(own["students"], "label") == [None, "s1001"]
    assert [it["real_name"] for it in bo.get(ladder)["standings"] if it["label"]] == [
        "Ada Berg; Ada Chen"
    ]

    assert rival.get(f"{match}/logs")["items"] == []
    assert "Ada Berg" not in str(rival.get(ladder))
    rival.get(f"{path_of(made)}/source", expect=403)
    rival.get(f"{ladder}/versions?entrant={entry['entrant']}", expect=403)
    rival.post(f"{ladder}/entries", {"submission": made["id"]}, expect=422)

    hand_in(bo, ladder)
    hand_in(ann, ladder, bot("print(3)"), expect="rate_limited")
    bo.post(f"{ladder}/entries", {"submission": made["id"]})
    bo.post(f"{ladder}/withdraw", expect=403)


def test_each_student_is_graded_on_their_teams_result(rig, me, guest):
    ladder, (ann, bo, rival, *_) = in_teams(me, baselines=["greedy"], visibility="private")
    hand_in(ann, ladder)
    files = zip_of([("s1003.py", PLAIN), ("team3_12_34_bot.py", PLAIN)])
    assert me.post(f"{ladder}/folder", files)["skipped"] == []
    rig.work()
    final = f"/v1/tournaments/{me.post(f'{ladder}/close')['final']}"
    rig.work()
    rows = rows_of(me.get(f"{ladder}/grades.csv"))
    assert column(rows, "label") == column(rows, "Student ID") == [f"s100{n}" for n in range(5)]
    assert column(rows, "team") == ["Team 1", "Team 1", "Team 2", "Team 2", "Team 3"]
    assert rows[1]["real_name"] == "Ada Chen"
    results = "result_from", "rank", "final_points", "score_vs_greedy"
    assert len({tuple(map(row.get, results)) for row in rows}) == 1
    assert rows[0]["same_play_as"].endswith("Team 2; Team 3")
    assert [it["label"] for it in bo.get(final)["standings"] if it["label"]] == ["Team 1"]
    move(me, ladder, "s1001", "Team 2", expect="ladder_closed")

    me.post(f"{ladder}/erase", {"entrant": "s1000"}, expect=204)
    source = f"/v1/submissions/{rows[0]['submission']}/source"
    assert me.get(source) == bo.get(source)  # it is the team's work
    me.post(f"{ladder}/erase", {"entrant": "s1001"}, expect=204)
    me.get(source, expect=404)
    assert "Team 1" not in column(rows_of(me.get(f"{ladder}/grades.csv")), "team")
    assert rival.get(f"{ladder}/versions")["items"]


@either
def test_the_staff_move_and_withdraw_students(rig, me, word):
    contest, students = in_teams(me, word, visibility="private")
    assistant = rig.register()
    me.post(f"{contest}/assistants", {"assistants": [f"player:{assistant.id}"]})
    move(students[0], contest, "me", "Team 2", expect="not_the_organiser")
    move(assistant, contest, "Team 1", "Team 2", expect="not_an_entrant")
    move(assistant, contest, "s1004", "team 1")
    move(assistant, contest, "s1000", "Team 9")
    move(assistant, contest, "s1002", None)
    me.post(f"{contest}/withdraw", {"entrant": "s1001"})
    after = {"Team 1": ["s1004"], "Team 2": ["s1003"], "Team 9": ["s1000"], "s1002": []}
    assert teams_in(me, contest) == after
    students[1].get(contest, expect=404)

    assert "as the staff chose" in str(send(me, contest, LIST)["notes"])
    assert teams_in(me, contest) == after
    send(me, contest, LIST.replace("s1002@uni.example,Team 2", "s1002@uni.example,Team 3"))
    move(me, contest, "s1001", "Team 2")
    students[0].delete("/v1/me")
    assert teams_in(me, contest) == {
        "Team 1": ["s1004"],
        "Team 2": ["s1003", "s1001"],
        "Team 3": ["s1002"],
    }


def test_a_version_stays_with_its_team_when_its_author_moves(rig, me, guest):
    ladder, (ann, bo, rival, *_) = in_teams(me)
    made, _ = hand_in(ann, ladder)
    later, _ = hand_in(ann, ladder, CHATTY)
    move(me, ladder, "s1000", "Team 2")
    rig.work()
    match = matches_of(bo, ladder)[0]
    assert ann.get(f"{match}/logs")["items"] == []
    ann.get(f"{path_of(later)}/source", expect=403)
    ann.patch(path_of(later), {"public": True}, expect=403)
    ann.delete(path_of(made), expect=403)
    copy, _ = hand_in(ann, ladder)
    assert copy["sha256"] == made["sha256"]
    assert column(rival.get(f"{ladder}/versions")["items"], "id") == [copy["id"]]
    assert column(bo.get(f"{ladder}/versions")["items"], "id") == [later["id"], made["id"]]
    ann.delete("/v1/me")
    assert bo.get(f"{match}/logs")["items"]
    bo.delete(path_of(made))


def test_a_public_upload_does_not_show_the_team_that_it_was_handed_in_for(rig, me, guest):
    ladder, (ann, *_) = in_teams(me, visibility="private")
    ann.patch(path_of(checked(ann, name="Mine")), {"public": True})
    hand_in(ann, ladder)
    assert column(rig.anyone.get("/v1/submissions")["items"], "name") == ["Mine"]


@either
def test_students_who_were_alone_swap_teams(me, word):
    send(me, contest := create(me, word), "id\ns1001\ns1002\ns1003")
    send(me, contest, "id,Team\ns1001,A\ns1002,B\ns1003,B", "team=Team")
    send(me, contest, "id,Team\ns1001,B\ns1002,A\ns1003,B")
    assert teams_in(me, contest) == {"A": ["s1002"], "B": ["s1001", "s1003"]}


@either
def test_to_delete_an_account_neither_is_a_withdrawal_nor_undoes_one(me, word):
    contest, students = in_teams(me, word)
    me.post(f"{contest}/withdraw", {"entrant": "s1003"})
    for each in students[0], students[3]:
        each.delete("/v1/me")
    assert "'s1003'" in str(send(me, contest, LIST)["notes"])
    teams = {"Team 1": ["s1000", "s1001"], "Team 2": ["s1002"], "Team 3": ["s1004"]}
    for each in contest, create(me, word, accounts_from=id_of(contest)):
        assert {team: sorted(it) for team, it in teams_in(me, each).items()} == teams


def test_a_platform_gets_one_row_for_each_student_and_can_tell_whose_it_is(me):
    first, students = in_teams(me)
    students[0].delete("/v1/me")
    second = create(me, accounts_from=id_of(first))
    send(me, first, LIST)
    for ladder in first, second:
        rows = rows_of(me.get(f"{ladder}/grades.csv?columns=status"))
        assert sorted(column(rows, "Email")) == [f"s100{n}@uni.example" for n in range(5)]
    send(me, ladder := create(me), "canvas.csv")
    send(me, ladder, "Student ID,Name\n777777,Late Comer")
    assert rows_of(me.get(f"{ladder}/grades.csv?columns=status"))[-1]["Student ID"] == "777777"


def test_a_late_student_of_a_withdrawn_team_is_named(me):
    ladder, _ = in_teams(me)
    me.post(f"{ladder}/withdraw", {"entrant": "Team 2"})
    notes = send(me, ladder, LIST + "s1009,Late,,Team 2\n")["notes"]
    assert "'s1009' is now in 'Team 2', which was withdrawn" in str(notes)


def test_a_student_who_is_erased_after_the_close_is_an_outsider(rig, me, guest):
    ladder, (ann, bo, *_) = in_teams(me, visibility="private", baselines=["greedy"])
    made, _ = hand_in(ann, ladder)
    me.post(f"{ladder}/close")
    rig.work()
    create(me, accounts_from=id_of(ladder))  # which keeps the account
    me.post(f"{ladder}/erase", {"entrant": "s1001"}, expect=204)
    for path in ladder, matches_of(ann, ladder)[0]:
        bo.get(path, expect=404)
    bo.get(f"{path_of(made)}/source", expect=403)


def test_teams_play_a_tournament(rig, me, guest):
    cup, (ann, bo, rival, *_) = in_teams(me, "tournament", matches_per_pairing=2)
    hand_in(ann, cup)
    bo.delete(f"{cup}/entries/me")
    made, _ = hand_in(ann, cup, CHATTY)
    hand_in(rival, cup)
    assert me.post(f"{cup}/start")["mirrored"]
    rig.work()
    assert column(me.get(f"{cup}/entries")["items"], "plays") == [*["submission"] * 2, "left_out"]
    assert bo.get(f"{matches_of(bo, cup)[0]}/logs")["items"]
    assert len(bo.get(f"{cup}/matches?entrant=me")["items"]) == 2
    ann.delete(path_of(made), expect="submission_in_use")


def test_the_next_ladder_has_the_class_its_teams_staff_and_baselines(rig, me, guest):
    baseline, assistant, visitor = checked(me), rig.register(), rig.register()
    terms = {"baselines": [baseline["id"], "counter"], "visibility": "private", "baseline_pairs": 7}
    first, students = in_teams(me, name="One", closes_at="2036-01-01", **terms)
    me.post(f"{first}/assistants", {"assistants": [f"player:{assistant.id}"]})
    me.post(f"{first}/entrants", {"entrants": [f"player:{visitor.id}"]})
    visitor.post(f"{first}/join")
    move(me, first, "s1001", "Team 3")
    me.post(f"{first}/withdraw", {"entrant": "s1003"})
    assistant.post("/v1/ladders", {"accounts_from": id_of(first)}, expect="not_the_organiser")

    second = create(me, name="Two", accounts_from=id_of(first))
    old, new = me.get(first), students[1].get(second)
    assert all(new[term] == old[term] for term in (*terms, "assistants"))
    assert (new["name"], new["closes_at"], new["member_count"]) == ("Two", None, 3)
    teams = {"Team 1": ["s1000"], "Team 2": ["s1002"], "Team 3": ["s1001", "s1004"], None: []}
    assert "'s1003'" in str(send(me, second, LIST)["notes"])
    assert teams_in(assistant, second) == teams
    students[3].get(second, expect=404)
    assert hand_in(students[1], second)[1]["name"] == "Team 3"
    assert rows_of(me.get(f"{second}/grades.csv?columns=status"))[0]["Email"] == "s1000@uni.example"
    cup = create(me, "tournament", accounts_from=id_of(second))
    assert teams_in(me, cup) | {None: []} == teams
    me.post(f"{second}/entrants", {"entrants": [f"player:{students[3].id}"]})
    assert teams_in(me, second)["s1003"] == []


def test_the_name_that_the_staff_give_holds_for_a_students_bots(rig, me, guest):
    [item] = send(me, ladder := create(me), "id\ns1001")["items"]
    student = User(rig, item["token"], item["id"])
    made, _ = hand_in(student, ladder)
    student.patch(path_of(made), {"name": "Rude"})
    me.post(f"{ladder}/rename", {"entrant": "s1001", "name": "Polite"}, expect=204)
    student.patch("/v1/me/settings", {"name": "Rude"})
    student.patch(path_of(made), {"name": "Rude again"})
    rig.work()
    hand_in(student, ladder, CHATTY)
    rig.work()
    shown = str([rig.anyone.get(it) for it in (ladder, *matches_of(me, ladder))])
    assert "Rude" not in shown
    assert "Polite's bot" in shown
