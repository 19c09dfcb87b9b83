"""Tokens and what they allow, and the tickets that stand in for them."""

from collections.abc import Collection
from typing import Literal, NamedTuple, TypeAlias, get_args

Scope: TypeAlias = Literal["read", "play", "settings", "bots", "organise", "account"]
SCOPES: tuple[Scope, ...] = get_args(Scope)
APP_SCOPES: tuple[Scope, ...] = tuple(each for each in SCOPES if each != "account")

MEANINGS: dict[Scope, str] = {
    "read": "See your matches, contests and settings, but no hidden cards, sources or logs",
    "play": "Create, join and play matches as you, and see your cards",
    "settings": "Change your name and settings",
    "bots": "Upload, enter and delete your bots, and read their sources and logs",
    "organise": "Run your tournaments and ladders, and sign in as the students of your rosters",
    "account": "Manage your tokens and your password, and delete your account",
}

# How a token came to be. Formats 1 to 3 did not say.
Via: TypeAlias = Literal["", "opening", "request", "password", "provider", "link", "app"]


class Token(NamedTuple):
    id: str
    name: str
    created_at: int
    digest: str
    via: Via = ""
    scopes: tuple[Scope, ...] = SCOPES
    expires_at: int | None = None

    @property
    def is_lasting_key(self) -> bool:
        return self.scopes == SCOPES and self.expires_at is None


class Bearer(NamedTuple):
    """Whose token this is. `digest` stands for the token wherever one is kept."""

    player: str
    digest: str
    scopes: Collection[Scope] = SCOPES
    expires_at: int | None = None
    suspended: bool = False


def in_order(scopes: Collection[str]) -> tuple[Scope, ...]:
    return tuple(each for each in SCOPES if each in scopes)


def has_expired(token: Token | Bearer, now: int) -> bool:
    return token.expires_at is not None and token.expires_at <= now


def token_topic(digest: str) -> str:
    """Where it is announced that a token has stopped working."""
    return f"token:{digest}"


class Use(NamedTuple):
    """What a ticket is good for. Each use renews it, unless it works only `once`."""

    what: str
    seconds: int = 300
    once: bool = False

    @classmethod
    def of_match(cls, match_id: str) -> "Use":
        return cls(f"the match {match_id[:40]}")


FEED_TICKET = Use("the feed")
SOCKET_TICKET = Use("the socket", 60, once=True)  # a socket can move, and a URL may be logged
