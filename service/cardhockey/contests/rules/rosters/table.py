"""From a file's text to its headings and rows."""

import csv
import io
import re
from collections.abc import Collection
from typing import NamedTuple

from cardhockey.contests.rules.rosters.headings import Kind, key_of, meaning_of
from cardhockey.contests.rules.rosters.values import clean, is_id
from cardhockey.engine.documents import Unreadable

MAX_LINES = 5_000
MAX_COLUMNS = 256  # any beyond are ignored

_DELIMITERS = ",;\t|"
_UNSEEN = re.compile("[\\x7f-\\x9f\\u200b\\u202a-\\u202e\\u2066-\\u2069]")
HEADER_WITHIN = 20  # rows: titles and notes may come first


class Row(NamedTuple):
    line: int
    cells: list[str]  # less the empty ones at the end
    width: int  # with them

    def cell(self, at: int) -> str:
        return clean(self.cells[at]) if at < len(self.cells) else ""

    @property
    def is_comment(self) -> bool:
        return len(self.cells) == 1 and bool(re.match(r"#($|[ #])", self.cells[0]))


class Sheet(NamedTuple):
    above: list[Row]
    header: Row | None
    rows: list[Row]


def read_table(text: str, named: Collection[str]) -> Sheet:
    """Split at the delimiter that reveals most headings. The organiser `named` some of them."""
    text = _UNSEEN.sub("", text)
    if declared := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE):
        text = "\n" + text[declared.end() :]
    keys = set(map(key_of, named))
    readings = [
        (_weight(row, keys), -row.line, row.width, delimiter)
        for delimiter in (declared[1] if declared else _DELIMITERS)
        for row in _split(text, delimiter, HEADER_WITHIN)
        if not row.is_comment
    ]
    if not readings or not text.strip(_DELIMITERS + ' "\n'):
        raise Unreadable("The roster is empty.")
    weight, line, width, delimiter = max(readings, key=lambda each: each[:3])
    rows = _split(text, delimiter)
    at = next((at for at, row in enumerate(rows) if row.line == -line), None)
    if at is None:
        raise Unreadable("The roster is empty.")
    header, body = rows[at], rows[at + 1 :]
    if not (_is_header(header, body, keys) if weight else _is_unknown_header(header, body)):
        return Sheet([], None, rows)
    if width == 1:  # in a list of one column, "Doe, Jo" need not be in quotes
        body = [Row(line, [f"{delimiter} ".join(cells)], 1) for line, cells, _ in body]
    return Sheet(rows[:at], header, body)


def _weight(row: Row, named: set[str]) -> int:
    """How much a row looks like the headings."""
    meanings = filter(None, map(meaning_of, row.cells))
    known = sum(2 if meaning.exact else 1 for meaning in meanings)
    return known + MAX_COLUMNS * 2 * len(named and named & set(map(key_of, row.cells)))


def _is_header(row: Row, body: list[Row], named: set[str]) -> bool:
    """In a bare list, Sid is a student and "Bot With No Name" is a bot."""
    if any(map(is_id, row.cells)) and _weight(row, named) <= 2:
        return False
    meaning = meaning_of(row.cells[0])
    if len(row.cells) > 1 or meaning is None or key_of(row.cells[0]) in named:
        return True
    if row.cells[0] == "Sid":
        return any(is_id(each.cell(0)) for each in body)
    if meaning.kind in (Kind.ROLE, Kind.STATUS, Kind.TIME):
        return False
    return meaning.exact or meaning.kind is Kind.ID or row.line == 1


def _is_unknown_header(row: Row, body: list[Row]) -> bool:
    """Words above a column of ids are a heading, in whatever language."""
    if any(map(is_id, row.cells)):
        return False
    if len(row.cells) > 1:
        return True
    return len(body) > 1 and all(is_id(each.cell(0)) for each in body)


def _split(text: str, delimiter: str, most: int | None = None) -> list[Row]:
    """The rows that hold anything."""
    text = text.rstrip(delimiter + " \n")  # a sheet may be saved down to its last formatted row
    # A line of its own at the end shows whether the last quotation was closed.
    reader = csv.reader(io.StringIO(text + "\n\x00"), delimiter=delimiter, skipinitialspace=True)
    rows: list[Row] = []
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
            if cells:
                rows.append(Row(line, cells, len(raw)))
            line = reader.line_num + 1
    except (csv.Error, ValueError):
        raise Unreadable(f"Line {line} is not a row of a table. Save the roster as CSV.") from None
    return rows
