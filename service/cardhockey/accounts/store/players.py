"""Accounts: a hash of settings each, and when they were last seen."""

import time
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import orjson
from redis import RedisError

from cardhockey.accounts.rules.keys import Keys
from cardhockey.accounts.rules.players import SUSPENDED, Profile
from cardhockey.accounts.rules.tokens import Bearer
from cardhockey.accounts.store.keys import KeyStore, digest_of
from cardhockey.caching import Memo
from cardhockey.engine.plain import Json
from cardhockey.ids import ID
from cardhockey.news import News
from cardhockey.store.database import Database, Unchanged, Write
from cardhockey.store.pubsub import ACCOUNTS, publication

T = TypeVar("T")

RECENT_SECONDS = 5.0  # how long a remembered answer can outlive a lost notice


class Players:
    def __init__(self, db: Database) -> None:
        self._db = db
        self.keys = KeyStore(db)
        self._changes = 0
        self._forget()

    @property
    def stamp(self) -> Hashable:
        """Changes when any account does, and every few seconds in case a notice was lost."""
        return self._changes, time.monotonic() // RECENT_SECONDS

    def hear(self, topic: str, news: News) -> None:
        self._forget()

    def draft(self, player: str, fields: Mapping[str, Any], keys: Keys) -> list[Write]:
        """The commands that bring an account into being."""
        return [
            self._set(player, {**fields, "revision": 0}),
            *self.keys.writes(player, Keys(), keys),
        ]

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
            player: SUSPENDED if row[2] == b"true" else Profile(*map(orjson.loads, row[:2]))
            for player, row in zip(ids, found, strict=True)
            if row and row[0]
        }

    def delete(self, player: str) -> None:
        while seen := self.get(player):
            writes = self.keys.writes(player, self.keys.read(player), Keys())
            gone = ("DEL", self._key(player), self._db.key("feed", player))
            self._if_unchanged(player, seen, [*writes, gone])

    def announce(self) -> None:
        """Have every process read names again, after a change that is no account's own."""
        self._db.write([publication(self._db, ACCOUNTS, "changed")])
        self._forget()

    def bearer(self, token: str, *, recent: bool = False) -> Bearer | None:
        """If `recent`, another process's revocation counts only once its notice is heard."""
        digest = digest_of(token)
        ask = partial(self.keys.bearer, digest)
        return self._recently(digest, ask) if recent else ask()

    def set_keys(self, player: str, seen: Json, old: Keys, new: Keys) -> bool:
        """Unless the account has changed since `seen`, or someone has taken what is new."""
        bump = self._set(player, {"revision": seen["revision"] + 1})
        writes = [bump, *self.keys.writes(player, old, new)]
        return self._if_unchanged(player, seen, writes, *self.keys.claims(old, new))

    def _recently(self, question: Hashable, ask: Callable[[], T]) -> T:
        answers = self._recent  # an answer that `_forget` overtakes lands in the discarded cache
        answer: T = answers.find(question)
        if not answer and (answer := ask()):
            answers.keep(question, answer)
        return answer

    def _forget(self) -> None:
        self._recent = Memo(50_000, RECENT_SECONDS)
        self._changes += 1

    def _if_unchanged(self, player: str, seen: Json, writes: list[Write], *also: Unchanged) -> bool:
        writes = [*writes, publication(self._db, ACCOUNTS, "changed")]
        try:
            return self._db.write(
                writes, (self._key(player), "revision", str(seen["revision"])), *also
            )
        finally:
            self._forget()

    def _set(self, player: str, fields: Mapping[str, Any]) -> Write:
        pairs = ((name, orjson.dumps(value).decode()) for name, value in fields.items())
        return ("HSET", self._key(player), *(part for pair in pairs for part in pair))

    def _key(self, player: str) -> str:
        return self._db.key("player", player)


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
