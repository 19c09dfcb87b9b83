"""What a cell looks like, and what of it may be shown to everyone."""

import re
import unicodedata

MAX_LABEL_LENGTH = 200

_ADDRESS = re.compile(r"[^\s@]+@[^\s@]+\.[^\s@]+")
_LONG_ID = re.compile(r"#?[A-Za-z]{0,8}[-_]?\d{5,}[A-Za-z]?|#?[A-Za-z]{1,8}\d{3,}[A-Za-z]{0,3}")
NUMBERED = re.compile(r"(bot|team|player|student|entrant|agent)[-_]?\d{1,3}", re.IGNORECASE)
_NUMBER = re.compile(r"'?([0-9]+|[0-9]{1,3}(?:[,.' \u2019][0-9]{3})+)(?:[.,]00?)?")
_WITH_DECIMALS = re.compile(r"([0-9]+)[.,]00?")
_ROUNDED = re.compile(r"[0-9]([.,][0-9]+)?E\+[0-9]+", re.IGNORECASE)
_PLACEHOLDERS = frozenset({"-", "--", "?", "n/a", "#n/a", "none", "null", "tbd", "anonymous"})


def clean(cell: str) -> str:
    # It is cut first, because composing a run of accents takes time quadratic in its length.
    cell = unicodedata.normalize("NFC", " ".join(cell.split())[: 2 * MAX_LABEL_LENGTH])
    # Spreadsheets are told to keep the zeros of 007 by ="007".
    return formula[1] if (formula := re.fullmatch(r'="([^"]*)"', cell)) else cell


def label_key(label: str) -> str:
    """Two labels with one key are the same student's."""
    return label.casefold().removeprefix("#")


def loose_key(text: str) -> str:
    """The same for an id and for what a spreadsheet makes of it: 0012345, 12345.0 and 12,345."""
    number = _NUMBER.fullmatch(key := label_key(text))
    return re.sub("[^0-9]", "", number[1]).lstrip("0") or "0" if number else key


def team_key(label: str) -> str:
    """Students type "Team 1" and "team1". No student's label has a line break, or so this key."""
    return "\n" + loose_key(label).replace(" ", "")


def without_decimals(text: str) -> str:
    return whole[1] if (whole := _WITH_DECIMALS.fullmatch(text)) else text


def is_rounded(text: str) -> bool:
    """Whether a spreadsheet has made a long id into something like 1.23457E+11."""
    return bool(_ROUNDED.fullmatch(text))


def is_placeholder(text: str) -> bool:
    return text.casefold() in _PLACEHOLDERS


def address_in(text: str) -> str | None:
    """Alone, or after a name as in `Name <ADDRESS>`."""
    address = text.rpartition("<")[2].removesuffix(">")
    return address if is_address(address) else None


def is_address(text: str) -> bool:
    return len(text) <= MAX_LABEL_LENGTH and bool(_ADDRESS.fullmatch(text))


def is_id(text: str) -> bool:
    """Whether this is plainly an address or an id, with no heading to say so."""
    return is_address(text) or bool(_LONG_ID.fullmatch(text) and not NUMBERED.fullmatch(text))
