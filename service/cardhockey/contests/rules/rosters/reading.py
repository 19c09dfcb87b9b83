"""A class list, as a platform exports it or a spreadsheet saves it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from cardhockey.contests.rules.rosters.columns import Columns
from cardhockey.contests.rules.rosters.labels import choose_labels, label_by
from cardhockey.contests.rules.rosters.names import name_in, names_to_show, withheld
from cardhockey.contests.rules.rosters.platforms import Cells
from cardhockey.contests.rules.rosters.skipping import SkippedRow, non_students
from cardhockey.contests.rules.rosters.table import Sheet, read_table
from cardhockey.contests.rules.rosters.teams import check_one_each, likely_teams, team_in
from cardhockey.contests.rules.rosters.values import (
    address_in,
    label_key,
    loose_key,
    team_key,
    without_decimals,
)
from cardhockey.contests.rules.typed import read_text
from cardhockey.engine.refusals import Invalid


class Member(NamedTuple):
    label: str  # the organiser's own name for the entrant
    name: str | None  # the account's public name
    real_name: str | None = None
    address: str | None = None
    cells: Cells = ()
    team: str | None = None  # its label. It is empty for none, and None if the list does not say
    listed: bool = True  # false if the team was not read from a file
    is_team: bool = False

    @property
    def key(self) -> str:
        return team_key(self.label) if self.is_team else label_key(self.label)


class Roster(NamedTuple):
    members: Sequence[Member]
    label_column: str | None = None
    name_column: str | None = None
    skipped: Sequence[SkippedRow] = ()
    notes: Sequence[str] = ()
    naming: str | None = None  # as in `Records`, if this list settles it
    team_column: str | None = None
    likely_team_column: str | None = None


def read_roster(
    data: bytes,
    most: int,
    *,
    label: str | None = None,
    name: str | None = None,
    team: str | None = None,
    anonymous: bool = False,
    encoding: str | None = None,
    known: Collection[str] = (),
    naming: str | None = None,
    teaming: str | None = None,
) -> Roster:
    """`label`, `name` and `team` are headings.

    `known` are the labels that have accounts already. `naming` is how those got their names, and
    `teaming` is the heading that gave them their teams.
    """
    if name and anonymous:
        raise Invalid("name", "no column gives public names when anonymous is set. Leave one out")
    table = read_table(read_text(data, encoding), [each for each in (label, name, team) if each])
    _check_shape(table)
    columns = Columns(table)
    labels = columns.named("label", label) if label else None
    names = columns.named("name", name) if name else None
    teams = columns.named("team", team) if team else teaming and columns.headed(teaming)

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

    if teams and not columns.time:  # of a form's responses, the latest stands
        check_one_each(rows, labels, teams)

    offered = names_to_show(columns, naming)
    if not (names or anonymous or naming == ""):
        names = offered and columns.sole(offered)
    # In our own files `name` is not the student's own, even where `real_name` is empty.
    own = columns.headed("real_name") or next(iter(columns.people), None)
    identifying = columns.identifying(labels)
    members = [
        Member(
            labels.of(row),
            name_in(row, names, labels, columns) if names else None,
            (own and name_in(row, own, labels, columns)) or "",
            next(filter(None, (address_in(it.of(row)) for it in (*columns.ids, labels))), None),
            tuple((it.heading, without_decimals(row.cell(it.places[0]))) for it in identifying),
            team_in(row, teams) if teams else None,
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
    roster = Roster(members, labels.heading, shown, skipped, notes, settled)
    if teams:
        return roster._replace(team_column=teams.heading)
    if likely := likely_teams(labelling.rows, columns):
        notes.append(
            f"{likely.heading!r} looks like a column of teams, but each student gets an entry of"
            " their own. For one entry a team, choose it as the team column."
        )
    return roster._replace(likely_team_column=likely and likely.heading)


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
    table, by_key = read_table(read_text(data), []), {loose_key(each): each for each in labels}
    columns = Columns(table)
    telling = columns.ids + columns.likely_ids + columns.people
    for row in table.rows:
        values = {column.of(row) for column in telling} - {""}
        owners = {by_key[key] for key in map(loose_key, values) if key in by_key}
        if len(owners) == 1:
            aliases[owners.pop()] |= values
    return aliases
