"""Lists as spreadsheets save them, lists that are sent again, and what the grades give back."""

from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.rig import User
from tests.tournaments.playing import rows_of

ROSTERS = Path(__file__).parent / "rosters"
EXPORTS = Path(__file__).parent / "exports"
either = pytest.mark.parametrize("word", ["ladder", "tournament"])


def create(user, word="ladder", **terms):
    return f"/v1/{word}s/{user.post(f'/v1/{word}s', terms, expect=201)['id']}"


def send(user, contest, file, query="", expect=201):
    is_named = isinstance(file, str) and file.endswith((".csv", ".xlsx", ".ods"))
    body = (ROSTERS / file).read_bytes() if is_named else file
    return user.post(f"{contest}/roster?{query}", body, expect=expect)


def column(rows, name):
    return [row[name] for row in rows]


def changed_workbook(old, new):
    with ZipFile(ROSTERS / "roster.xlsx") as book, ZipFile(made := BytesIO(), "w") as copy:
        for name in book.namelist():
            copy.writestr(name, book.read(name).replace(old, new))
    return made.getvalue()


@pytest.mark.parametrize("file", ["roster.xlsx", "roster.ods"])
def test_a_workbook_is_read_as_its_csv_would_be(me, file):
    ladder = create(me)
    items = send(me, ladder, file)["items"]
    assert column(items, "label") == ["1001", "1002", "1003", "1004"]
    assert items[0]["real_name"] == "Left Winger"
    again = send(me, ladder, "Student ID,Name\n1001,Left Winger")["items"]
    assert again[0]["id"] == items[0]["id"]


def test_a_workbook_that_asks_for_gigabytes_or_is_damaged_is_refused(me):
    corner = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    for file in changed_workbook(b"</sheetData>", corner), b"PK\x03\x04...":
        assert "Save it as CSV" in send(me, create(me), file, expect=400)["detail"]


def test_a_cell_that_spans_rows_counts_in_each(me):
    merged = b'</sheetData><mergeCells><mergeCell ref="D2:D4"/></mergeCells>'
    entered = send(me, create(me), changed_workbook(b"</sheetData>", merged), "team=Section")
    assert column(entered["items"], "team") == ["Monday", "Monday", "Monday", "Friday"]


@either
def test_a_student_is_known_without_their_leading_zeros(me, word):
    contest = create(me, word)
    first, second = (send(me, contest, f"zeros-{n}.csv")["items"] for n in (1, 2))
    assert column(second, "id")[:2] == column(first, "id")
    entries = me.get(f"{contest}/entries")["items"]
    assert column(entries, "label") == ["0012345", "0067890", "55555"]


@pytest.mark.parametrize(
    ("first", "then", "labels"),
    [
        ("1001,Ann Lee", "1001.0,Ann Lee", ["1001"]),
        ("1001.0,Ann Lee", '"1,001","Lee, Ann"', ["1001"]),
        ("12,Ann Lee", "0012,", ["12"]),
        ("012,Ann Lee\n0012,Bo Ray", "12,Bo Ray", ["012", "0012"]),
        ("007,Ann Lee", "007,Ann Lee\n7,Bo Ray", ["007", "7"]),
    ],
)
def test_an_id_that_a_spreadsheet_changed(me, first, then, labels):
    ladder = create(me)
    for rows in first, then:
        send(me, ladder, f"ID,Name\n{rows}")
    assert column(rows_of(me.get(f"{ladder}/grades.csv")), "label") == labels


@pytest.mark.parametrize(
    ("first", "then", "named"),
    [
        ("007,Ann Lee", "7,Bo Ray", ["'007'", "'7'"]),
        ("012,\n0012,", "12,", ["'012'", "'0012'"]),
        ("007,", "7,\n07,", ["'7'", "'07'"]),
        ("1,Cy", "007,Ann Lee\n7,Ann Lee", ["'007'", "'7'"]),
        ("1,Cy", "1.23457E+11,Ann Lee", ["rounded"]),
    ],
)
def test_an_id_in_doubt_enters_nobody(me, first, then, named):
    ladder = create(me)
    before = len(send(me, ladder, f"ID,Name\n{first}")["items"])
    refusal = send(me, ladder, f"ID,Name\n99,Late Comer\n{then}", expect=422)
    assert all(each in refusal["detail"] for each in named)
    assert me.get(ladder)["member_count"] == before


def test_the_grades_begin_as_canvas_needs(me):
    send(me, ladder := create(me), "canvas.csv")
    me.post(f"{ladder}/join")
    whole = me.send("GET", f"{ladder}/grades.csv", buffered=True).data.decode()
    assert whole.startswith("\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,label,name,")
    assert me.get(f"{ladder}/grades.csv?columns=score_vs_counter").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,score_vs_counter",
        '"Müller, Zoë","501","9001","zmueller","A",""',
        '"Goalie, Home","502","9002","hgoalie","A",""',
    ]
    assert "score_vs_counter" in me.get(f"{ladder}/grades.csv?columns=x", expect=422)["detail"]


def test_other_platforms_columns_come_last_and_keep_their_zeros(me):
    send(me, ladder := create(me), (EXPORTS / "moodle_participants.csv").read_bytes())
    header = me.get(f"{ladder}/grades.csv").splitlines()[0]
    assert header.startswith("label,")
    assert header.endswith(",real_name,First name,Last name,ID number,Email address")
    ladder = create(me)
    for number in "0042", "42":
        send(me, ladder, f'name,Email,"=ID, number"\nAnn,a@x.edu,{number}', "label=Email")
    [row] = rows_of(me.get(f"{ladder}/grades.csv"))
    assert (row["name"], row["'=ID, number"]) == ("Entrant 1", "0042")


@either
def test_one_whom_the_staff_removed_needs_an_invitation_to_come_back(rig, me, word):
    contest, guest = create(me, word, registration="open"), rig.register()
    items = send(me, contest, "id\ns1001\ns1002")["items"]
    removed, left = (User(rig, each["token"], each["id"]) for each in items)
    guest.post(f"{contest}/join")
    left.post(f"{contest}/withdraw")
    for each in removed, guest:
        me.post(f"{contest}/withdraw", {"entrant": f"player:{each.id}"})
        each.post(f"{contest}/join", expect="not_invited")

    def accounts():
        preview = send(me, contest, "id\ns1001\ns1002\ns1003", "preview=true", 200)
        return column(preview["items"], "account")

    assert accounts() == ["withdrawn", "returning", "new"]
    assert removed.id in send(me, contest, "id\ns1001\ns1002\ns1003")["notes"][0]
    assert accounts() == ["withdrawn", "entered", "entered"]
    me.post(f"{contest}/entrants", {"entrants": [f"player:{it.id}" for it in (removed, guest)]})
    guest.post(f"{contest}/join")
    assert accounts() == ["entered"] * 3
