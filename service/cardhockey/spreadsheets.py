"""CSV in which people's text stays text, whatever opens it."""

import csv
from collections.abc import Iterable, Sequence
from io import StringIO
from itertools import chain
from typing import Any

# A spreadsheet runs a cell that starts with one of these, or with its full-width form.
_FORMULA_STARTS = tuple("=+-@\t\r\n\uff1d\uff0b\uff0d\uff20")


def header_of(columns: Iterable[str]) -> bytes:
    return f"{','.join(columns)}\r\n".encode()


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
    return bool in set(map(type, cells)) or any(map(_is_formula, set(cells)))


def _is_formula(cell: Any) -> bool:
    return isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS)


def _as_text(cell: Any) -> Any:
    if isinstance(cell, bool):
        return str(cell).lower()
    return f"'{cell}" if _is_formula(cell) else cell
