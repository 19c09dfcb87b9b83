"""Accounts: a hash of settings each, and when they were last seen."""

import time
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import orjson
from redis import RedisError

from cardhockey.accounts.rules.keys import Keys
from cardhockey.accounts.rules.players import SUSPENDED, Profile, account_topic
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
        own = publication(self._db, account_topic(player))
        writes = [*writes, publication(self._db, ACCOUNTS, "changed"), own]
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
_ROLL_CALL = "roll call"


class Presence:
    """When each player last used a token, to within `REFRESH_MS`, in whichever process.

    The time is stored as a negative one if the player's last socket has closed since.
    """

    def __init__(self, db: Database, absent_seconds: float) -> None:
        self._db = db
        # Often enough that someone who is there never seems absent.
        self._refresh = min(REFRESH_MS, absent_seconds * 500)
        self._forget()

    def note(self, player: str, socket: str = "") -> None:
        if self._noted.find((player, socket)):
            return
        self._noted.keep((player, socket), True)
        now, (seen, sockets) = str(self._db.now()), self._keys(player)
        sighting = ("SET", seen, now, "PX", str(_KEPT_MS))
        with suppress(RedisError):  # a store that is full or read-only can still be read
            if socket:
                lasting = ("PEXPIRE", sockets, str(_KEPT_MS))
                self._db.write([sighting, ("ZADD", sockets, now, socket), lasting])
            else:
                self._db.call(*sighting)

    def note_closed(self, player: str, socket: str, since: int) -> None:
        """A socket that has not been noted `since` then was lost with its process."""
        with suppress(RedisError):
            self._db.run("socket_closed", self._keys(player), socket, since, _KEPT_MS)
        self._noted.forget((player, ""))

    def call_roll(self) -> None:
        """Have every process note each player's next request, however recent their last."""
        self._db.write([publication(self._db, ACCOUNTS, _ROLL_CALL)])
        self._forget()

    def hear(self, topic: str, news: News) -> None:
        if news.about == _ROLL_CALL:
            self._forget()

    def last_seen(self, players: Sequence[str]) -> list[int | None]:
        return [at for at, _ in self.sightings(players)]

    def sightings(self, players: Sequence[str]) -> list[tuple[int | None, bool]]:
        """When each was last seen, and whether they have left since."""
        keys = [self._keys(player)[0] for player in players]
        found = self._db.call("MGET", *keys) if keys else []
        return [(abs(int(at)), int(at) < 0) if at else (None, False) for at in found]

    def _forget(self) -> None:
        self._noted = Memo(100_000, self._refresh / 1000, lambda: self._db.now() / 1000)

    def _keys(self, player: str) -> tuple[str, str]:
        return self._db.key("seen", player), self._db.key("seen", player, "sockets")
