"""The other ids and names that a class list gives to students who have labels already."""

from collections.abc import Collection

from cardhockey.rosters.columns import Columns
from cardhockey.rosters.table import read_table
from cardhockey.rosters.values import label_key
from cardhockey.tournaments.text import read_text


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
