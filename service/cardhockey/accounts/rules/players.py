"""Accounts, and who is behind a request."""

import unicodedata
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from cardhockey.commits import Claim
from cardhockey.engine.refusals import Invalid


class Profile(NamedTuple):
    name: str
    avatar: str


SUSPENDED = Profile("Suspended player", "referee")


class Caller(NamedTuple):
    """The player who asks for a change, and the request's Idempotency-Key if it has one."""

    player: str
    claim: Claim | None = None


COUNTRIES = {
    "CA": "Canada",
    "US": "United States",
    "RU": "Russia",
    "FR": "France",
    "DE": "Germany",
    "CH": "Switzerland",
    "SE": "Sweden",
    "SK": "Slovakia",
    "CZ": "Czech Republic",
    "NO": "Norway",
    "DK": "Denmark",
    "FI": "Finland",
}


def _named(ids: str) -> dict[str, str]:
    return {each: each.capitalize() for each in ids.split()}


AVATARS = _named("moose beaver bear wolf owl fox penguin walrus goalie referee robot zamboni")
TABLE_BACKGROUNDS = _named("ice felt wood pond arena")
CARD_BACKS = _named("red blue puck maple stripes")
CARD_FACES = _named("plain classic")


DEFAULT_SETTINGS: Mapping[str, Any] = MappingProxyType(
    {
        "avatar": "moose",
        "table_background": "ice",
        "card_back": "red",
        "card_face": "classic",
        "sound": True,
        "haptics": True,
        "penalty_minutes": False,
        "home_country": "CA",
        "away_country": "US",
    }
)

# Marks that a paste brings along unseen. Joiners stay, as emoji and some scripts need them.
_INVISIBLE = dict.fromkeys([0xFEFF, 0x200B, *range(0x202A, 0x202F), *range(0x2066, 0x206A)])


def clean_name(text: str, max_length: int, field: str = "name") -> str:
    """A name as it is stored: composed, on one line, with single spaces."""
    name = " ".join(text.translate(_INVISIBLE).split())
    if len(name) <= 20 * max_length:  # composing takes quadratic time on a pile of accents
        name = unicodedata.normalize("NFC", name)
    if not 1 <= len(name) <= max_length:
        raise Invalid(field, f"give 1 to {max_length} characters")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise Invalid(field, "leave out control characters")
    return name


SERVICE = Caller("")


def account_topic(player: str) -> str:
    """What to subscribe to, to be woken by a change that no event or notice tells of."""
    return f"account:{player}"
