"""The rows of an export that are not students, and why."""

import re
from collections.abc import Iterator, Sequence

from cardhockey.contests.rules.rosters.columns import Column, Columns
from cardhockey.contests.rules.rosters.headings import key_of, meaning_of, words_of
from cardhockey.contests.rules.rosters.table import Row, Sheet
from cardhockey.replies import Model

_STAFF = re.compile(
    r"\b(instructor|(editing)?teacher|prof\w*|lecturer|faculty|staff|[gu]?ta|assistant|tut(or|eur)"
    r"\w*|grader|marker|reader|mentor|observer|designer|builder|admin\w*|manager|owner|maintain|"
    r"organi[sz]er|coordinator|trainer\w*|dozent\w*|lehr\w+|enseignant\w*|docente?)(enrollment)?\b"
)
_LEFT = re.compile(
    r"\b(drop(ped)?|withdr[ae]wn?|inactive?|deleted|removed|suspended|unenroll?ed|cancell?ed|"
    r"not enroll?ed|unavailable|abgemeldet|inaktiv|gesperrt|suspendu|inactif|baja|inactivo|"
    r"survey preview|spam)\b"
)
# Under these headings, a plain yes or no says that the student has left.
_LEFT_IF = {
    **dict.fromkeys(("availability", "active", "enrolled"), ("no", "n", "false")),
    **dict.fromkeys(("dropped", "withdrawn"), ("yes", "y", "true")),
}
_SUMMARY = re.compile(
    r"((max(imum)?|total) )?points( possible.*)?|(due )?date|out of|weight|maximum|minimum|muted|"
    r"(class |overall |group )?(average|mean|median)|(grand )?totals?( .*)?|count( \d+)?|"
    r"(exported|generated|printed|downloaded|end of) .*|\d+ (students|rows|records|in meeting .*)|"
    r"summe|gesamt|mittelwert|durchschnitt|moyenne|promedio"
)
_TEST_STUDENT = re.compile(r"(test|demo|zz\w+) (zz)?student|student (test|demo)")
_MADE_UP_LOGIN = re.compile(r"[0-9a-f]{12,}|.*demo.*", re.IGNORECASE)


class SkippedRow(Model):
    """A row that was not entered. `text` is how it begins."""

    line: int
    text: str
    reason: str

    @classmethod
    def of(cls, row: Row, reason: str) -> "SkippedRow":
        return cls(row.line, ", ".join(filter(None, map(row.cell, range(8))))[:80], reason)


def non_students(table: Sheet, columns: Columns, named: Sequence[Column]) -> Iterator[SkippedRow]:
    """`named` are the columns that the organiser chose."""
    yield from (SkippedRow.of(row, "it is above the headings") for row in table.above)
    telling = [*columns.ids, *columns.people, *columns.bots, *named] or columns.likely_ids
    people = []
    for at, row in enumerate(table.rows):
        if table.header and _begins_another_table(row, table.header):
            why = f"it is in another table, which begins on line {row.line}"
            yield from (SkippedRow.of(each, why) for each in table.rows[at:])
            break
        reason = _not_a_person(row, table.header, columns, telling)
        if reason := reason or _has_left(row, columns) or _is_made_up(row, columns):
            yield SkippedRow.of(row, reason)
        else:
            people.append(row)
    staff = [SkippedRow.of(row, reason) for row in people if (reason := _is_staff(row, columns))]
    if len(staff) < len(people):  # a list of staff alone is meant as it is
        yield from staff


def _begins_another_table(row: Row, header: Row) -> bool:
    """Whether these are headings, and stand otherwise than the first ones."""
    first = meaning_of(row.cells[0])
    if not (first and first.exact):
        return False
    kinds = {at: m.kind for at, m in enumerate(map(meaning_of, row.cells)) if m and m.exact}
    above = {at: m.kind for at, m in enumerate(map(meaning_of, header.cells)) if m}
    return len(kinds) > 2 and not kinds.items() <= above.items()


def _not_a_person(
    row: Row, header: Row | None, columns: Columns, telling: Sequence[Column]
) -> str | None:
    if row.is_comment:
        return "it is a comment"
    if header is None:
        return None
    filled = {at: row.cell(at) for column in telling if column.of(row) for at in column.places}
    filled = {at: text for at, text in filled.items() if text}
    if not filled:
        return "it has no name and no id"
    if all(_is_heading(text, header.cell(at)) for at, text in filled.items()):
        return "it is another row of headings"
    (at, text), *others = sorted(filled.items())
    could_be_a_name = len(header.cells) == 1 or (at > 0 and not columns.ids)
    # A total may add up a column of ids too.
    sums = not others or (key_of(text) == "total" and all(n.isdigit() for _, n in others))
    if sums and not could_be_a_name and _SUMMARY.fullmatch(words_of(text)):
        return "it is about the whole class"
    return None


def _is_heading(text: str, heading: str) -> bool:
    return key_of(text) == key_of(heading) != "" or text.startswith('{"ImportId"')


def _has_left(row: Row, columns: Columns) -> str | None:
    for column in columns.statuses + columns.roles:
        status = words_of(column.of(row))
        if _LEFT.search(status) or status in _LEFT_IF.get(key_of(column.heading), ()):
            return _because_of(column, row)
    return None


def _is_made_up(row: Row, columns: Columns) -> str | None:
    """Platforms add a student for the teacher to see the course as, who has no real id."""
    ids = [column.of(row) for column in columns.ids]
    name = columns.people[0].of(row) if columns.people else ""
    unreal = "," in name or any(not each or _MADE_UP_LOGIN.fullmatch(each) for each in ids)
    previews = any(each.endswith("_previewuser") for each in ids)
    if previews or (unreal and _TEST_STUDENT.fullmatch(words_of(name))):
        return "it is the platform's test student"
    return None


def _is_staff(row: Row, columns: Columns) -> str | None:
    for column in columns.roles:
        if all(_STAFF.search(words_of(role)) for role in re.split("[,;]", column.of(row))):
            return _because_of(column, row)
    return None


def _because_of(column: Column, row: Row) -> str:
    return f"it has {column.of(row)[:40]!r} under {column.heading!r}"
