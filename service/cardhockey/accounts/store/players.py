"""Accounts: a hash of settings each, their tokens as digests, and short-lived stream tickets."""

import secrets
import time
from collections.abc import Callable, Hashable, Iterable, Mapping
from hashlib import sha256
from threading import Lock
from typing import Any, TypeVar

import orjson
from cachetools import TTLCache

from cardhockey.accounts.rules.players import Bearer, Profile, Token
from cardhockey.engine.plain import Json
from cardhockey.ids import ID, new_id
from cardhockey.store.database import Database, Write
from cardhockey.store.pubsub import ACCOUNTS, publication

T = TypeVar("T")

TICKET_SECONDS = 300
SOCKET_TICKET_SECONDS = 60
RECENT_SECONDS = 5.0  # how long a remembered answer can outlive a lost notice


def token_topic(digest: str) -> str:
    """Where a token's revocation is announced."""
    return f"token:{digest}"


class Players:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._owners = db.key("token-owners")
        self._lock = Lock()
        self._changes = 0
        self._forget()

    @property
    def era(self) -> Hashable:
        """Changes when any account does, and every few seconds in case a notice was lost."""
        return self._changes, time.monotonic() // RECENT_SECONDS

    def hear(self, topic: str, note: str) -> None:
        if topic == ACCOUNTS:
            self._forget()

    def draft(self, fields: Mapping[str, Any], secret: str = "") -> tuple[str, str, list[Write]]:
        """A new account's id, its first token, and the commands that bring them into being."""
        player = new_id()
        secret, _, issue = self._new_token(player, "first", secret)
        return player, secret, [self._set(player, {**fields, "revision": 0}), *issue]

    def get(self, player: str) -> Json | None:
        found = self._db.call("HGETALL", self._key(player)) if ID.fullmatch(player) else None
        return {name.decode(): orjson.loads(v) for name, v in found.items()} if found else None

    def update(self, player: str, seen: Json, changes: Mapping[str, Any]) -> bool:
        """Change some fields, unless the account has changed since `get` returned `seen`."""
        change = self._set(player, {**changes, "revision": seen["revision"] + 1})
        return self._if_unchanged(player, seen, [change])

    def profiles(self, players: Iterable[str]) -> dict[str, Profile]:
        """The profiles of those of these players who still have an account."""
        ids = [player for player in set(players) if ID.fullmatch(player)]
        found = self._db.run("profiles", [self._key(player) for player in ids]) if ids else []
        return {
            player: Profile(orjson.loads(row[0]), orjson.loads(row[1]))
            for player, row in zip(ids, found, strict=True)
            if row and row[0]
        }

    def recent_profiles(self, players: frozenset[str]) -> dict[str, Profile]:
        return self._recently(players, lambda: self.profiles(players))

    def delete(self, player: str) -> None:
        while seen := self.get(player):
            writes = [w for token in self.tokens(player) for w in self._revoke(player, token)]
            gone = ("DEL", self._key(player), self._db.key("feed", player))
            self._if_unchanged(player, seen, [*writes, gone])

    def announce(self) -> None:
        """Have every process read names again, after a change that is no account's own."""
        self._db.write([publication(self._db, ACCOUNTS, "changed")])
        self._forget()

    def bearer(self, token: str) -> Bearer | None:
        return self.bearer_of_digest(_digest(token))

    def recent_bearer(self, token: str) -> Bearer | None:
        """As `bearer`, but another process's revocation counts only once its notice is heard."""
        digest = _digest(token)
        return self._recently(digest, lambda: self.bearer_of_digest(digest))

    def bearer_of_digest(self, digest: str) -> Bearer | None:
        player = self._db.call("HGET", self._owners, digest)
        return Bearer(player.decode(), digest) if player else None

    def tokens(self, player: str) -> list[Token]:
        kept = self._db.call("HVALS", self._db.key("tokens", player))
        return sorted((Token(**orjson.loads(each)) for each in kept), key=lambda t: t.created_at)

    def issue_token(self, player: str, seen: Json, name: str) -> tuple[str, Token] | None:
        """A new token and its record, unless the account has changed since `seen`."""
        secret, token, issue = self._new_token(player, name)
        bump = self._set(player, {"revision": seen["revision"] + 1})
        return (secret, token) if self._if_unchanged(player, seen, [*issue, bump]) else None

    def update_token(self, player: str, seen: Json, token: Token) -> bool:
        bump = self._set(player, {"revision": seen["revision"] + 1})
        return self._if_unchanged(player, seen, [bump, self._keep(player, token)])

    def revoke_token(self, player: str, seen: Json, token: Token) -> bool:
        bump = self._set(player, {"revision": seen["revision"] + 1})
        return self._if_unchanged(player, seen, [bump, *self._revoke(player, token)])

    def issue_ticket(self, bearer: Bearer, match_id: str) -> str:
        ticket = secrets.token_urlsafe(24)
        self._db.call("SETEX", self._ticket_key(ticket, match_id), TICKET_SECONDS, bearer.digest)
        return ticket

    def redeem_ticket(self, ticket: str, match_id: str) -> Bearer | None:
        """Whose ticket this is. Each use renews it."""
        digest = self._db.call("GETEX", self._ticket_key(ticket, match_id), "EX", TICKET_SECONDS)
        return self.bearer_of_digest(digest.decode()) if digest else None

    def issue_socket_ticket(self, bearer: Bearer) -> str:
        ticket = secrets.token_urlsafe(24)
        key = self._db.key("socket-ticket", _digest(ticket))
        self._db.call("SETEX", key, SOCKET_TICKET_SECONDS, bearer.digest)
        return ticket

    def redeem_socket_ticket(self, ticket: str) -> Bearer | None:
        """Whose ticket this is. It works once, since a socket can move and a URL may be logged."""
        digest = self._db.call("GETDEL", self._db.key("socket-ticket", _digest(ticket)))
        return self.bearer_of_digest(digest.decode()) if digest else None

    def _recently(self, question: Hashable, ask: Callable[[], T]) -> T:
        answers = self._recent  # an answer that `_forget` overtakes lands in the discarded cache
        with self._lock:
            answer: T = answers.get(question)  # type: ignore[assignment]
        if not answer and (answer := ask()):
            with self._lock:
                answers[question] = answer
        return answer

    def _forget(self) -> None:
        self._recent: TTLCache[Hashable, Any] = TTLCache(50_000, RECENT_SECONDS)
        self._changes += 1

    def _new_token(
        self, player: str, name: str, secret: str = ""
    ) -> tuple[str, Token, list[Write]]:
        secret = secret or f"ch_{secrets.token_hex(24)}"
        token = Token(new_id(), name, self._db.now(), _digest(secret))
        owned = ("HSET", self._owners, token.digest, player)
        return secret, token, [self._keep(player, token), owned]

    def _keep(self, player: str, token: Token) -> Write:
        record = orjson.dumps(token._asdict()).decode()
        return ("HSET", self._db.key("tokens", player), token.id, record)

    def _revoke(self, player: str, token: Token) -> list[Write]:
        return [
            ("HDEL", self._db.key("tokens", player), token.id),
            ("HDEL", self._owners, token.digest),
            publication(self._db, token_topic(token.digest)),
        ]

    def _if_unchanged(self, player: str, seen: Json, writes: list[Write]) -> bool:
        writes = [*writes, publication(self._db, ACCOUNTS, "changed")]
        try:
            return self._db.write_if(self._key(player), "revision", str(seen["revision"]), writes)
        finally:
            self._forget()

    def _set(self, player: str, fields: Mapping[str, Any]) -> Write:
        pairs = ((name, orjson.dumps(value).decode()) for name, value in fields.items())
        return ("HSET", self._key(player), *(part for pair in pairs for part in pair))

    def _key(self, player: str) -> str:
        return self._db.key("player", player)

    def _ticket_key(self, ticket: str, match_id: str) -> str:
        return self._db.key("ticket", _digest(f"{ticket} {match_id}"))


def _digest(secret: str) -> str:
    # A token is 192 random bits, so it needs neither salt nor a slow hash.
    return sha256(secret.encode(errors="replace")).hexdigest()
