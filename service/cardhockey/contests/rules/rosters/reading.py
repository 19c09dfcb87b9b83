"""A class list, as a platform exports it or a spreadsheet saves it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from cardhockey.contests.rules.rosters.columns import Columns
from cardhockey.contests.rules.rosters.labels import choose_labels, label_by
from cardhockey.contests.rules.rosters.names import name_in, names_to_show, withheld
from cardhockey.contests.rules.rosters.skipping import SkippedRow, non_students
from cardhockey.contests.rules.rosters.table import Sheet, read_table
from cardhockey.contests.rules.rosters.values import address_in, label_key
from cardhockey.contests.rules.typed import read_text
from cardhockey.engine.refusals import Invalid


class Member(NamedTuple):
    label: str  # the organiser's own name for the entrant
    name: str | None  # the account's public name
    real_name: str | None = None
    address: str | None = None


class Roster(NamedTuple):
    members: Sequence[Member]
    label_column: str | None = None
    name_column: str | None = None
    skipped: Sequence[SkippedRow] = ()
    notes: Sequence[str] = ()
    naming: str | None = None  # as in `Records`, if this list settles it


def read_roster(
    data: bytes,
    most: int,
    *,
    label: str | None = None,
    name: str | None = None,
    anonymous: bool = False,
    encoding: str | None = None,
    known: Collection[str] = (),
    naming: str | None = None,
) -> Roster:
    """`label` and `name` are headings.

    `known` are the labels that have accounts already, and `naming` is how those got their names.
    """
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

    offered = names_to_show(columns, naming)
    if not (names or anonymous or naming == ""):
        names = offered and columns.sole(offered)
    # In our own files `name` is not the student's own, even where `real_name` is empty.
    own = columns.headed("real_name") or next(iter(columns.people), None)
    members = [
        Member(
            labels.of(row),
            name_in(row, names, labels, columns) if names else None,
            (own and name_in(row, own, labels, columns)) or "",
            next(filter(None, (address_in(it.of(row)) for it in (*columns.ids, labels))), None),
        )
        for row in labelling.rows
    ]
    if table.header is None:
        notes.append("No headings were found, so the first row was read as a student.")
    if names:
        notes += withheld(labelling.rows, [each.name for each in members], names)
    elif offered and not anonymous:
        notes.append(f"Names are made up, as the class's were. You can choose {offered.heading!r}.")
    shown = names.heading if names and any(member.name for member in members) else None
    settled = (names.heading if names else "") if name or anonymous or naming is None else None
    skipped = sorted(skipped + labelling.repeats, key=lambda each: each.line)
    return Roster(members, labels.heading, shown, skipped, notes, settled)


def _check_shape(table: Sheet) -> None:
    header = table.header
    if all(row.is_comment for row in table.rows):
        raise Invalid("roster", "there is no row beneath the headings")
    for row in table.rows:
        if header and header.cells[0] and len(row.cells) > header.width:
            fault = f"has {len(row.cells)} cells under {header.width} headings. Quote its commas"
            raise Invalid("roster", f"line {row.line} {fault}")


def aliases_in(data: bytes, labels: Collection[str]) -> dict[str, set[str]]:
    """By label. A row says nothing unless exactly one of the labels is in it."""
    aliases: dict[str, set[str]] = {label: set() for label in labels}
    if not data.strip():
        return aliases
    table, by_key = read_table(read_text(data), []), {label_key(each): each for each in labels}
    columns = Columns(table)
    telling = columns.ids + columns.likely_ids + columns.people
    for row in table.rows:
        values = {column.of(row) for column in telling} - {""}
        owners = {by_key[key] for key in map(label_key, values) if key in by_key}
        if len(owners) == 1:
            aliases[owners.pop()] |= values
    return aliases
