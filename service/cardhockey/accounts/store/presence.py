"""When each player last used a token, to within `REFRESH_MS`, whichever process they reached."""

from collections.abc import Sequence
from contextlib import suppress
from threading import Lock

from cachetools import TTLCache
from redis import RedisError

from cardhockey.store.database import Database

REFRESH_MS = 20_000
_KEPT_MS = 86_400_000


class Presence:
    def __init__(self, db: Database, absent_seconds: float) -> None:
        self._db = db
        refresh = min(REFRESH_MS, absent_seconds * 500)  # or someone who is there would seem absent
        self._noted: TTLCache[str, bool] = TTLCache(100_000, refresh, db.now)
        self._lock = Lock()

    def note(self, player: str) -> None:
        with self._lock:
            if player in self._noted:
                return
            self._noted[player] = True
        with suppress(RedisError):  # a store that is full or read-only can still be read
            self._db.call("SET", self._db.key("seen", player), self._db.now(), "PX", _KEPT_MS)

    def last_seen(self, players: Sequence[str]) -> list[int | None]:
        keys = [self._db.key("seen", player) for player in players]
        return [int(at) if at else None for at in self._db.call("MGET", *keys)] if keys else []
