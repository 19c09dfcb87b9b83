"""A program that reads a workbook on standard input, and prints its sheets' rows as JSON.

It has a process of its own, since a tiny file with a cell in its far corner asks for gigabytes.
It imports nothing of the service, so it starts at once.
"""

import json
import sys
from contextlib import suppress
from io import BytesIO

from python_calamine import (
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

_MEMORY_BYTES = 512 << 20
_SHEETS = 20


def main(most_rows: int, most_columns: int, most_bytes: int) -> None:
    with suppress(ImportError, ValueError, OSError):  # not every system can limit it
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
    book, sheets = CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read())), {}
    for each in book.sheets_metadata[:_SHEETS]:
        if (each.typ, each.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
            sheets[each.name] = _rows_of(book, each.name, most_rows, most_columns)
    sys.stdout.write(json.dumps(sheets)[:most_bytes])


def _rows_of(
    book: CalamineWorkbook, name: str, most_rows: int, most_columns: int
) -> list[list[str]]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        spans = sheet.merged_cell_ranges or []
    except MergedCellsNotSupported:  # in OpenDocument
        sheet, spans = book.get_sheet_by_name(name, load_merged_cells=False), []
    found = sheet.to_python(skip_empty_area=False, nrows=most_rows)
    rows = [list(map(_text_of, row[:most_columns])) for row in found]
    # A team's name often stands once, in a cell that spans its students' rows.
    for (top, left), (bottom, right) in spans:
        for row in rows[top + 1 : bottom + 1] if left == right else ():
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _text_of(cell: object) -> str:
    """A workbook keeps 15 digits of a number, so a longer one stays plainly rounded."""
    if isinstance(cell, float) and cell.is_integer():
        return f"{cell:.15g}"
    return str(cell)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
