"""A contest numbers its matches from 1. Each odd number and the next make a pair."""

import hmac
from base64 import b32encode
from collections.abc import Iterator
from typing import TypeAlias

from pyroaring import FrozenBitMap

Numbers: TypeAlias = FrozenBitMap

NONE = Numbers()
_HIGHEST = 2**32 - 1


def above(numbers: Numbers, after: int) -> Iterator[int]:
    return numbers.iter_equal_or_larger(min(after + 1, _HIGHEST))


def mate_of(number: int) -> int:
    """The other match of the pair."""
    return number + 1 if number % 2 else number - 1


def secret_id(secret: str, name: str) -> str:
    """Whoever plays a match a second time finds it already stored. Never change this formula."""
    digest = hmac.digest(secret.encode(), name.encode(), "sha256")
    # Letters and digits alone: a leading "-" is a flag to a shell and a formula to a spreadsheet.
    return b32encode(digest[:15])[:20].decode().lower()
