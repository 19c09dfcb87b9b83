"""A class list, as a platform exports it or a spreadsheet saves it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from cardhockey.engine.refusals import Invalid
from cardhockey.rosters.columns import Column, Columns
from cardhockey.rosters.headings import Kind, key_of
from cardhockey.rosters.labels import choose_labels, label_by
from cardhockey.rosters.skipping import SkippedRow, non_students
from cardhockey.rosters.table import Row, Table, read_table
from cardhockey.rosters.values import public_name
from cardhockey.tournaments.text import read_text


class Member(NamedTuple):
    label: str  # the organiser's own name for the entrant
    name: str | None  # the account's public name


class Roster(NamedTuple):
    members: Sequence[Member]
    label_column: str | None = None
    name_column: str | None = None
    skipped: Sequence[SkippedRow] = ()
    notes: Sequence[str] = ()


def read_roster(
    data: bytes,
    most: int,
    *,
    label: str | None = None,
    name: str | None = None,
    anonymous: bool = False,
    encoding: str | None = None,
    known: Collection[str] = (),
) -> Roster:
    """`label` and `name` are headings. `known` are the labels that have accounts already."""
    if name and anonymous:
        raise Invalid("name", "no column gives public names when anonymous is set. Leave one out")
    table = read_table(read_text(data, encoding), [each for each in (label, name) if each])
    _check_shape(table)
    columns = Columns(table)
    labels = columns.named("label", label) if label else None
    names = columns.named("name", name) if name else None

    skipped = list(non_students(table, columns, [each for each in (labels, names) if each]))
    lines = {each.line for each in skipped}
    rows = [row for row in table.rows if row.line not in lines]
    if not rows and (labels or columns.ids or columns.people or columns.bots):
        last = skipped[-1]
        why = f"Line {last.line} was skipped because {last.reason}"
        raise Invalid("roster", f"there is no row for a student beneath the headings. {why}")

    labelling, notes = (
        (label_by(labels, rows, columns), []) if labels else choose_labels(rows, columns, known)
    )
    labels = columns.sole(labelling.column)
    if (size := len(rows) - len(labelling.repeats)) > most:
        raise Invalid("roster", f"it has {size:,} rows, and a tournament takes {most} at most")
    if labelling.fault:
        raise Invalid("roster", labelling.fault)

    if not (names or anonymous):
        names = next(map(columns.sole, columns.bots + columns.people), None)
    members = [
        Member(labels.of(row), _name_in(row, names, labels, columns) if names else None)
        for row in labelling.rows
    ]
    if table.header is None:
        notes.append("No headings were found, so the first row was read as a student.")
    if names:
        notes += _withheld(labelling.rows, members, names)
    shown = names.heading if names and any(member.name for member in members) else None
    return Roster(members, labels.heading, shown, sorted(skipped + labelling.repeats), notes)


def _check_shape(table: Table) -> None:
    header = table.header
    if all(row.is_comment for row in table.rows):
        raise Invalid("roster", "there is no row beneath the headings")
    for row in table.rows:
        if header and header.cells[0] and len(row.cells) > header.width:
            fault = f"has {len(row.cells)} cells under {header.width} headings. Quote its commas"
            raise Invalid("roster", f"line {row.line} {fault}")


def _name_in(row: Row, names: Column, labels: Column, columns: Columns) -> str | None:
    if names.kind is Kind.ID and key_of(names.heading) != "label":
        return None
    ids = columns.ids + columns.likely_ids
    if labels.kind is None and labels != names:
        ids.append(labels)
    chosen = names.kind is Kind.BOT and names != labels
    return public_name(names.of(row), (column.of(row) for column in ids), chosen=chosen)


def _withheld(rows: Sequence[Row], members: Sequence[Member], names: Column) -> list[str]:
    lines = [
        str(row.line)
        for row, member in zip(rows, members, strict=True)
        if names.of(row) != (member.name or "")
    ]
    if not lines:
        return []
    where = f"line{'s' * (len(lines) > 1)} {', '.join(lines[:10])}{' and more' * (len(lines) > 10)}"
    return [f"An id or e-mail address under {names.heading!r} is not shown in public, on {where}."]
