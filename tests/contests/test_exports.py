"""Files in the shape of platforms' exports. All names and ids are made up."""

from pathlib import Path

import pytest

from cardhockey.contests.rules.rosters.reading import read_roster
from cardhockey.engine import Refusal

EXPORTS = Path(__file__).parent / "exports"
EMAILS = ["aquill@example.edu", "tmarr@example.edu"]
NUMBERS = ["900001", "900002"]
LOGINS = ["aquill", "tmarr"]
PEOPLE = ["Ana Quillfeather", "Tev Marrowby"]
SORTED = ["Quillfeather, Ana", "Marrowby, Tev"]
BOTS = ["Slapshot", "Hat Trick"]

# The column of labels, the labels, the bots' or students' names, and the lines that are skipped.
RIGHT = {
    "blackboard_no_student_ids": ("Username", LOGINS, PEOPLE, []),
    "blackboard_unavailable": ("Student ID", NUMBERS, PEOPLE, [4, 5]),
    "brightspace": ("Username", LOGINS, PEOPLE, [4]),
    "canvas_gradebook": ("ID", ["4101", "4102"], SORTED, [2, 5]),
    "canvas_groups": ("canvas_user_id", ["4101", "4102", "4103"], [*SORTED, SORTED[1]], []),
    "canvas_manual_posting": ("ID", ["4101", "4102"], SORTED, [2, 3, 6]),
    "ed": ("Email", EMAILS, PEOPLE, [4]),
    "github_classroom": (
        "identifier",
        ["s900001", "s900002", "s900003"],
        [PEOPLE[0], "", ""],
        [],
    ),
    "google_classroom": ("Email Address", EMAILS, PEOPLE, [2, 3]),
    "google_forms_question_heading": ("Email Address", EMAILS, BOTS, []),
    "google_forms_repeats": ("Your university email", EMAILS, ["Slapshot II", "Hat Trick"], [3]),
    "gradescope_roster": ("Email", EMAILS, PEOPLE, [4, 5]),
    "microsoft_forms": ("Email", EMAILS, ["Slapshot II", "Hat Trick"], [2]),
    "microsoft_forms_anonymous": ("Student number", NUMBERS, BOTS, []),
    "moodle_french": ("Numéro d\u2019identification", NUMBERS, PEOPLE, []),
    "moodle_grades_german": ("ID-Nummer", NUMBERS, PEOPLE, [4]),
    "moodle_participants": ("Email address", EMAILS, PEOPLE, []),
    "moodle_spanish": ("Dirección de correo", EMAILS, PEOPLE, []),
    "name_is_email": ("Student ID", NUMBERS, [PEOPLE[0], ""], []),
    "one_column_netid": ("NetID", ["aq123", "tm456"], ["", ""], []),
    "piazza": ("email", EMAILS, [PEOPLE[0], ""], [2]),
    "prairielearn": ("UIN", NUMBERS, PEOPLE, [4]),
    "qualtrics": ("Your e-mail address", EMAILS, BOTS, [1, 3, 4]),
    "registrar_dropped": ("Campus ID", NUMBERS, SORTED, [1, 4, 6, 7]),
    "registrar_german": ("Matrikelnummer", NUMBERS, PEOPLE, [1]),
    "sakai": ("Email Address", EMAILS, SORTED, [4]),
    "schoology": ("Unique User ID", ["1_900001", "1_900002"], PEOPLE, []),
    "teams_attendance": ("Email", EMAILS, PEOPLE, [1, 2, 3, 5, 7, 11, 12, 13]),
}


def read(text, **options):
    return read_roster(text.encode(), 256, **options)


def names_in(roster):
    return [member[:3] for member in roster.members]


@pytest.mark.parametrize("path", sorted(EXPORTS.iterdir()), ids=lambda path: path.stem)
def test_an_export_gives_its_students_and_accounts_for_every_other_row(path):
    roster = read_roster(path.read_bytes(), 256)
    labels, names, real_names, *_ = map(list, zip(*roster.members, strict=True))
    if not {*BOTS} & {*RIGHT[path.stem][2]}:
        assert set(names) == {None}
        names = real_names
    skipped = [row.line for row in roster.skipped]
    assert (roster.label_column, labels, names, skipped) == RIGHT[path.stem]


@pytest.mark.parametrize(
    ("text", "members"),
    [
        ("aq123\ntm456", [("aq123", None), ("tm456", None)]),
        ("900001\n900002", [("900001", None), ("900002", None)]),
        ("Kennung\naq123\ntm456", [("aq123", None), ("tm456", None)]),
        ("a@x.edu\nb@x.edu\nA@x.edu", [("a@x.edu", None), ("b@x.edu", None)]),
        ("Ann Lee <a@x.edu>", [("Ann Lee <a@x.edu>", "Ann Lee")]),
        ("Ann,a@x.edu\nSid,b@x.edu", [("a@x.edu", None), ("b@x.edu", None)]),
        ("Nimi;Posti\nAnn;a@x.edu", [("a@x.edu", None)]),
        (
            "Ann\nSid\nBot With No Name",
            [(name, name) for name in ("Ann", "Sid", "Bot With No Name")],
        ),
        ("Sid\nAverage", [("Sid", "Sid"), ("Average", "Average")]),
        ('"Lee, Ann"\n"Ray, Bo"', [("Lee, Ann", "Lee, Ann"), ("Ray, Bo", "Ray, Bo")]),
        ("name\nbot1\nteam12", [("bot1", "bot1"), ("team12", "team12")]),
        ("id,name\n7,Test Student", [("7", "Test Student")]),
        ("id,name,role\n7,Ann,TA\n8,Bo,Teacher", [("7", "Ann"), ("8", "Bo")]),
        ('id,role\n7,goalie\n8,"Student, TA"\n9,TA', [("7", None), ("8", None)]),
        ("id,name\n1,Ann\n2,Bo\n3,Cy", [("1", "Ann"), ("2", "Bo"), ("3", "Cy")]),
        ("ID,Name,Submitted\n1,Ann,yes", [("1", "Ann")]),
        ("ID,Name,Timestamp\n4101,Ann,1/1/26 9:00", [("4101", "Ann")]),
        ("Completion time,Email,ID\n1/1/26 9:00,a@x.edu,1.0", [("a@x.edu", None)]),
        ("Name,SID,Email\nAnn,7,a@x.edu\nTotal,7,", [("a@x.edu", "Ann")]),
        ("Section ID,Parent email,Name\n7,p@x.org,Ann", [("Ann", "Ann")]),
    ],
)
def test_a_list_that_was_made_by_hand(text, members):
    assert names_in(read(text)) == [(label, None, own or "") for label, own in members]


@pytest.mark.parametrize(
    ("heading", "cell", "shown"),
    [
        ("Name", "Ann Lee <a@x.edu>", "Ann Lee"),
        ("Name", "Ann Lee (900001)", "Ann Lee"),
        ("Name", "Ann Lee - alee", "Ann Lee"),
        ("Name", "alee", None),
        ("Name", "S900777", None),
        ("Name", "Alee", "Alee"),
        ("Bot name", "b@x.edu", None),
        ("Bot name", "900001", None),
        ("Bot name", "bot_900001", None),
        ("Bot name", "HAL9000", "HAL9000"),
        ("Bot name", "B@tman", "B@tman"),
    ],
)
def test_no_id_or_address_is_in_a_public_name(heading, cell, shown):
    roster = read(f"Student ID,Username,{heading}\n900001,alee,{cell}", name=heading)
    assert [member[:2] for member in roster.members] == [("900001", shown)]
    assert len(roster.notes) == (cell != shown)


@pytest.mark.parametrize("column", ["Student ID", "Username", "Contact", "2"])
def test_not_even_when_the_organiser_names_its_column(column):
    roster = read("Student ID,Username,Contact\n17,Alee,a@x.edu", name=column)
    assert (names_in(roster), roster.name_column) == ([("17", None, "")], None)
    assert "is not shown in public, on line 2" in roster.notes[0]


def test_columns_can_be_named_by_number_and_names_left_out():
    assert names_in(read("Ann,a@x.edu", name="1")) == [("a@x.edu", "Ann", "")]
    assert names_in(read("id,name,bot\n7,Ann,HAL", anonymous=True)) == [("7", None, "Ann")]


def test_the_name_beside_a_label_is_public_only_if_its_heading_or_the_organiser_says_so():
    assert names_in(read("label,name\n7,Ann")) == [("7", None, "Ann")]
    assert names_in(read("label,name,real_name\n7,HAL,Ann")) == [("7", None, "Ann")]
    assert names_in(read("label,name,real_name\n7,HAL,")) == [("7", None, "")]
    assert names_in(read("label,name,real_name\n7,HAL,Ann", name="name")) == [("7", "HAL", "Ann")]
    assert names_in(read("label,public_name\n7,HAL")) == [("7", "HAL", "")]


def test_a_column_with_a_gap_gives_way_to_a_full_one_and_the_reply_says_so():
    roster = read("Student ID,Username\n1,alee\n,bray")
    assert (roster.label_column, roster.notes) == (
        "Username",
        ["'Student ID' was not used for labels: line 3 has nothing under 'Student ID'."],
    )


def test_the_labels_stay_in_the_column_that_they_were_first_taken_from():
    later = "Student ID,Username,Name\n1,alee,Ann\n2,bray,Bo"
    assert read(later).label_column == "Student ID"
    assert read(later, known=["#ALEE", "#bray"]).label_column == "Username"
    assert read(later, known=["Ann", "Bo"]).label_column == "Name"
    assert read(later, known=["Ann", "Cy", "Di"]).label_column == "Student ID"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Timestamp,Name\n1/1/26 9:00,Ann\n1/1/26 9:05,Ann", "line 3 repeats 'Ann' from line 2"),
        ("Timestamp,SID,Name\n9:00,7,Ann\n9:05,7,Bo", "line 3 repeats '7' from line 2"),
        ("Email,Name\na@x.edu,Ann\n,Max", "line 3 has nothing under 'Email'"),
        ("id,name,status\n7,Ann,Dropped", "Line 2 was skipped because it has 'Dropped' under"),
    ],
)
def test_what_is_in_doubt_is_refused_with_its_line(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("id,Email Address\n7,a@x.edu", "a@x.edu"),
        ("id,Contact\n7,a@x.edu", "a@x.edu"),
        ("Ann Lee <a@x.edu>", "a@x.edu"),
        ("id,Parent email\n7,p@x.org", None),
        ("id,email\n7,none given", None),
    ],
)
def test_a_students_own_address_is_kept(text, address):
    assert read(text).members[0].address == address
