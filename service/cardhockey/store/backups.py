"""Copying a live store, and putting a copy in its place.

A backup holds what cannot be made again. Writes go on while it is read, so whatever is referred to
is read after whatever refers to it: a match in the backup finds its players there too.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import orjson
from redis import RedisError

from cardhockey.ids import new_id
from cardhockey.paging import batches
from cardhockey.store import backup_files
from cardhockey.store.backup_files import Piece
from cardhockey.store.database import Database
from cardhockey.store.due import DueSet

# A key's kind is its first part. Any kind not named here is read first, as receipts must be.
_READ_LAST = (
    "ladder",
    "tournament",
    "records",
    "match",
    "retired",
    "submission",
    "report",
    "source",
    "feed",
    "player",
    "tokens",
)
_MADE_AGAIN = ("format", "index", "due", "token-owners")
_PASSING = ("worker", "up-since", "quota", "ticket", "seen")
_AT_ONCE = 500


class Superseded(Exception):
    """Another restore began on this store."""


def export(db: Database) -> Iterator[Piece]:
    """The pieces of a backup. Their keys have no prefix."""
    named = {*_READ_LAST, *_MADE_AGAIN, *_PASSING}
    yield from _pieces(db, {name for name in db.scan() if _kind(name) not in named})
    for kind in _READ_LAST:
        yield from _pieces(db, {kind, *(f"{kind}:{name}" for name in db.scan(kind))})


def holds_data(db: Database) -> bool:
    return any(_kind(name) in _READ_LAST for name in db.scan())


@contextmanager
def replacement(db: Database, pieces: Iterable[Piece]) -> Iterator[Database]:
    """Load a backup beside the store. If the block ends well, it takes the store's place at once.

    Until then the store is untouched and in service, whatever happens to this process.
    """
    yard, attempt = Database(db.redis, f"{db.prefix}~restore"), new_id()
    db.call("HSET", yard.prefix, "attempt", attempt)
    _delete(yard)  # what a killed restore left
    copy = Database(db.redis, yard.key(attempt), db.now)
    try:
        start = copy.key("").encode()
        backup_files.load(db.redis, (replace(piece, key=start + piece.key) for piece in pieces))
        copy.check_format()
        yield copy
        _index_tokens(copy, db)
        spared = db.key("worker", "")
        if not db.run("swap", (yard.prefix,), attempt, db.key(""), copy.key(""), spared):
            raise Superseded
    finally:
        with suppress(RedisError):
            db.write_if(yard.prefix, "attempt", attempt, [("DEL", yard.prefix)])
            _delete(copy)
            for queue in DueSet(copy).queues.values():  # the store's sweeper finds those tasks
                queue.delete()


def _index_tokens(copy: Database, live: Database) -> None:
    """Say who owns each token. One whose account was missed, or removed meanwhile, is dropped.

    An account that is in the live store too keeps the tokens that it has there, so that none which
    was revoked works again.
    """
    for players in batches(set(copy.scan("tokens")), _AT_ONCE):
        asking, writing = (copy.redis.pipeline(transaction=False) for _ in range(2))
        for player in players:
            asking.exists(copy.key("player", player))
            asking.hgetall(copy.key("tokens", player))
            asking.hgetall(live.key("tokens", player))
        for player, (exists, then, now) in zip(players, batches(asking.execute(), 3), strict=True):
            writing.delete(key := copy.key("tokens", player))
            for token_id, token in (now or then).items() if exists else ():
                writing.hset(key, token_id, token)
                writing.hset(copy.key("token-owners"), orjson.loads(token)["digest"], player)
        writing.execute()


def _pieces(db: Database, names: Iterable[str]) -> Iterator[Piece]:
    start = db.key("").encode()
    for piece in backup_files.dump(db.redis, (start + name.encode() for name in names)):
        yield replace(piece, key=piece.key.removeprefix(start))


def _delete(db: Database) -> None:
    for names in batches(db.scan(), _AT_ONCE):
        db.call("UNLINK", *map(db.key, names))


def _kind(name: str) -> str:
    return name.partition(":")[0]
