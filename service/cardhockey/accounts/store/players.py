"""Accounts: a hash of settings each, their tokens as digests, tickets, and when they were seen."""

import secrets
import time
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from hashlib import sha256
from typing import Any, TypeVar

import orjson
from redis import RedisError

from cardhockey.accounts.rules.players import Bearer, Profile, Token, Use, token_topic
from cardhockey.caching import Memo
from cardhockey.engine.plain import Json
from cardhockey.ids import ID, new_id
from cardhockey.store.database import Database, Write
from cardhockey.store.pubsub import ACCOUNTS, publication

T = TypeVar("T")

RECENT_SECONDS = 5.0  # how long a remembered answer can outlive a lost notice


class Players:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._owners = db.key("token-owners")
        self._changes = 0
        self._forget()

    @property
    def stamp(self) -> Hashable:
        """Changes when any account does, and every few seconds in case a notice was lost."""
        return self._changes, time.monotonic() // RECENT_SECONDS

    def hear(self, topic: str, note: str) -> None:
        if topic == ACCOUNTS:
            self._forget()

    def draft(self, fields: Mapping[str, Any], secret: str = "") -> tuple[str, str, list[Write]]:
        """A new account's id, its first token, and the commands that bring them into being."""
        player = new_id()
        secret, token = self.new_token("first", secret)
        issue = self._token_writes(player, [], [token])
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
            writes = self._token_writes(player, self.tokens(player), [])
            gone = ("DEL", self._key(player), self._db.key("feed", player))
            self._if_unchanged(player, seen, [*writes, gone])

    def announce(self) -> None:
        """Have every process read names again, after a change that is no account's own."""
        self._db.write([publication(self._db, ACCOUNTS, "changed")])
        self._forget()

    def bearer(self, token: str, *, recent: bool = False) -> Bearer | None:
        """If `recent`, another process's revocation counts only once its notice is heard."""
        digest = _digest(token)
        ask = partial(self.bearer_of_digest, digest)
        return self._recently(digest, ask) if recent else ask()

    def bearer_of_digest(self, digest: str) -> Bearer | None:
        player = self._db.call("HGET", self._owners, digest)
        return Bearer(player.decode(), digest) if player else None

    def tokens(self, player: str) -> list[Token]:
        kept = self._db.call("HVALS", self._db.key("tokens", player))
        return sorted((Token(**orjson.loads(each)) for each in kept), key=lambda t: t.created_at)

    def new_token(self, name: str, secret: str = "") -> tuple[str, Token]:
        """It works once an account has it."""
        secret = secret or f"ch_{secrets.token_hex(24)}"
        return secret, Token(new_id(), name, self._db.now(), _digest(secret))

    def set_tokens(self, player: str, seen: Json, old: list[Token], new: list[Token]) -> bool:
        """Unless the account has changed since `seen`."""
        bump = self._set(player, {"revision": seen["revision"] + 1})
        return self._if_unchanged(player, seen, [bump, *self._token_writes(player, old, new)])

    def issue_ticket(self, bearer: Bearer, use: Use) -> str:
        ticket = secrets.token_urlsafe(24)
        self._db.call("SETEX", self._ticket_key(ticket, use), use.seconds, bearer.digest)
        return ticket

    def redeem_ticket(self, ticket: str, use: Use) -> Bearer | None:
        key = self._ticket_key(ticket, use)
        digest = self._db.call(
            *(("GETDEL", key) if use.once else ("GETEX", key, "EX", use.seconds))
        )
        return self.bearer_of_digest(digest.decode()) if digest else None

    def _recently(self, question: Hashable, ask: Callable[[], T]) -> T:
        answers = self._recent  # an answer that `_forget` overtakes lands in the discarded cache
        answer: T = answers.find(question)
        if not answer and (answer := ask()):
            answers.keep(question, answer)
        return answer

    def _forget(self) -> None:
        self._recent = Memo(50_000, RECENT_SECONDS)
        self._changes += 1

    def _token_writes(self, player: str, old: list[Token], new: list[Token]) -> list[Write]:
        key, kept = self._db.key("tokens", player), {token.id for token in new}
        writes: list[Write] = []
        for token in old:
            if token.id not in kept:
                writes += ("HDEL", key, token.id), ("HDEL", self._owners, token.digest)
                writes.append(publication(self._db, token_topic(token.digest)))
        for token in set(new) - set(old):
            writes.append(("HSET", key, token.id, orjson.dumps(token._asdict()).decode()))
            writes.append(("HSET", self._owners, token.digest, player))
        return writes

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

    def _ticket_key(self, ticket: str, use: Use) -> str:
        return self._db.key("ticket", _digest(f"{ticket} {use.what}"))


def _digest(secret: str) -> str:
    # A token is 192 random bits, so it needs neither salt nor a slow hash.
    return sha256(secret.encode(errors="replace")).hexdigest()


REFRESH_MS = 20_000
_KEPT_MS = 86_400_000


class Presence:
    """When each player last used a token, to within `REFRESH_MS`, in whichever process."""

    def __init__(self, db: Database, absent_seconds: float) -> None:
        self._db = db
        refresh = min(REFRESH_MS, absent_seconds * 500)  # or someone who is there would seem absent
        self._noted = Memo(100_000, refresh / 1000, lambda: db.now() / 1000)

    def note(self, player: str) -> None:
        if self._noted.find(player):
            return
        self._noted.keep(player, True)
        with suppress(RedisError):  # a store that is full or read-only can still be read
            self._db.call("SET", self._db.key("seen", player), self._db.now(), "PX", _KEPT_MS)

    def last_seen(self, players: Sequence[str]) -> list[int | None]:
        keys = [self._db.key("seen", player) for player in players]
        return [int(at) if at else None for at in self._db.call("MGET", *keys)] if keys else []
