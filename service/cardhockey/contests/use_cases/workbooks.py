"""A class list that comes as a workbook is read as the CSV that its sheet would be saved as."""

import csv
import json
import subprocess
import sys
from io import StringIO
from pathlib import Path

from cardhockey.contests.rules.rosters.headings import meaning_of
from cardhockey.contests.rules.rosters.table import HEADER_WITHIN, MAX_COLUMNS, MAX_LINES
from cardhockey.contests.rules.typed import WORKBOOKS
from cardhockey.engine.documents import Unreadable
from cardhockey.offloading import offload

_READER = Path(__file__).with_name("workbook_reader.py")
_SECONDS = 20
_MOST_BYTES = 8 << 20  # of all its sheets, as text


def as_csv(file: bytes) -> tuple[bytes, list[str]]:
    """With a note on which sheet was read, if there was a choice. Text is left as it is."""
    if not file.startswith(WORKBOOKS):
        return file, []
    limits = map(str, (MAX_LINES + 1, MAX_COLUMNS, _MOST_BYTES))
    command = [sys.executable, "-P", str(_READER), *limits]
    try:
        done = subprocess.run(
            command, input=file, capture_output=True, timeout=_SECONDS, check=True
        )
        return offload(lambda: _chosen(json.loads(done.stdout)))
    except (subprocess.SubprocessError, ValueError):
        raise Unreadable(
            "This is no workbook that can be read. It may be damaged, too large or locked with a"
            " password. Save it as CSV."
        ) from None


def _chosen(sheets: dict[str, list[list[str]]]) -> tuple[bytes, list[str]]:
    """The first with a row of headings, or else the first with anything in it."""
    filled = [name for name, rows in sheets.items() if any(map(any, rows))]
    if not filled:
        raise Unreadable("The roster is empty.")
    name, text = max(filled, key=lambda it: _has_headings(sheets[it])), StringIO()
    csv.writer(text).writerows(sheets[name])
    notes = [f"Only the sheet {name!r} was read."] if filled[1:] else []
    return text.getvalue().encode("utf-8-sig", errors="replace"), notes


def _has_headings(rows: list[list[str]]) -> bool:
    meanings = (meaning_of(cell) for row in rows[:HEADER_WITHIN] for cell in row)
    return any(each and each.exact for each in meanings)
