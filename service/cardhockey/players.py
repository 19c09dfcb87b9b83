"""Accounts, and who is behind a request."""

from typing import NamedTuple


class Bearer(NamedTuple):
    """Whose token this is. `digest` stands for the token wherever one is kept."""

    player: str
    digest: str


class Profile(NamedTuple):
    name: str
    avatar: str


class Token(NamedTuple):
    id: str
    name: str
    created_at: int
    digest: str


class Claim(NamedTuple):
    """A request's Idempotency-Key."""

    key: str  # a digest of the player and the key
    fingerprint: str  # a digest of the request


class Caller(NamedTuple):
    """The player who asks for a change, and the request's Idempotency-Key if it has one."""

    player: str
    claim: Claim | None = None
