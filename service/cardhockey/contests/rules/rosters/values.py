"""What a cell looks like, and what of it may be shown to everyone."""

import re
import unicodedata
from collections.abc import Iterable

MAX_LABEL_LENGTH = 200

_ADDRESS = re.compile(r"[^\s@]+@[^\s@]+\.[^\s@]+")
_LONG_ID = re.compile(r"#?[A-Za-z]{0,8}[-_]?\d{5,}[A-Za-z]?|#?[A-Za-z]{1,8}\d{3,}[A-Za-z]{0,3}")
_NUMBERED = re.compile(r"(bot|team|player|student|entrant|agent)[-_]?\d{1,3}", re.IGNORECASE)
_WORD = re.compile(r"[<(\[]?([^\s<>()\[\],;]+)[>)\]]?")
_PLACEHOLDERS = frozenset({"-", "--", "?", "n/a", "#n/a", "none", "null", "tbd", "anonymous"})


def clean(cell: str) -> str:
    # It is cut first, because composing a run of accents takes time quadratic in its length.
    cell = unicodedata.normalize("NFC", " ".join(cell.split())[: 2 * MAX_LABEL_LENGTH])
    # Spreadsheets are told to keep the zeros of 007 by ="007".
    return formula[1] if (formula := re.fullmatch(r'="([^"]*)"', cell)) else cell


def label_key(label: str) -> str:
    """Two labels with one key are the same student's."""
    return label.casefold().removeprefix("#")


def is_placeholder(text: str) -> bool:
    return text.casefold() in _PLACEHOLDERS


def is_address(text: str) -> bool:
    return len(text) <= MAX_LABEL_LENGTH and bool(_ADDRESS.fullmatch(text))


def is_id(text: str) -> bool:
    """Whether this is plainly an address or an id, with no heading to say so."""
    return is_address(text) or bool(_LONG_ID.fullmatch(text) and not _NUMBERED.fullmatch(text))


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
        return "@" in word or digits >= 4 or bool(like_a_login and not _NUMBERED.fullmatch(word))

    text = unicodedata.normalize("NFC", text.replace("\uff20", "@"))
    if not text.istitle() and any(map(str.isdigit, text)) and label_key(text) in own:
        return None
    name = _WORD.sub(lambda word: "" if is_private(word[1]) else word[0], text)
    if name == text:
        return text or None
    name = " ".join(name.split()).strip(' ,;:-/|"')
    return name if any(map(str.isalpha, name)) else None


def made_up_name(place: int) -> str:
    return f"Entrant {place}"


def is_made_up(name: str) -> bool:
    return bool(re.fullmatch(r"Entrant \d+", name))
