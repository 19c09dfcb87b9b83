"""Choosing the column that identifies each student, in this export and in the next."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from cardhockey.contests.rules.rosters.columns import Column, Columns
from cardhockey.contests.rules.rosters.headings import Kind
from cardhockey.contests.rules.rosters.skipping import SkippedRow
from cardhockey.contests.rules.rosters.table import Row
from cardhockey.contests.rules.rosters.values import (
    MAX_LABEL_LENGTH,
    is_address,
    is_id,
    is_rounded,
    label_key,
    loose_key,
)
from cardhockey.engine.refusals import Invalid

_STAMP = re.compile(r"(\d{1,4})\D(\d\d?)\D(\d{1,4})\D+(\d\d?):(\d\d)(?::(\d\d))?\s*([ap]m)?", re.I)


class Labelling(NamedTuple):
    """What comes of taking the labels from one column."""

    column: Column
    rows: list[Row]  # one for each student
    repeats: list[SkippedRow]
    fault: str | None  # the first thing that makes the column unfit


def choose_labels(
    rows: Sequence[Row], columns: Columns, known: Collection[str]
) -> tuple[Labelling, list[str]]:
    """The first fit column, or else the first of all, and notes on why better ones lost."""
    ids = [column for column in columns.ids if any(map(column.of, rows))]
    names = columns.people[:1] or columns.bots[:1]
    # A gap among the ids is a mistake to report. Falling back on names would hide it.
    candidates = ids or names + columns.likely_ids or columns.counters or columns.ids
    if not candidates:
        raise Invalid("label", f"no column is headed label or name. {columns.advice()}")
    others = columns.ids + columns.people + columns.bots + columns.likely_ids + columns.counters
    if used := _used_before(rows, candidates + others, known):
        note = f"The labels are from {used.heading!r}, since it holds those that were sent before."
        return label_by(used, rows, columns), [note] if used != candidates[0] else []

    unfit: list[Labelling] = []
    for column in candidates:
        labelling = label_by(column, rows, columns)
        if labelling.fault is None:
            return labelling, [
                f"{each.column.heading!r} was not used for labels: {fault.partition('. ')[0]}."
                for each in unfit
                if (fault := each.fault)
            ]
        unfit.append(labelling)
    return unfit[0], []


def label_by(column: Column, rows: Sequence[Row], columns: Columns) -> Labelling:
    standing: dict[str, Row] = {}
    repeats, faults = [], []
    for row in rows:
        label = column.of(row)
        first = standing.setdefault(label_key(label), row)
        if not label:
            fault = f"has nothing under {column.heading!r}. Fill it in, or remove the row"
        elif len(label) > MAX_LABEL_LENGTH:
            fault = f"has more than {MAX_LABEL_LENGTH} characters under {column.heading!r}"
        elif is_rounded(label):
            fault = f"has {label!r}, an id that a spreadsheet has rounded. Export the list again"
        elif first is row:
            continue
        elif not _same_student(first, row, column, columns):
            fault = (
                f"repeats {label!r} from line {first.line}. Labels must differ: add a label column"
            )
        elif columns.time is None:
            repeats.append(SkippedRow.of(row, f"it repeats line {first.line}"))
            continue
        else:
            older, newer = (row, first) if _precedes(row, first, columns.time) else (first, row)
            standing[label_key(label)] = newer
            repeats.append(SkippedRow.of(older, f"line {newer.line} is a later response"))
            continue
        faults.append(f"line {row.line} {fault}")
    return Labelling(column, list(standing.values()), repeats, next(iter(faults), None))


def _used_before(
    rows: Sequence[Row], columns: Sequence[Column], known: Collection[str]
) -> Column | None:
    """With labels from another column, the whole class would be entered a second time."""
    keys = set(map(loose_key, known))
    if not keys:
        return None

    def matches(column: Column) -> int:
        return len(keys.intersection(loose_key(column.of(row)) for row in rows))

    best = max(columns, key=matches)
    return best if 2 * matches(best) > min(len(keys), len(rows)) else None


def _same_student(one: Row, other: Row, label: Column, columns: Columns) -> bool:
    """Of two rows with one label."""
    if label.kind is not Kind.ID and not is_id(label.of(one)):
        return False  # two students may share a name

    def agree(column: Column) -> bool:
        return column.of(one).casefold() == column.of(other).casefold()

    rest = [each for each in columns.ids + columns.people if each != label and each.of(one)]
    if columns.time:
        return is_address(label.of(one)) or not rest or any(map(agree, rest))
    return all(map(agree, rest + columns.bots))


def _precedes(one: Row, other: Row, time: Column) -> bool:
    """Whether one response is the earlier, whichever way round its day and month are meant."""
    ones, others = _moments(time.of(one)), _moments(time.of(other))
    verdicts = [ones[order] < others[order] for order in ones.keys() & others.keys()]
    return bool(verdicts) and all(verdicts)


def _moments(text: str) -> dict[str, datetime]:
    """Each time that a stamp may mean, by the order of its year, month and day."""
    moments: dict[str, datetime] = {}
    if stamp := _STAMP.match(text):
        *date, hour, minute, second = (int(part or 0) for part in stamp.groups()[:6])
        if stamp[7]:
            hour = hour % 12 + 12 * (stamp[7].lower() == "pm")
        for order in ("ymd",) if len(stamp[1]) == 4 else ("mdy", "dmy"):
            year, month, day = (date[order.index(part)] for part in "ymd")
            with suppress(ValueError):
                moments[order] = datetime(year, month, day, hour, minute, second)
    return moments
