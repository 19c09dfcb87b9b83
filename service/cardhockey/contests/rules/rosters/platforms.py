"""The columns of a class list that go back to its platform with the grades."""

from collections.abc import Iterable
from typing import TypeAlias

from cardhockey.contests.rules.rosters.values import loose_key

Cells: TypeAlias = tuple[tuple[str, str], ...]  # each with its heading

# Canvas finds these by their places, at the start of a row and in this order.
CANVAS = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
)


def merged(earlier: Cells, later: Cells) -> Cells:
    """A later list corrects a cell, unless a spreadsheet has only dropped its zeros."""
    cells = dict(earlier)
    for heading, value in later:
        old = cells.get(heading, "")
        has_lost_zeros = old.startswith("0") and loose_key(old) == loose_key(value)
        cells[heading] = old if has_lost_zeros and not value.startswith("0") else value
    return tuple(cells.items())


def arranged(rows: Iterable[Cells]) -> tuple[list[str], list[str]]:
    """The headings that must come before any other column, and the rest."""
    headings = dict.fromkeys(heading for cells in rows for heading, _ in cells)
    is_canvas = {"ID", "Section"} <= headings.keys() and {"Student", "LastName"} & headings.keys()
    first = [each for each in CANVAS if each in headings and is_canvas]
    return first, [each for each in headings if each not in first]
