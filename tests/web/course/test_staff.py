"""What the staff of either kind of contest do on the organiser's screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.processes import wait_for
from tests.runners.uploads import STARTER, bot
from tests.tournaments.playing import rows_of
from tests.web.course.steps import (
    BOT,
    CLASS_LIST,
    FOLDER,
    answer,
    download,
    drop,
    member,
    panel,
    student_of,
    upload,
    zone,
)
from tests.web.people import PHONE

ORGANISE = {"ladder": "#/organise-ladder", "tournament": "#/organise"}
CLASS = b"Student ID,Name,Bot name\ns1,Left Winger,Slapshot\ns2,Goal Keeper,Icing\n"

either_kind = pytest.mark.parametrize("kind", ORGANISE)


def with_a_class(visit, me, kind):
    """The organiser on a new contest's screen, and its path in the API."""
    contest = me.post(f"/v1/{kind}s", name="Bots <101>")["id"]
    teacher = visit(f"{ORGANISE[kind]}/{contest}", me)
    drop(teacher, CLASS_LIST, {"class.csv": CLASS})
    answer(teacher, "Enter 2 students")
    return teacher, f"/v1/{kind}s/{contest}"


def hand_in_as(student, me, path):
    player = student_of(me, path, student)
    player.post(f"{path}/entries", submission=upload(player, bot()))


@either_kind
def test_an_assistant_hands_in_a_folder_and_replaces_a_students_own_bot(visit, me, rivals, kind):
    teacher, path = with_a_class(visit, me, kind)
    hand_in_as("s2", me, path)
    teacher.button("Add an assistant").click()
    answer(teacher, "Add", player_id=rivals.id)
    expect(panel(teacher, "Assistants")).to_contain_text("Rival")
    teacher.audit()

    assistant = visit(f"#/{kind}s", rivals)
    panel(assistant, "Yours").get_by_text("Bots <101>").click()
    assistant.follow("Organise")
    expect(member(assistant, "Icing (s2, Goal Keeper)")).to_contain_text("by the member")
    _, sheet = download(assistant, assistant.button("Download links"))
    rows = [(row["label"], row["real_name"]) for row in rows_of(sheet.decode())]
    assert sorted(rows) == [("s1", "Left Winger"), ("s2", "Goal Keeper")]
    assistant.button("Link: Icing").click()
    expect(assistant.page.get_by_role("textbox", name="Link")).to_have_value(re.compile("#/link/"))
    answer(assistant, "Close")
    for forbidden in ("Add an assistant", "Withdraw: Icing", "Invite a player"):
        expect(assistant.button(forbidden)).to_have_count(0)
    expect(zone(assistant, CLASS_LIST)).to_have_count(0)

    drop(assistant, FOLDER, {"s1.py": STARTER, "s2.py": STARTER})
    expect(assistant.find("dialog td")).to_have_text(["s1.py", "Keeps their own"])
    assistant.audit()
    assistant.button("Replace their own bots too").click()
    expect(assistant.find("dialog td")).to_have_text(["s1.py", "s2.py"])
    answer(assistant, "Hand in 2 bots")
    for name in ("Slapshot", "Icing"):
        expect(member(assistant, name)).to_contain_text("Handed in by the staff")
        expect(member(assistant, name)).to_contain_text("Accepted")

    teacher.button("Remove: Rival").click()
    expect(panel(teacher, "Assistants")).not_to_contain_text("Rival")
    assistant.page.reload()
    assistant.sees("main", "organiser and assistants can open this page")


@either_kind
def test_members_are_renamed_hidden_and_erased(visit, me, kind):
    teacher, path = with_a_class(visit, me, kind)
    teacher.button("Rename: Slapshot").click()
    answer(teacher, "Save", Public_name="<b>Wrist</b>")
    expect(member(teacher, "(s1, Left Winger)")).to_contain_text("<b>Wrist</b>")

    teacher.button("Hide all names").click()
    answer(teacher, "Hide all names")
    for known in ("(s1, Left Winger)", "(s2, Goal Keeper)"):
        expect(member(teacher, known)).to_contain_text(re.compile(r"^Entrant [12] \("))

    member(teacher, "s1").get_by_role("button", name="Erase").click()
    teacher.sees("dialog", "Left Winger")
    answer(teacher, "Erase")
    expect(teacher.find("main")).not_to_contain_text("Left Winger")
    assert [each["label"] for each in me.post(f"{path}/links")["items"]] == ["s2"]


def test_a_final_cannot_be_left_called_off_or_deleted(visit, organiser, rivals):
    teacher, path = with_a_class(visit, organiser, "ladder")
    for student in ("s1", "s2"):
        hand_in_as(student, organiser, path)
    late = visit(f"#/ladder/{path.rpartition('/')[2]}", student_of(organiser, path, "s1"))
    late.sees("main", "This one plays for you")

    def close_first(route):
        organiser.post(f"{path}/close")
        route.continue_()

    late.page.route(
        "**/entries", lambda it: close_first(it) if it.request.post_data else it.continue_()
    )
    drop(late, BOT, {"bot.py": STARTER})
    expect(zone(late, BOT)).to_be_hidden()
    expect(late.page.get_by_role("alert")).to_contain_text("Your upload was not entered.")
    late.forgive("409")
    final = wait_for(lambda: organiser.get(path)["final"], "the final")

    teacher.open(f"#/tournament/{final}")
    expect(teacher.link("Its ladder")).to_be_visible()
    teacher.follow("Organise")
    teacher.sees("main", "6 of 6 matches played")
    expect(member(teacher, "Slapshot (s1, Left Winger)")).to_be_visible()
    offered = teacher.find("main").get_by_role("button")
    files = ["Standings", "Results", "Every card", "Replays", "Source", "Source"]
    expect(offered).to_have_text(["Share", *files])

    organiser.post(f"{path}/assistants", assistants=[f"player:{rivals.id}"])
    assistant = visit(f"#/tournament/{final}", rivals, size=PHONE)
    standings = panel(assistant, "Standings")
    name = standings.get_by_text("Slapshot (s1, Left Winger)")
    name.scroll_into_view_if_needed()
    assert name.evaluate("(name) => name.scrollWidth - name.clientWidth") == 0
    expect(standings.get_by_role("columnheader", name="Goals")).to_be_in_viewport(ratio=0.99)
    assistant.follow("Organise")
    assert download(assistant, assistant.button("Source: Icing"))[1] == bot()


def test_a_ladder_says_why_its_bots_are_held_up(visit, me):
    ladder = me.post("/v1/ladders")["id"]
    teacher = visit(player=me)

    def hold_up(route):
        reply = teacher.service.http.get(f"/v1/ladders/{ladder}").json()
        route.fulfill(json=reply | {"held_up": "Uploads are <i>off</i>."})

    teacher.page.route(f"**/v1/ladders/{ladder}", hold_up)
    for screen in ("ladder", "organise-ladder"):
        teacher.open(f"#/{screen}/{ladder}")
        teacher.sees("main", "Bots cannot play just now. Uploads are <i>off</i>.")
