"""A student's public name: taken from a column that was chosen for it, or made up."""

import hmac
import re
import unicodedata
from collections.abc import Iterable, Sequence

from cardhockey.contests.rules.rosters.columns import Column, Columns
from cardhockey.contests.rules.rosters.headings import Kind, key_of
from cardhockey.contests.rules.rosters.table import Row
from cardhockey.contests.rules.rosters.values import NUMBERED, is_address, label_key

_WORD = re.compile(r"[<(\[]?([^\s<>()\[\],;]+)[>)\]]?")


def public_name(text: str, ids: Iterable[str], *, chosen: bool) -> str | None:
    """A name less any address or id in it, or None if that leaves nothing.

    `ids` are those of the same row. A name that was `chosen` for a bot may be HAL9000, but a
    person's has no such number.
    """
    own = {part for each in map(label_key, ids) for part in (each, each.partition("@")[0])}

    def is_private(word: str) -> bool:
        alone, digits = word == text, sum(map(str.isdigit, word))
        if label_key(word) in own and (alone or len(word) > 3):
            return not (word.isalpha() and word.istitle())  # Ann may well log in as ann
        if chosen:
            return is_address(word) or digits >= 6
        like_a_login = alone and digits and (word.islower() or digits >= 3)
        return "@" in word or digits >= 4 or bool(like_a_login and not NUMBERED.fullmatch(word))

    text = unicodedata.normalize("NFC", text.replace("\uff20", "@"))
    if not text.istitle() and any(map(str.isdigit, text)) and label_key(text) in own:
        return None
    name = _WORD.sub(lambda word: "" if is_private(word[1]) else word[0], text)
    if name == text:
        return text or None
    name = " ".join(name.split()).strip(' ,;:-/|"')
    return name if any(map(str.isalpha, name)) else None


def made_up_names(labels: Iterable[str], first: int, secret: str) -> dict[str, str]:
    """By label. They are dealt in a secret order, or anyone with the class list could read them."""
    dealt = sorted(labels, key=lambda it: hmac.digest(secret.encode(), it.encode(), "sha256"))
    return {label: f"Entrant {number}" for number, label in enumerate(dealt, first)}


def is_made_up(name: str) -> bool:
    return bool(re.fullmatch(r"Entrant \d+", name))


def names_to_show(columns: Columns, naming: str | None) -> Column | None:
    """Only a column that was chosen for it, by the organiser or by its heading."""
    chosen = columns.headed(naming) if naming else None
    return chosen or next(iter(columns.bots), None)


def name_in(row: Row, names: Column, labels: Column, columns: Columns) -> str | None:
    if names.kind is Kind.ID and key_of(names.heading) != "label":
        return None
    ids = columns.ids + columns.likely_ids
    if labels.kind is None and labels != names:
        ids.append(labels)
    chosen = names.kind is Kind.BOT and names != labels
    return public_name(names.of(row), (column.of(row) for column in ids), chosen=chosen)


def withheld(rows: Sequence[Row], shown: Sequence[str | None], names: Column) -> list[str]:
    lines = [
        str(row.line)
        for row, name in zip(rows, shown, strict=True)
        if names.of(row) != (name or "")
    ]
    if not lines:
        return []
    where = f"line{'s' * (len(lines) > 1)} {', '.join(lines[:10])}{' and more' * (len(lines) > 10)}"
    return [f"An id or e-mail address under {names.heading!r} is not shown in public, on {where}."]
