from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardhockey.contests.rules.rosters.reading import read_roster
from cardhockey.engine import Refusal
from cardhockey.tournaments.rules.tournament_file import read_tournament_file

ROSTER = (Path(__file__).parent / "roster.csv").read_text(encoding="utf-8")
CUP = (Path(__file__).parent / "cup.toml").read_text(encoding="utf-8")
CLASS = [("00417", "Slapshot"), ("00418", "Hat Trick"), ("00419", "Façon"), ("00420", None)]


@pytest.mark.parametrize(
    "saved",
    [
        ROSTER.encode(),
        ROSTER.replace("\n", "\r\n").encode("utf-8-sig"),
        ROSTER.replace("\n", "\r").encode(),
        ROSTER.replace(",", ";").encode("cp1252"),
        ROSTER.replace(",", "\t").encode("utf-16"),
        ROSTER.encode("utf-16-be"),
        ("sep=;\n" + ROSTER.replace(",", ";")).encode(),
        ("Card games 101, spring,,,\n,,,,\n" + ROSTER + ",,,,\n\n").encode(),
        "".join(f",{line},,\n" for line in ROSTER.splitlines()).encode(),
        ROSTER.replace("00417", '"=""00417"""').replace("Hat ", "Hat\xa0").encode(),
        ROSTER.replace("Student ID", " STUDENT_ID ").replace("ç", "c\u0327").encode(),
        f"```csv\n{ROSTER}```\n".encode(),
        ROSTER.replace("\n", "\r\r\n").encode(),
        pytest.param((ROSTER + ",,,,\n" * 65_000).encode(), id="down to the sheet's last row"),
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(saved):
    assert [member[:2] for member in read_roster(saved, 256).members] == CLASS


@pytest.mark.parametrize(
    ("text", "members"),
    [
        ("Ann\nBo\n", [("Ann", "Ann"), ("Bo", "Bo")]),
        ("Name\nDoe, Jo\n", [("Doe, Jo", "Doe, Jo")]),
        ("Surname;First name\nDoe;Jo\n", [("Jo Doe", "Jo Doe")]),
        ("Name,Team\nJo,Owls\n", [("Jo", "Owls")]),
        ("ID,Name,\n1,Jo,joined late\n2,Bo,\n", [("1", "Jo"), ("2", "Bo")]),
        ("Name,\nJo,joined late\nBo,\n", [("Jo", "Jo"), ("Bo", "Bo")]),
        ("ID,Name\n1,Jo\nid,name\n2,Bo\n", [("1", "Jo"), ("2", "Bo")]),
        ("jo@example.org\nR2D2\n", [("jo@example.org", None), ("R2D2", "R2D2")]),
        ("Student,Group\ns1001,A\n", [("s1001", None)]),
        ("Student,Bot\ns1001,HAL 9000\n", [("s1001", "HAL 9000")]),
        ("E-mail\njo@example.org\n", [("jo@example.org", None)]),
    ],
)
def test_the_label_and_the_names_are_found_by_their_headings(text, members):
    found = read_roster(text.encode(), 256).members
    assert [(each.label, each.name or each.real_name or None) for each in found] == members
    assert any(each.name for each in found) == ("Team" in text or "Bot" in text)


def test_other_headings_and_code_pages_can_be_named():
    saved = "Číslo;Jméno\n7;Jiří\n".encode("cp1250")
    roster = read_roster(saved, 256, label="číslo", name="Jméno", encoding="cp1250")
    assert [member[:3] for member in roster.members] == [("7", "Jiří", "")]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"", "empty"),
        (b",,\n,,\n", "empty"),
        (b"name\n", "no row beneath"),
        (b"name\nAnn\nBo\nann\n", "line 4 repeats 'ann' from line 2"),
        (b"id,name\n1,Ann\n,Bo\n", "line 3 has nothing under 'id'"),
        (b"name,id\nDoe, Jo,7\n", "line 2 has 3 cells under 2 headings"),
        (b'name\n"Ann\nBo\n', "line 2 is never closed"),
        (b"Ann,7\nBo,8\n", "Line 1 has 'Ann', '7'"),
        (b"name,Name\nAnn,Bo\n", "2 columns are headed 'name'"),
        pytest.param(b"Ann\n" * 257, "257 rows, and a tournament takes 256", id="many rows"),
        pytest.param(b"Ann" + b"\r" * 10**6 + b"Bo", "longer than 5,000 lines", id="many lines"),
        pytest.param(("a" + "\u0301\u0316" * 60_000).encode(), "more than 200", id="many accents"),
        (b"PK\x03\x04...", "Save it as CSV"),
        ("name\nZoë\n".encode() + b"\xff", "Save it as UTF-8"),
    ],
)
def test_a_roster_that_cannot_be_trusted_is_refused_with_the_cause(saved, cause):
    with pytest.raises(Refusal, match=cause):
        read_roster(saved, 256)


@pytest.mark.parametrize(
    "saved",
    [
        CUP.encode(),
        CUP.replace("\n", "\r\n").encode("utf-16"),
        CUP.encode("cp1252"),
        CUP.replace(" = ", "\xa0= ").encode("utf-8-sig"),
        CUP.replace("matches_per_pairing", "Matches-Per-Pairing")
        .replace('"2026"', "2026")
        .encode(),
    ],
)
def test_a_tournament_file_reads_the_same_however_it_was_saved(saved):
    assert read_tournament_file(saved) == {
        "name": "Coupe d'été",
        "format": "head_to_head",
        "ruleset": "pub",
        "entrants": ["bot:counter", "bot:greedy"],
        "matches_per_pairing": 200,
        "seed": "2026",
        "options": {"puck_lapses": True},
        "sprt": {"elo0": 0, "elo1": 50.5},
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("entrant = []", "entrant: there is no such key, but there is entrants"),
        ("xyz = 1", "xyz: there is no such key. The keys are .*uploads_only, entrants"),
        ("common_deals = true", "common_deals: there is no such key"),
        ('rounds = "five"', "rounds: expected a whole number"),
        ('format = "league"', "format: 'league' is not one of"),
        ('entrants = ["bot:greedy", 2]', "entrants.1: expected text"),
        ("[sprt]\nelo2 = 5", "sprt.elo2: there is no such key"),
        ('[sprt]\nseed = "x"', "sprt.seed: this key belongs above"),
        ("starts_at = 2026-03-01T19:30:00", "starts_at: give a date, time and offset"),
        ('name = "Cup"\nformat = swiss', "line 2"),
        ("name = " + "[" * 5000, "too deeply nested"),
    ],
)
def test_a_mistake_in_a_tournament_file_is_named(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_tournament_file(text.encode())


PIECES = [
    *',;\t"\n\r=[]{}.#\x00',
    "name",
    "id",
    "sep=",
    "sprt",
    "seed",
    "1",
    "nan",
    "é",
    "12:00:00",
]


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.binary() | st.lists(st.sampled_from(PIECES)).map(lambda each: "".join(each).encode()))
def test_any_bytes_are_read_or_refused(saved):
    with suppress(Refusal):
        assert all(member.label for member in read_roster(saved, 256).members)
    with suppress(Refusal):
        assert read_tournament_file(saved)
