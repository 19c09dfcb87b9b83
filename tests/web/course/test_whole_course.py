"""A teacher and a student go from an empty server through two milestones, in the browser alone."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.processes import wait_for
from tests.runners.uploads import STARTER, bot
from tests.tournaments.playing import rows_of
from tests.web.accounts.steps import paste, secure
from tests.web.course.steps import BOT, CLASS_LIST, answer, download, drop, figures, member, panel
from tests.web.people import PHONE

CLASS = b"""Student ID,Bot name,Role
s1,<b>Slap</b>,Student
s2,Icing,Student
s3,Idle,Student
t1,Al,TA
"""
PAIRS = b"Student ID,Name,Group\ns1,Al Berg,Pucks\ns2,Bo Chen,Pucks\ns3,Cy Fox,Pucks\n"
CHATTY = bot("print('<i>holding</i>', *view.hand)")


@pytest.mark.main
def test_a_course_from_an_empty_server_to_its_grades(visit):
    teacher = visit("#/ladders", timezone_id="Europe/Oslo", locale="en-GB")
    ladder = create_ladder(teacher)
    sign_ins = enter_class(teacher)

    student = visit(size=PHONE, timezone_id="America/New_York", locale="en-GB")
    student.open(sign_ins["s1"]["link"][sign_ins["s1"]["link"].index("#") :])
    student.button("Sign in").press("Enter")
    student.sees(".deadline", re.compile("2 May 2036.*12:00"))
    improve_a_bot(student)
    go_back_and_forth(student)
    delete_first_version(student)
    study_a_loss(student)

    helper = visit("#/ladders")
    helper.button("My player id").click()
    teacher.button("Add an assistant").click()
    answer(
        teacher, "Add", player_id=helper.page.get_by_label("Player id", exact=True).input_value()
    )
    expect(panel(teacher, "Assistants")).to_contain_text("Rookie")
    teacher.button("Move the deadline").click()
    answer(teacher, "Save", Deadline="2036-05-09T18:00")
    teacher.sees(".deadline", re.compile("9 May 2036.*18:00"))
    helper.open(f"#/organise-ladder/{ladder}")
    expect(helper.button("Close now")).to_have_count(0)
    helper.button("Extension: Icing").click()
    answer(helper, "Save", until="2036-06-01T12:00")

    teacher.button("Change the size").click()
    answer(teacher, "Save", Pairs="2")
    expect(panel(teacher, "At the close")).to_contain_text("and 4 against each baseline")
    expect(panel(teacher, "At the close")).to_contain_text("If it closed now: ")
    student.open(f"#/ladder/{ladder}")
    expect(panel(student, "Your versions")).to_contain_text("Against Greedy")

    teacher.button("Close now").click()
    answer(teacher, "Close now")
    teacher.sees(".deadline", "The final waits")
    expect(member(teacher, "Icing")).to_contain_text("Extension until")
    teacher.audit()
    enter_late(visit(f"#/ladder/{ladder}"), sign_ins["s2"]["code"])
    teacher.button("Extension: Icing").click()
    answer(teacher, "Save", until="")

    expect(panel(teacher, "The final")).to_contain_text("6 of 6 matches played")
    student.sees(".champion", "wins")
    expect(student.find(".dropzone")).to_be_hidden()
    check_names_fit(student)
    grade(teacher)
    teacher.follow("All members")
    next_milestone_in_teams(teacher, student)


def create_ladder(teacher):
    teacher.follow("New ladder")
    teacher.page.get_by_label("Name").fill("Bots <101>")
    teacher.page.get_by_label("Deadline").fill("2036-05-02T18:00")
    teacher.page.get_by_label("Private").check()
    teacher.audit()
    teacher.button("Create ladder").press("Enter")
    secure(teacher)
    teacher.sees("h1", "Bots <101>")
    assert (
        teacher.player.get(f"/v1/ladders/{teacher.shown_id}")["closes_at"][:16]
        == "2036-05-02T16:00"
    )
    return teacher.shown_id


def enter_class(teacher):
    drop(teacher, CLASS_LIST, {"class.csv": CLASS})
    expect(teacher.find("dialog tbody th")).to_have_text(["s1", "s2", "s3"])
    teacher.sees("dialog .notes", "Line 5")
    teacher.audit()
    answer(teacher, "Enter 3 students")
    expect(member(teacher, "<b>Slap</b> (s1)")).to_contain_text("No bot yet")
    name, sheet = download(teacher, teacher.button("Download links"))
    assert name == "links.csv"
    return {row["label"]: row for row in rows_of(sheet.decode())}


def improve_a_bot(student):
    _, starter = download(student, student.link("Starter bot"))
    assert starter == STARTER
    drop(student, BOT, {"bot.py": starter})
    expect(panel(student, "Your bot")).to_contain_text("This one plays for you")
    student.find(".progression circle").wait_for()

    drop(student, BOT, {"bot.py": bot("raise KeyError('<u>no plan</u>')")})
    student.sees(".finding", re.compile(r'"bot\.py", line 5.*<u>no plan</u>', re.DOTALL))
    expect(panel(student, "Your bot")).to_contain_text("This one plays for you")
    student.forgive("422")  # if the check has ended before the entry arrives

    drop(student, BOT, {"bot.py": CHATTY})
    expect(student.find(".progression circle")).to_have_count(2)
    expect(student.find(".finding")).to_have_count(0)
    expect(student.find("main")).not_to_contain_text("Provisional")
    wait_for(lambda: shows_own_rating(student), "the page to show the rating and its interval")
    student.audit()


def go_back_and_forth(student):
    current = student.find(".versions > li").filter(has_text="Current")
    [latest] = re.findall(r"Version \d", current.inner_text())
    for file, name in (STARTER, "Version 1"), (CHATTY, latest):
        drop(student, BOT, {"bot.py": file})
        expect(current).to_contain_text(name)


def delete_first_version(student):
    versions = student.player.get(f"/v1/ladders/{student.shown_id}/versions")["items"]
    [first] = (each for each in versions if each["number"] == 1)
    assert student.player.send("DELETE", f"/v1/submissions/{first['id']}").status_code == 204
    student.page.reload()
    row = student.find(".versions > li").last
    expect(row).to_contain_text(re.compile("Version 1.*Deleted"))
    expect(row.get_by_role("link")).to_have_count(0)


def shows_own_rating(student):
    rows = student.player.get(f"/v1/ladders/{student.shown_id}")["standings"]
    [own] = (row for row in rows if row["label"] == "s1")
    fitted = [own["rating"] + each * own["rating_margin"] for each in (0, -1, 1)]
    return figures(student.find(".ratings [data-own] .rating")) == pytest.approx(fitted, abs=0.5)


def study_a_loss(student):
    student.follow("Your wins and losses")
    student.page.get_by_role("combobox", name="Version").select_option(index=1)  # the latest
    expect(student.find(".finder .entry")).not_to_have_count(0)
    student.page.reload()
    panel(student, "Worst losses").get_by_role("link").first.press("Enter")
    turn = student.find(".log li").nth(3)
    turn.get_by_role("button").press("Enter")
    expect(turn).to_have_attribute("aria-current", "step")
    marked, *hand = turn.locator("pre").inner_text().split()
    assert marked == "<i>holding</i>"
    logs = student.player.get(f"/v1/matches/{student.shown_id}/logs")["items"]
    _, seat = sorted((each["version"], log["seat"]) for log in logs for each in log["turns"])[3]
    student.page.get_by_label("Look as").select_option(str(seat))
    assert sorted(student.table()["hand"]) == sorted(hand)
    student.audit()


def enter_late(student, code):
    student.sees("main", "It may be private")
    student.forgive("404")
    student.follow("Sign in")
    paste(student, f" {code} ")
    student.sees("main", "You have an extension until")
    drop(student, BOT, {"bot.py": STARTER})
    expect(panel(student, "Your bot")).to_contain_text("This one plays for you")


def check_names_fit(student):
    """On a phone a table scrolls, and no name runs into the next column."""
    names = panel(student, "The final").locator("tbody th")
    spill = "(cells) => cells.map((cell) => cell.scrollWidth - cell.clientWidth)"
    names.first.evaluate("(cell) => (cell.closest('table').style.width = 0)")  # as if it were full
    wait_for(lambda: names.evaluate_all(spill) == [0, 0], "each name to fit its cell")


def grade(teacher):
    expect(panel(teacher, "Played alike")).to_contain_text("No two entries")
    _, sheet = download(teacher, teacher.button("Grades"))
    grades = {row["label"]: row for row in rows_of(sheet.decode())}
    assert [grades[label]["result_from"] for label in ("s1", "s2")] == ["final", "final"]
    assert float(grades["s1"]["final_points"]) + float(grades["s2"]["final_points"]) == 6
    assert grades["s3"]["status"] == "no_entry"
    sources = ZipFile(BytesIO(download(teacher, teacher.button("Sources"))[1]))
    assert {name[:2]: sources.read(name) for name in sources.namelist()} == {
        "s1": CHATTY,
        "s2": STARTER,
    }
    teacher.follow("Versions: <b>Slap</b>")
    expect(teacher.find(".progression circle")).to_have_count(2)


def next_milestone_in_teams(teacher, student):
    """The class goes on to a second ladder, where a later list puts two of it in a team."""
    teacher.button("New ladder for this class").click()
    answer(teacher, "Create ladder", Name="Milestone 2")
    teacher.sees("h1", "Milestone 2")
    expect(panel(teacher, "Assistants")).to_contain_text("Rookie")
    drop(teacher, CLASS_LIST, {"pairs.csv": PAIRS})
    teacher.button("Make teams from “Group”").click()
    teacher.sees("dialog tbody", "Pucks")
    answer(teacher, "Update the class")
    teacher.button("Move: Cy Fox").click()
    answer(teacher, "Move", Team="Sticks")
    expect(member(teacher, "Pucks").locator(".students li")).to_have_count(2)
    teacher.audit()

    student.open("#/ladders")
    student.page.get_by_role("link", name="Milestone 2").click()
    student.sees("main", "Your team is Pucks: Al Berg; Bo Chen")
    drop(student, BOT, {"bot.py": STARTER})
    expect(student.find(".ratings [data-own]")).to_contain_text("Pucks")
    expect(member(teacher, "Pucks")).to_contain_text("Handed in by Al Berg")
    teacher.button("Close now").click()
    answer(teacher, "Close now")
    teacher.button("For your course platform").click()
    teacher.page.get_by_label("Result").select_option("rank")
    _, sheet = download(teacher, teacher.button("Download"))
    rows = [tuple(row.values()) for row in rows_of(sheet.decode("utf-8-sig"))]
    assert rows == [("s1", "Al Berg", "1"), ("s2", "Bo Chen", "1"), ("s3", "Cy Fox", "")]
