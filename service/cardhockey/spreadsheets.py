"""CSV in which people's text stays text, whatever opens it."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import StringIO
from itertools import chain
from typing import Any

from cardhockey.text import CONTROL

# A spreadsheet runs a cell that starts with one of these, or with its full-width form.
_FORMULA_STARTS = tuple("=+-@\t\r\n\uff1d\uff0b\uff0d\uff20")
_PLAIN = re.compile(r"\w[\w ]*")


def header_of(columns: Iterable[str]) -> bytes:
    """The start of every file. Without the byte order mark, Excel garbles names."""
    return f"{','.join(map(_as_heading, columns))}\r\n".encode("utf-8-sig")


def _as_heading(text: str) -> str:
    """A roster's own may be anything. Canvas takes no quotation mark after the byte order mark."""
    return text if _PLAIN.fullmatch(text) else lines_of([[text]]).decode().removesuffix("\r\n")


def lines_of(rows: Sequence[Sequence[Any]]) -> bytes:
    if _any_cell_changes(rows):
        rows = [[_as_text(cell) for cell in row] for row in rows]
    buffer = StringIO()
    # Quoted, so that a spreadsheet which splits at semicolons finds no formula inside a name.
    csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return buffer.getvalue().encode()


def _any_cell_changes(rows: Sequence[Sequence[Any]]) -> bool:
    """Most cells of a long table repeat, so each value is looked at once."""
    cells = list(chain.from_iterable(rows))
    return bool in set(map(type, cells)) or any(_as_text(cell) != cell for cell in set(cells))


def _as_text(cell: Any) -> Any:
    if isinstance(cell, bool):
        return str(cell).lower()
    if not isinstance(cell, str):
        return cell
    text = CONTROL.sub("\ufffd", cell)  # any file may be printed in a terminal
    return f"'{text}" if cell.lstrip(" ").startswith(_FORMULA_STARTS) else text
