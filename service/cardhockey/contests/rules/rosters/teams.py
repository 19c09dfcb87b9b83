"""A class list's column of teams."""

import re
from collections import Counter
from collections.abc import Sequence

from cardhockey.contests.rules.rosters.columns import Column, Columns
from cardhockey.contests.rules.rosters.table import Row
from cardhockey.contests.rules.rosters.values import (
    MAX_LABEL_LENGTH,
    is_placeholder,
    label_key,
    team_key,
    without_decimals,
)
from cardhockey.engine.refusals import Invalid

_HEADING = re.compile(r"\b(team|group|pair|gruppe|groupe|grupo|equipe|equipo)(s|n|name)?\b")
_NO_TEAM = re.compile(r"no (team|group)s?|unassigned|alone|solo|individual", re.IGNORECASE)
_LARGEST = 8  # a larger group is more likely a tutorial's


def team_in(row: Row, teams: Column) -> str:
    """Empty for a student who is on their own."""
    text = without_decimals(teams.of(row))[:MAX_LABEL_LENGTH]
    return "" if is_placeholder(text) or _NO_TEAM.fullmatch(text) else text


def likely_teams(rows: Sequence[Row], columns: Columns) -> Column | None:
    for column in columns.mentioning(_HEADING):
        sizes = Counter(team_key(team) for row in rows if (team := team_in(row, column)))
        if 2 <= max(sizes.values(), default=0) <= _LARGEST:
            return column
    return None


def check_one_each(rows: Sequence[Row], labels: Column, teams: Column) -> None:
    firsts: dict[str, Row] = {}
    for row in rows:
        first = firsts.setdefault(label_key(labels.of(row)), row)
        if team_key(team_in(first, teams)) != team_key(team_in(row, teams)):
            why = f"lines {first.line} and {row.line} put {labels.of(row)!r} in different teams"
            raise Invalid("roster", f"{why}. Remove one")
