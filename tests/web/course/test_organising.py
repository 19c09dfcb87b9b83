import re

from playwright.sync_api import expect

from tests.runners.uploads import STARTER, bot
from tests.tournaments.playing import rows_of
from tests.web.course.steps import (
    BOT,
    CLASS_LIST,
    FOLDER,
    answer,
    choose,
    download,
    drop,
    member,
    panel,
    student_of,
)

CLASS = "Nummer;Elev\r\ns1001;Åse\r\ns1002;Bo\r\ns1003;Cy\r\ns1004;Di\r\n".encode("cp1252")


def test_a_class_tournament_from_its_roster_and_folder_to_its_standings(visit, organiser, tmp_path):
    teacher = visit("#/organise", organiser)
    teacher.choose("Who else takes part", "Uploaded bots")
    for name in ("Expert", "Counter", "Random"):
        teacher.page.get_by_label(name).uncheck()
    teacher.page.get_by_label("Matches a pairing").fill("2")
    teacher.button("Create tournament").click()

    (tmp_path / "class.csv").write_bytes(CLASS)
    choose(teacher, CLASS_LIST, tmp_path / "class.csv")
    teacher.find("dialog details").evaluate("(options) => (options.open = true)")
    for label, heading in {"Column of labels": "Nummer", "Column of public names": "Elev"}.items():
        teacher.page.get_by_label(label).fill(heading)
        teacher.page.keyboard.press("Tab")
    teacher.sees("dialog", "come from “Elev”")
    answer(teacher, "Enter 4 students")
    teacher.forgive("422")  # the headings mean nothing until they are named

    drop(teacher, FOLDER, {"s1001.py": STARTER, "s1003.py": b"import numpy", "who.py": STARTER})
    expect(teacher.find("dialog td")).to_have_text(["s1001.py", "No file", "s1003.py", "No file"])
    teacher.sees("dialog .notes", "who.py")
    answer(teacher, "Hand in 2 bots")
    expect(member(teacher, "Åse (s1001)")).to_contain_text("Accepted")
    expect(member(teacher, "Cy")).to_contain_text(re.compile("Rejected.*would be left out"))
    teacher.audit()

    teacher.button("Link: Bo").click()
    link = teacher.page.get_by_role("textbox", name="Link").input_value()
    teacher.page.keyboard.press("Escape")
    student = visit(link[link.index("#") :])
    student.button("Sign in").click()
    drop(student, BOT, {"mine.py": bot()})
    expect(panel(student, "Your bot")).to_contain_text("This one plays for you")
    student.audit()

    teacher.button("Withdraw: Di").click()
    answer(teacher, "Withdraw")
    expect(member(teacher, "Di (")).to_have_count(0)
    teacher.button("Start").click()
    student.sees("main", "6 of 6 matches played")
    expect(student.find(".data .placed:has-text('Cy')")).to_contain_text("Left out")
    student.sees(".notes", "had no accepted bot at the start")
    teacher.sees("main", "6 of 6 matches played")
    name, sheet = download(teacher, teacher.button("Standings"))
    labels = [row["label"] for row in rows_of(sheet.decode())]
    assert (name, sorted(labels[:3]), labels[3:]) == (
        "standings.csv",
        ["", "s1001", "s1002"],
        ["s1003"],
    )


def test_a_student_who_has_left_a_ladder_is_invited_back(visit, me):
    ladder = me.post("/v1/ladders")["id"]
    teacher = visit(f"#/organise-ladder/{ladder}", me)
    drop(teacher, CLASS_LIST, {"class.csv": b"label,bot name\ns1,Hasty\n"})
    answer(teacher, "Enter 1 student")
    student = visit(f"#/ladder/{ladder}", student_of(me, f"/v1/ladders/{ladder}", "s1"))
    expect(panel(student, "Standings")).to_contain_text("Play begins with the first accepted bot")
    student.button("Withdraw").press("Enter")
    student.sees("dialog", "Only the organiser can let you back in.")
    answer(student, "Withdraw")
    expect(student.find(".dropzone")).to_be_hidden()

    teacher.page.reload()
    teacher.button("Invite back: Hasty").press("Enter")
    expect(member(teacher, "Hasty (s1)")).to_contain_text("No bot yet")
    student.page.reload()
    expect(student.find(".dropzone")).to_be_visible()
    assert me.get(f"/v1/ladders/{ladder}/entries")["items"][0]["label"] == "s1"


def test_a_timed_start_in_local_time_and_who_is_connected(visit, organiser, rivals):
    you = visit("#/organise", organiser, timezone_id="Europe/Oslo", locale="en-GB")
    you.choose("Who else takes part", "Programs")
    you.page.get_by_label("Open registration").uncheck()
    you.button("Create tournament").click()
    you.button("Set a start time").click()
    path = f"/v1/tournaments/{you.shown_id}"
    start = you.page.get_by_label("Start (Europe/Oslo time)")
    for time, why in {
        "2036-03-30T02:30": "clocks go forward",
        "2001-01-01T12:00": "has passed",
    }.items():
        start.fill(time)
        start.press("Enter")
        you.sees("dialog [role=alert]", why)
    you.forgive("422")
    answer(you, "Save", Oslo_time="2036-03-30T03:30")
    you.sees(".deadline", re.compile("30 Mar 2036.*3:30"))
    assert organiser.get(path)["starts_at"][:16] == "2036-03-30T01:30"

    you.button("Invite a player").click()
    answer(you, "Invite", player_id=rivals.id)
    expect(member(you, "Rival")).to_contain_text("invited")
    rivals.post(f"{path}/join")
    drop(you, CLASS_LIST, {"class.csv": b"label,bot name\ns1,Away\n"})
    answer(you, "Enter 1 student")
    expect(member(you, "Rival").locator(".tag")).to_have_text("Connected")
    expect(member(you, "Away").locator(".tag")).to_have_text("Not connected")


def test_a_stopping_rule_ends_a_head_to_head_early(visit, organiser):
    you = visit("#/organise", organiser)
    you.choose("Format", "Head to head")
    you.page.get_by_label("Stop early").check()
    you.page.get_by_label("A real lead (Elo)").fill("200")
    you.page.get_by_label("Matches a pairing").fill("400")
    you.button("Create tournament").click()
    you.sees("[role=alert]", "two entrants")
    you.audit()
    for name in ("Expert", "Greedy"):
        you.page.get_by_label(name).uncheck()
    you.button("Create tournament").click()
    you.sees("main", "It stopped once the result was clear: Counter is stronger than Random.")
    assert organiser.get(f"/v1/tournaments/{you.shown_id}")["played"] < 400
