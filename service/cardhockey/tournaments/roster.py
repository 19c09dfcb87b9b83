"""A class list, as a spreadsheet saves it: one bot account for each row."""

import csv
import io
import re
import unicodedata
from typing import NamedTuple

from cardhockey.engine.documents import Unreadable
from cardhockey.engine.refusals import Invalid
from cardhockey.tournaments.text import read_text

MAX_LABEL_LENGTH = 200
MAX_LINES = 5_000
MAX_COLUMNS = 256  # any beyond are ignored

_DELIMITERS = ",;\t|"
_UNSEEN = re.compile("[\\x7f-\\x9f\\u200b\\u202a-\\u202e\\u2066-\\u2069]")
_PRIVATE = re.compile(r"@|\d{4}")  # an e-mail address, or a student's number
_HEADER_WITHIN = 20  # rows: titles and notes may come first
_FIRST, _LAST = ("firstname", "givenname", "forename"), ("lastname", "surname", "familyname")
_PERSON = ("name", "fullname", "student", "studentname")
# The headings that are known, best first, with spaces and punctuation left out.
_NAMES = ("botname", "bot", "teamname", "team", *_PERSON)
_LABELS = (
    "label",
    "studentid",
    "studentnumber",
    "id",
    "email",
    "emailaddress",
    "username",
    "login",
)
_KNOWN = frozenset(_NAMES + _LABELS + _FIRST + _LAST)


class Member(NamedTuple):
    label: str  # the organiser's own name for the entrant
    name: str | None  # the account's public name


class _Row(NamedTuple):
    line: int
    cells: list[str]  # less the empty ones at the end
    width: int  # with them

    def text(self, columns: tuple[int, ...]) -> str:
        return " ".join(_clean(cell) for at in columns for cell in self.cells[at : at + 1] if cell)


def read_roster(
    data: bytes,
    most: int,
    *,
    label: str | None = None,
    name: str | None = None,
    encoding: str | None = None,
) -> list[Member]:
    """`label` and `name` are headings. Without them, the columns are found by their usual ones."""
    chosen = {_key(heading) for heading in (label, name) if heading}
    header, rows = _table(_UNSEEN.sub("", read_text(data, encoding)), chosen or _KNOWN)
    names = _chosen(header, "name", name) or _usual(header, _NAMES) or _full_name(header)
    person = _usual(header, _PERSON) or _full_name(header)
    labels = _chosen(header, "label", label) or _usual(header, _LABELS) or person or names
    if not labels:
        raise Invalid("label", f"no column is headed label or name. {_choose_among(header)}")
    # Lists that were pasted together have their headings more than once.
    headings = _key(header.text(labels + names))
    rows = [row for row in rows if _key(row.text(labels + names)) != headings]
    if len(rows) > most:
        raise Invalid("roster", f"it has {len(rows):,} rows, and a tournament takes {most} at most")
    if not rows:
        raise Invalid("roster", "there is no row beneath the headings")

    lines: dict[str, int] = {}
    for row in rows:
        _check(row, header, labels, lines)
    return [_member(row.text(labels), row.text(names)) for row in rows]


def _member(label: str, name: str) -> Member:
    private = name == label and _PRIVATE.search(label)
    return Member(label, name if name and not private else None)


def _table(text: str, known: frozenset[str] | set[str]) -> tuple[_Row, list[_Row]]:
    """The row of headings and the rows beneath it, split at the delimiter that reveals most."""
    if declared := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE):
        text = "\n" + text[declared.end() :]
    if not text.strip(_DELIMITERS + ' "\n'):
        raise Unreadable("The roster is empty.")
    readings = []
    for delimiter in declared[1] if declared else _DELIMITERS:
        top = _split(text, delimiter, _HEADER_WITHIN)
        for at, row in enumerate(top):
            headings = len(known & set(map(_key, row.cells)))
            readings.append((headings, -at, row.width, delimiter))
    headings, at, width, delimiter = max(
        readings, key=lambda each: each[:3], default=(0, 0, 1, ",")
    )
    rows = _split(text, delimiter)
    if not rows:
        raise Unreadable("The roster is empty.")
    if not headings and known is _KNOWN and all(len(row.cells) == 1 for row in rows):
        return _Row(0, ["name"], 1), rows  # a plain list of names
    header, body = rows[-at], rows[1 - at :]
    if width == 1:  # in a list of one column, "Doe, Jo" need not be in quotes
        body = [_Row(line, [f"{delimiter} ".join(cells)], 1) for line, cells, _ in body]
    return header, body


def _split(text: str, delimiter: str, most: int | None = None) -> list[_Row]:
    """The rows that hold anything."""
    text = text.rstrip(delimiter + " \n")  # a sheet may be saved down to its last formatted row
    # A line of its own at the end shows whether the last quotation was closed.
    reader = csv.reader(io.StringIO(text + "\n\x00"), delimiter=delimiter, skipinitialspace=True)
    rows: list[_Row] = []
    line = 1
    try:
        for raw in reader:
            if raw == ["\x00"] or len(rows) == most:
                break
            if raw and raw[-1].endswith("\x00") and most is None:
                raise Unreadable(f"A quotation mark on line {line} is never closed.")
            if line > MAX_LINES:
                raise Unreadable(f"The roster is longer than {MAX_LINES:,} lines.")
            cells = list(map(str.strip, raw[:MAX_COLUMNS]))
            while cells and not cells[-1]:
                cells.pop()
            if cells and not re.match(r"#($|[ #])", cells[0] if len(cells) == 1 else ""):
                rows.append(_Row(line, cells, len(raw)))
            line = reader.line_num + 1
    except (csv.Error, ValueError):
        raise Unreadable(f"Line {line} is not a row of a table. Save the roster as CSV.") from None
    return rows


def _clean(cell: str) -> str:
    # It is cut first, because composing a run of accents takes time quadratic in its length.
    cell = unicodedata.normalize("NFC", " ".join(cell.split())[: 2 * MAX_LABEL_LENGTH])
    # Spreadsheets are told to keep the zeros of 007 by ="007".
    return formula[1] if (formula := re.fullmatch(r'="([^"]*)"', cell)) else cell


def _key(heading: str) -> str:
    return "".join(filter(str.isalnum, _clean(heading[:100]).casefold()))


def _usual(header: _Row, headings: tuple[str, ...]) -> tuple[int, ...]:
    keys = list(map(_key, header.cells))
    for heading in headings:
        if (times := keys.count(heading)) > 1:
            found = header.cells[keys.index(heading)]
            raise Invalid("roster", f"{times} columns are headed {found!r}. Rename all but one")
        if times:
            return (keys.index(heading),)
    return ()


def _full_name(header: _Row) -> tuple[int, ...]:
    return _usual(header, _FIRST) + _usual(header, _LAST)


def _chosen(header: _Row, role: str, heading: str | None) -> tuple[int, ...]:
    columns = _usual(header, (_key(heading),)) if heading else ()
    if heading and not columns:
        raise Invalid(role, f"no column is headed {heading[:40]!r}. {_choose_among(header)}")
    return columns


def _choose_among(header: _Row) -> str:
    found = ", ".join(repr(cell[:40]) for cell in header.cells[:12])
    return f"Line {header.line} has {found}. Add a row of headings, or say which is the label"


def _check(row: _Row, header: _Row, columns: tuple[int, ...], lines: dict[str, int]) -> None:
    label, heading = row.text(columns), header.text(columns)
    if len(row.cells) > header.width and header.cells[0]:
        fault = f"has {len(row.cells)} cells under {header.width} headings. Quote its commas"
    elif not label:
        fault = f"has nothing under {heading!r}. Fill it in, or remove the row"
    elif len(label) > MAX_LABEL_LENGTH:
        fault = f"has more than {MAX_LABEL_LENGTH} characters under {heading!r}"
    elif (first := lines.setdefault(label.casefold(), row.line)) != row.line:
        fault = f"repeats {label!r} from line {first}. Labels must differ: add a label column"
    else:
        return
    raise Invalid("roster", f"line {row.line} {fault}")
