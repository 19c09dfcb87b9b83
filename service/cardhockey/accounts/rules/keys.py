"""The ways into an account, and which handles and passwords will do."""

import re
import unicodedata
from typing import NamedTuple

from cardhockey.accounts.rules.tokens import Token, has_expired
from cardhockey.engine.refusals import Invalid

HANDLE_LENGTH, PASSWORD_LENGTH = (2, 30), (8, 256)

_NOT_IN_A_HANDLE = re.compile(r"[^A-Za-z0-9_.-]")
_LIKE_AN_ID = re.compile(r"(?=.*\d)[a-z2-7]{20}")
_ALIKE = str.maketrans("01i.-", "oll__")


class Keys(NamedTuple):
    tokens: tuple[Token, ...] = ()  # oldest first
    handle: str | None = None
    password: str | None = None  # its Argon2 hash
    identity: str | None = None  # who the OpenID provider says that the owner is
    suspended: bool = False

    @property
    def is_secured(self) -> bool:
        """Whether its owner can get in with no token."""
        return bool(self.password or self.identity)

    @property
    def has_way_in(self) -> bool:
        return self.is_secured or any(each.is_lasting_key for each in self.tokens)

    @property
    def next_expiry(self) -> int | None:
        return min(filter(None, (each.expires_at for each in self.tokens)), default=None)

    def adding(self, token: Token) -> "Keys":
        return self._replace(tokens=(*self.tokens, token))

    def without(self, *tokens: Token) -> "Keys":
        return self._replace(tokens=tuple(each for each in self.tokens if each not in tokens))

    def at(self, now: int) -> "Keys":
        return self.without(*(each for each in self.tokens if has_expired(each, now)))


def as_handle(text: str) -> str:
    """Without what typing or pasting adds."""
    return unicodedata.normalize("NFKC", text[:200]).strip().removeprefix("@")


def clean_handle(text: str) -> str:
    handle, (least, most) = as_handle(text), HANDLE_LENGTH
    if odd := _NOT_IN_A_HANDLE.search(handle):
        named = unicodedata.name(odd[0], "a control character").lower()
        raise Invalid("handle", f"use only A to Z, digits and _ . - This one has a {named}")
    if not least <= len(handle) <= most:
        raise Invalid("handle", f"give {least} to {most} characters")
    if _LIKE_AN_ID.fullmatch(handle.lower()):
        raise Invalid("handle", "it looks like a player's id. Choose another")
    return handle


def look_of(handle: str) -> str:
    """Handles that a reader could take for each other have the same look."""
    return handle.lower().translate(_ALIKE).replace("rn", "m").replace("vv", "w")


def as_password(text: str) -> str:
    """The same whichever keyboard typed it."""
    return unicodedata.normalize("NFKC", text[: 4 * PASSWORD_LENGTH[1]])


def clean_password(text: str, handle: str) -> str:
    password, (least, most) = as_password(text), PASSWORD_LENGTH
    if not least <= len(password) <= most:
        raise Invalid("password", f"give {least} to {most} characters")
    if password.strip().lower() in (handle.lower(), ""):
        raise Invalid("password", "it must be neither blank nor your handle")
    return password
