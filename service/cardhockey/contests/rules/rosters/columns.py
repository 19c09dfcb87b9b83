"""A table's columns, sorted by what their headings and values say that they hold."""

import re
from collections.abc import Callable
from typing import NamedTuple

from cardhockey.contests.rules.rosters.headings import (
    Kind,
    is_about_another,
    key_of,
    meaning_of,
    words_of,
)
from cardhockey.contests.rules.rosters.platforms import CANVAS
from cardhockey.contests.rules.rosters.table import Row, Sheet
from cardhockey.contests.rules.rosters.values import (
    is_address,
    is_id,
    is_placeholder,
    without_decimals,
)
from cardhockey.engine.refusals import Invalid

_MOST_OF_A_KIND = 12
_SAMPLE = 50  # rows, to tell what a column holds
_NO_NAME = re.compile(r"[\d.,% ]+|yes|no|true|false", re.IGNORECASE)  # a mark, or a consent


class Column(NamedTuple):
    """One column, or the two of a first and a last name."""

    heading: str
    places: tuple[int, ...]
    kind: Kind | None = None
    prefix: str = ""  # what the platform puts before each value

    def of(self, row: Row) -> str:
        text = " ".join(filter(None, map(row.cell, self.places))).removeprefix(self.prefix)
        if self.kind is not Kind.ID:
            return text
        return "" if is_placeholder(text) else without_decimals(text)


class Columns:
    """Each list has its best column first."""

    def __init__(self, table: Sheet) -> None:
        self._header = table.header
        self._sample = [row for row in table.rows[:_SAMPLE] if not row.is_comment]
        self._all = self._classify()
        self.roles, self.statuses = self._of(Kind.ROLE), self._of(Kind.STATUS)
        self.time = next(filter(self._holds_times, self._of(Kind.TIME)), None)
        self.bots = self._names(Kind.BOT)
        self.people = self._people()
        ids = self._of(Kind.ID) + self._unheaded(is_address)
        self.counters = [column for column in ids if self._counts_responses(column)]
        self.ids = [column for column in ids if column not in self.counters]
        self.likely_ids = [column for column in self._unheaded(is_id) if column not in ids]
        if self._header is None and all(len(row.cells) == 1 for row in self._sample):
            self.people = [self._all[0]._replace(kind=Kind.PERSON)]  # a bare list

    def headed(self, heading: str) -> Column | None:
        return next((each for each in self._all if key_of(each.heading) == key_of(heading)), None)

    def named(self, field: str, heading: str) -> Column:
        """The column with this heading, or else with this number."""
        if column := self.headed(heading):
            return self.sole(column)
        for number, column in enumerate(self._all, 1):
            if heading.strip() == str(number):
                return column
        raise Invalid(field, f"no column is headed {heading[:40]!r}. {self.advice()}")

    def sole(self, column: Column) -> Column:
        """Refuses a column that cannot be told from another."""
        keys = [key_of(each.heading) for each in self._all]
        for at in column.places:
            if (times := keys.count(keys[at])) > 1:
                heading = self._all[keys.index(keys[at])].heading
                why = f"{times} columns are headed {heading!r}. Rename all but one"
                raise Invalid("roster", why)
        return column

    def identifying(self, labels: Column) -> list[Column]:
        """Those by which the file's platform knows a student, one by one and in their order."""
        places = {at for each in (labels, *self.ids, *self.people) for at in each.places}
        return [
            column
            for at, column in enumerate(self._all)
            if self._header and self._header.cell(at)
            if at in places or column.heading in CANVAS
        ]

    def mentioning(self, words: re.Pattern[str]) -> list[Column]:
        return [each for each in self._all if words.search(words_of(each.heading))]

    def advice(self) -> str:
        top = self._header or self._sample[0]
        found = ", ".join(repr(cell[:40]) for cell in top.cells[:12])
        return f"Line {top.line} has {found}. Add a row of headings, or say which is the label"

    def _classify(self) -> list[Column]:
        rows = [self._header] if self._header else self._sample
        headings = [
            self._header.cell(at) if self._header else ""
            for at in range(max(len(row.cells) for row in rows))
        ]
        # Brightspace puts # before ids, so that a spreadsheet keeps them as text.
        marked = {"orgdefinedid", "endoflineindicator"} & set(map(key_of, headings))
        columns = []
        for at, heading in enumerate(headings):
            kind = meaning.kind if (meaning := meaning_of(heading)) else None
            prefix = "#" if marked and kind is Kind.ID else ""
            columns.append(Column(heading or f"column {at + 1}", (at,), kind, prefix))
        return columns

    def _of(self, kind: Kind) -> list[Column]:
        found = [column for column in self._all if column.kind is kind]
        return sorted(found, key=_rank)[:_MOST_OF_A_KIND]

    def _values(self, column: Column) -> list[str]:
        return list(filter(None, map(column.of, self._sample)))

    def _names(self, kind: Kind) -> list[Column]:
        def holds_names(column: Column) -> bool:
            meaning, values = meaning_of(column.heading), self._values(column)
            sure = meaning is not None and meaning.exact
            return sure or not values or not all(map(_NO_NAME.fullmatch, values))

        return list(filter(holds_names, self._of(kind)))

    def _people(self) -> list[Column]:
        whole, first, last = (
            [column for column in self._names(kind) if self._values(column)]
            for kind in (Kind.PERSON, Kind.FIRST_NAME, Kind.LAST_NAME)
        )
        parts = first[:1] + last[:1]
        if whole and len(parts) == 1 and not self._includes(whole[0], parts[0]):
            # Beside "Vorname", "Name" is the surname. Beside "Apellidos", "Nombre" is not.
            return [_joined(first[:1] + whole[:1] + last[:1]), *whole]
        return whole + ([_joined(parts)] if parts else [])

    def _includes(self, whole: Column, part: Column) -> bool:
        return any(part.of(row) in whole.of(row) for row in self._sample if part.of(row))

    def _unheaded(self, looks_right: Callable[[str], bool]) -> list[Column]:
        """Columns of ids whose headings do not say so."""
        found = [
            column._replace(kind=Kind.ID)
            for column in self._all
            if column.kind is None and not is_about_another(column.heading)
            if (values := self._values(column)) and all(map(looks_right, values))
        ]
        return found[:_MOST_OF_A_KIND]

    def _counts_responses(self, column: Column) -> bool:
        """A form numbers its responses, and one student may send several."""
        if self.time is None or key_of(column.heading) != "id":
            return False
        values = self._values(column)
        numbers = [float(each) for each in values if re.fullmatch(r"[1-9]\d{0,3}(\.0)?", each)]
        return len(numbers) == len(values) and min(numbers, default=0) < 100

    def _holds_times(self, column: Column) -> bool:
        return any(re.search(r"\d[:/.-]\d+[:/. -]|\d:\d", each) for each in self._values(column))


def _joined(parts: list[Column]) -> Column:
    places = tuple(at for part in parts for at in part.places)
    return Column(" + ".join(part.heading for part in parts), places, Kind.PERSON)


def _rank(column: Column) -> int:
    return meaning.rank if (meaning := meaning_of(column.heading)) else 0
